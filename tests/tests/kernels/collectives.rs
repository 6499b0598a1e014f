//! Every collective against sequential code.

use gentype::kernel::Grid;
use gentype::kernel::builtins::collective::{Collective, IntegerCollective};
use gentype::prelude::*;

/// One group of each size, in one to three dimensions.
pub fn groups() -> impl Iterator<Item = (Grid, [usize; 3])> {
    let lines = [1, 2, 3, 31, 32, 33, 255, 256, 1024]
        .map(|x| (NdRange::new([x]).local([x]).into(), [x, 1, 1]));
    let planes = [[1, 1], [1, 2], [3, 1], [1, 31], [8, 4], [11, 3], [15, 17], [16, 16], [32, 32]]
        .map(|[x, y]| (NdRange::new([x, y]).local([x, y]).into(), [x, y, 1]));
    let boxes = [
        [1, 1, 1],
        [1, 1, 2],
        [1, 3, 1],
        [1, 1, 31],
        [2, 4, 4],
        [3, 1, 11],
        [3, 5, 17],
        [8, 8, 4],
        [16, 8, 8],
    ]
    .map(|size| (NdRange::new(size).local(size).into(), size));
    lines.into_iter().chain(planes).chain(boxes)
}

fn noise([x, y, z]: [usize; 3]) -> impl Iterator<Item = u64> {
    (1..=(x * y * z) as u64).map(move |i| {
        let bits = (i + x as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        bits ^ bits >> 29
    })
}

pub type Operator<T> = fn(T, T) -> T;

/// Each item's reduction, inclusive scan and exclusive scan.
type Folds<T> = fn(&[T], Operator<T>, T) -> Vec<[T; 3]>;

fn results<T: Copy>(total: T, scan: &[T], identity: T) -> Vec<[T; 3]> {
    let before = [identity].into_iter().chain(scan.iter().copied());
    scan.iter().zip(before).map(|(&inclusive, exclusive)| [total, inclusive, exclusive]).collect()
}

fn in_sequence<T: Copy>(values: &[T], op: Operator<T>, identity: T) -> Vec<[T; 3]> {
    let mut scan = values.to_vec();
    (1..scan.len()).for_each(|i| scan[i] = op(scan[i - 1], scan[i]));
    results(scan[scan.len() - 1], &scan, identity)
}

pub fn tree_total<T: Copy>(values: &[T], op: Operator<T>) -> T {
    let mut values = values.to_vec();
    for reach in [16, 8, 4, 2, 1] {
        (reach..values.len()).for_each(|i| values[i - reach] = op(values[i - reach], values[i]));
        values.truncate(reach);
    }
    values[0]
}

pub fn tree_scan<T: Copy>(values: &[T], op: Operator<T>) -> Vec<T> {
    let mut values = values.to_vec();
    for reach in [1, 2, 4, 8, 16] {
        (reach..values.len()).rev().for_each(|i| values[i] = op(values[i - reach], values[i]));
    }
    values
}

/// The documented order: a tree in each sub-group, and then one across their totals.
fn in_trees<T: Copy>(values: &[T], op: Operator<T>, identity: T) -> Vec<[T; 3]> {
    let totals: Vec<T> = values.chunks(32).map(|block| tree_total(block, op)).collect();
    let mut scan: Vec<T> = values.chunks(32).flat_map(|block| tree_scan(block, op)).collect();
    let ends: Vec<T> = scan.chunks(32).map(|block| block[block.len() - 1]).collect();
    let carries = tree_scan(&ends, op);
    (32..scan.len()).for_each(|i| scan[i] = op(carries[i / 32 - 1], scan[i]));
    results(tree_total(&totals, op), &scan, identity)
}

#[kernel]
fn arithmetic<T: Collective>(input: &[T], out: &mut [[T; 3]; 7]) {
    let x = input[get_local_linear_id()];
    out[0] = [
        work_group_reduce_add(x),
        work_group_scan_inclusive_add(x),
        work_group_scan_exclusive_add(x),
    ];
    out[1] = [
        work_group_reduce_min(x),
        work_group_scan_inclusive_min(x),
        work_group_scan_exclusive_min(x),
    ];
    out[2] = [
        work_group_reduce_max(x),
        work_group_scan_inclusive_max(x),
        work_group_scan_exclusive_max(x),
    ];
    out[3] = [
        work_group_reduce_mul(x),
        work_group_scan_inclusive_mul(x),
        work_group_scan_exclusive_mul(x),
    ];
    out[4] =
        [sub_group_reduce_add(x), sub_group_scan_inclusive_add(x), sub_group_scan_exclusive_add(x)];
    out[5] =
        [sub_group_reduce_min(x), sub_group_scan_inclusive_min(x), sub_group_scan_exclusive_min(x)];
    out[6] =
        [sub_group_reduce_max(x), sub_group_scan_inclusive_max(x), sub_group_scan_exclusive_max(x)];
}

/// `operators` are add, min, max and mul, each with its identity.
fn check_arithmetic<T: Collective + std::fmt::Debug>(
    value: impl Fn(usize, u64) -> T,
    folds: Folds<T>,
    operators: [(Operator<T>, T); 4],
    same: fn(T, T) -> bool,
) {
    for (range, size) in groups() {
        let input: Vec<T> = noise(size).enumerate().map(|(i, bits)| value(i, bits)).collect();
        let mut out = vec![[[input[0]; 3]; 7]; input.len()];
        arithmetic::launch(range, &input, &mut out).unwrap();
        for row in 0..7 {
            let ((op, identity), span) = (operators[row % 4], if row < 4 { 1024 } else { 32 });
            let expected = input.chunks(span).flat_map(|values| folds(values, op, identity));
            for (item, expected) in expected.enumerate() {
                let found = out[item][row];
                let agree = (0..3).all(|kind| same(found[kind], expected[kind]));
                assert!(agree, "row {row}, item {item} of {size:?}: {found:?}, not {expected:?}");
            }
        }
    }
}

#[kernel]
fn bitwise<T: IntegerCollective>(input: &[T], out: &mut [[T; 3]; 3]) {
    let x = input[get_local_linear_id()];
    out[0] = [
        work_group_reduce_and(x),
        work_group_scan_inclusive_and(x),
        work_group_scan_exclusive_and(x),
    ];
    out[1] =
        [work_group_reduce_or(x), work_group_scan_inclusive_or(x), work_group_scan_exclusive_or(x)];
    out[2] = [
        work_group_reduce_xor(x),
        work_group_scan_inclusive_xor(x),
        work_group_scan_exclusive_xor(x),
    ];
}

macro_rules! integers {
    ($($test:ident: $T:ident),*) => {$(
        #[test]
        fn $test() {
            let operators: [(Operator<$T>, $T); 4] =
                [($T::wrapping_add, 0), (Ord::min, $T::MAX), (Ord::max, $T::MIN), ($T::wrapping_mul, 1)];
            // Odd factors keep a product from becoming zero.
            check_arithmetic(|_, bits| bits as $T | 1, in_sequence, operators, |a, b| a == b);

            let operators: [(Operator<$T>, $T); 3] = [(|a, b| a & b, !0), (|a, b| a | b, 0), (|a, b| a ^ b, 0)];
            for ((range, size), flip) in groups().flat_map(|group| [(group, 0), (group, !0)]) {
                let one_bit = |bits: u64| (1 as $T).rotate_left((bits >> 40) as u32) ^ flip;
                let input: Vec<$T> = noise(size).map(one_bit).collect();
                let mut out = vec![[[0; 3]; 3]; input.len()];
                bitwise::launch(range, &input, &mut out).unwrap();
                for (row, (op, identity)) in operators.into_iter().enumerate() {
                    let found: Vec<_> = out.iter().map(|rows| rows[row]).collect();
                    assert_eq!(found, in_sequence(&input, op, identity), "row {row} of {size:?}");
                }
            }
        }
    )*};
}

integers!(ints: i32, uints: u32, longs: i64, ulongs: u64);

macro_rules! floats {
    ($($test:ident: $T:ident from $from:expr),*) => {$(
        #[test]
        fn $test() {
            let from: fn(f64) -> $T = $from;
            let operators: [(Operator<$T>, $T); 4] = [
                (|a, b| a + b, from(0.0)),
                (|a, b| if a.is_nan() || b < a { b } else { a }, $T::INFINITY),
                (|a, b| if a.is_nan() || b > a { b } else { a }, $T::NEG_INFINITY),
                (|a, b| a * b, from(1.0)),
            ];
            let inputs: [fn(usize, f64) -> f64; 4] = [
                |_, x| x,
                |i, x| if i < 2 || i % 7 == 0 { f64::NAN } else { x },
                |_, _| f64::NAN,
                |_, _| -0.0,
            ];
            for input in inputs {
                check_arithmetic(
                    |i, bits| from(input(i, near_one(bits))),
                    in_trees,
                    operators,
                    |a, b| a.to_bits() == b.to_bits() || a.is_nan() && b.is_nan(),
                );
            }
        }
    )*};
}

/// Of either sign, and such that a long product stays in range.
fn near_one(bits: u64) -> f64 {
    let size = 0.9 + 0.2 * (bits as f64 / u64::MAX as f64);
    if bits & 64 == 0 { size } else { -size }
}

floats!(halves: f16 from f16::from_f64, floats: f32 from |x| x as f32, doubles: f64 from |x| x);

#[test]
fn predicates() {
    #[kernel(__strips)]
    fn logical(input: &[i32], out: &mut [[i32; 3]; 3], votes: &mut [bool; 4]) {
        let x = input[get_local_linear_id()];
        out[0] = [
            work_group_reduce_logical_and(x),
            work_group_scan_inclusive_logical_and(x),
            work_group_scan_exclusive_logical_and(x),
        ];
        out[1] = [
            work_group_reduce_logical_or(x),
            work_group_scan_inclusive_logical_or(x),
            work_group_scan_exclusive_logical_or(x),
        ];
        out[2] = [
            work_group_reduce_logical_xor(x),
            work_group_scan_inclusive_logical_xor(x),
            work_group_scan_exclusive_logical_xor(x),
        ];
        *votes = [
            work_group_all(x) == 1,
            work_group_any(x != 0),
            sub_group_all(x != 0),
            sub_group_any(x) == 1,
        ];
    }

    let operators: [(Operator<i32>, i32); 3] =
        [(|a, b| a & b, 1), (|a, b| a | b, 0), (|a, b| a ^ b, 0)];
    for (range, size) in groups() {
        for (usual, rare) in [(0, 0), (0, 2), (-4, 0), (i32::MIN, 6)] {
            let input: Vec<_> =
                noise(size).map(|bits| if bits % 37 == 0 { rare } else { usual }).collect();
            let (mut out, mut votes) =
                (vec![[[9; 3]; 3]; input.len()], vec![[false; 4]; input.len()]);
            logical::launch(range, &input, &mut out, &mut votes).unwrap();
            let truths: Vec<_> = input.iter().map(|&x| i32::from(x != 0)).collect();
            for (row, (op, identity)) in operators.into_iter().enumerate() {
                let found: Vec<_> = out.iter().map(|rows| rows[row]).collect();
                assert_eq!(found, in_sequence(&truths, op, identity), "row {row} of {size:?}");
            }
            let (all, any) = (!truths.contains(&0), truths.contains(&1));
            for (near, votes) in truths.chunks(32).zip(votes.chunks(32)) {
                assert_eq!(
                    votes,
                    vec![[all, any, !near.contains(&0), near.contains(&1)]; near.len()]
                );
            }
        }
    }
}

#[kernel]
fn broadcasts<T: Element>(input: &[T], id: [usize; 3], out: &mut [T; 3]) {
    let (value, [x, y, z]) = (input[get_local_linear_id()], id);
    *out = [
        work_group_broadcast(value, x),
        work_group_broadcast(value, [x, y]),
        work_group_broadcast(value, [x, y, z]),
    ];
}

fn check_broadcasts<T: Element + PartialEq + std::fmt::Debug>(value: fn(u16) -> T) {
    for (range, size @ [width, height, depth]) in groups() {
        let input: Vec<T> = (0..(width * height * depth) as u16).map(value).collect();
        for id @ [x, y, z] in [size.map(|n| n / 3), size.map(|n| n - 1)] {
            let mut out = vec![[value(2000); 3]; input.len()];
            broadcasts::launch(range, &input, id, &mut out).unwrap();
            let expected = [x, x + width * y, x + width * (y + height * z)].map(|i| input[i]);
            assert_eq!(out, vec![expected; input.len()], "{id:?} of {size:?}");
        }
    }
}

#[test]
fn broadcast_takes_one_to_three_ids() {
    check_broadcasts(i32::from);
    check_broadcasts(u32::from);
    check_broadcasts(i64::from);
    check_broadcasts(u64::from);
    check_broadcasts(f16::from_bits);
    check_broadcasts(f32::from);
    check_broadcasts(f64::from);
}

#[test]
fn sub_group_ids_and_shuffles() {
    #[kernel]
    fn shuffles(ids: &mut [u32; 6], out: &mut [usize; 5]) {
        let (me, lane, size) =
            (get_local_linear_id(), get_sub_group_local_id(), get_sub_group_size());
        *ids = [
            lane,
            size,
            get_sub_group_id(),
            get_num_sub_groups(),
            get_enqueued_num_sub_groups(),
            get_max_sub_group_size(),
        ];
        sub_group_barrier(CLK_LOCAL_MEM_FENCE);
        *out = [
            sub_group_broadcast(me, size - 1),
            sub_group_shuffle(me, size - 1 - lane),
            if size % 2 == 0 { sub_group_shuffle_xor(me, 1) } else { me },
            sub_group_shuffle_up(me, 2),
            sub_group_shuffle_down(me, 3),
        ];
    }

    for (range, [x, y, z]) in groups() {
        let count = x * y * z;
        let (mut ids, mut out) = (vec![[0; 6]; count], vec![[0; 5]; count]);
        shuffles::launch(range, &mut ids, &mut out).unwrap();
        for me in 0..count {
            let (lane, first, blocks) = (me % 32, me / 32 * 32, count.div_ceil(32));
            let size = (count - first).min(32);
            assert_eq!(
                ids[me],
                [lane, size, me / 32, blocks, blocks, count.min(32)].map(|n| n as u32)
            );
            let last = first + size - 1;
            let (up, down) =
                (if lane < 2 { me } else { me - 2 }, if me + 3 > last { me } else { me + 3 });
            assert_eq!(out[me], [last, last - lane, me ^ (1 - size % 2), up, down]);
        }
    }
}

#[test]
fn an_exclusive_minimum_starts_at_infinity() {
    #[kernel]
    fn least_before(x: &mut f32) {
        *x = work_group_scan_exclusive_min(*x);
    }

    let mut values = [3.0, 1.0, 7.0, 0.0];
    least_before::launch(NdRange::new([4]), &mut values).unwrap();
    assert_eq!(values, [f32::INFINITY, 3.0, 1.0, 1.0]);
}

#[test]
fn a_broadcast_from_a_slice_checks_every_items_index() {
    #[kernel(local_size(2, 2))]
    fn corner(input: &[u8], shift: usize, out: &mut u8) {
        *out = work_group_broadcast(input[get_global_linear_id() + shift], [0, 1]);
    }

    let (input, mut out) = ([9, 10, 11, 12, 13, 14, 15, 16, 17], [0; 8]);
    corner::launch(NdRange::new([4, 2]), &input, 1, &mut out).unwrap();
    assert_eq!(out, [14, 14, 16, 16, 14, 14, 16, 16]);
    let beyond = move || corner::launch(NdRange::new([4, 2]), &input, 2, &mut out);
    assert!(std::panic::catch_unwind(beyond).is_err());
}
