//! The sub-group functions that only some items call, against plain loops over those items.

use std::fmt::Debug;

use gentype::kernel::Fault;
use gentype::prelude::*;

use crate::collectives::{Operator, tree_scan, tree_total};

/// Two whole sub-groups, and a short one.
const ITEMS: usize = 75;
const RANGE: NdRange<1> = NdRange::new([ITEMS]);

fn noise(index: usize) -> u32 {
    (index as u32 + 1).wrapping_mul(2_654_435_761) >> 7
}

/// Which items are active: all, about half, a few, and one run.
fn choices() -> [Vec<bool>; 4] {
    let rules: [fn(usize) -> bool; 4] =
        [|_| true, |it| noise(it) % 2 == 1, |it| noise(it) % 11 == 1, |it| (9..40).contains(&it)];
    rules.map(|rule| (0..ITEMS).map(rule).collect())
}

/// The active items of the cluster that has this one.
fn peers(chosen: &[bool], item: usize, size: usize) -> Vec<usize> {
    (0..chosen.len()).filter(|&other| chosen[other] && other / size == item / size).collect()
}

/// The reduction, the two scans and the clustered reduction that an item should get.
fn folds<T: Copy>(
    values: &[T],
    chosen: &[bool],
    item: usize,
    size: usize,
    op: Operator<T>,
    identity: T,
) -> [T; 4] {
    let of = |size| Vec::from_iter(peers(chosen, item, size).into_iter().map(|peer| values[peer]));
    let (scan, rank) =
        (tree_scan(&of(32), op), peers(chosen, item, 32).partition_point(|&peer| peer < item));
    [
        tree_total(&of(32), op),
        scan[rank],
        rank.checked_sub(1).map_or(identity, |before| scan[before]),
        tree_total(&of(size), op),
    ]
}

/// Declares a kernel with the four functions of each operator, and a test of it for a type.
macro_rules! folds {
    ($test:ident<$bound:path>: $($reduce:ident $inclusive:ident $exclusive:ident $clustered:ident;)*) => {
        fn $test<T: $bound + Debug + PartialEq + Send + Sync, const N: usize>(value: fn(u32) -> T, operators: [(Operator<T>, T); N]) {
            #[kernel]
            fn each<T: $bound + Send + Sync>(values: &[T], chosen: &[bool], size: usize, out: &mut [[T; 4]]) {
                let x = values[get_global_id(0)];
                if chosen[get_global_id(0)] {
                    let results = [$([$reduce(x), $inclusive(x), $exclusive(x), $clustered(x, size)]),*];
                    out.copy_from_slice(&results);
                }
            }

            let values = Vec::from_iter((0..ITEMS).map(noise).map(value));
            for (chosen, size) in choices().into_iter().zip([4, 16, 32, 1]) {
                let mut out = vec![[values[0]; 4]; N * ITEMS];
                each::launch(RANGE, &values, &chosen, size, &mut out).unwrap();
                for item in (0..ITEMS).filter(|&item| chosen[item]) {
                    let expected = operators.map(|(op, identity)| folds(&values, &chosen, item, size, op, identity));
                    assert_eq!(out[item * N..][..N], expected, "item {item} in clusters of {size}");
                }
            }
        }
    };
}

folds! {
    arithmetic<SubGroupScalar>:
    sub_group_non_uniform_reduce_add sub_group_non_uniform_scan_inclusive_add
    sub_group_non_uniform_scan_exclusive_add sub_group_clustered_reduce_add;
    sub_group_non_uniform_reduce_mul sub_group_non_uniform_scan_inclusive_mul
    sub_group_non_uniform_scan_exclusive_mul sub_group_clustered_reduce_mul;
    sub_group_non_uniform_reduce_min sub_group_non_uniform_scan_inclusive_min
    sub_group_non_uniform_scan_exclusive_min sub_group_clustered_reduce_min;
    sub_group_non_uniform_reduce_max sub_group_non_uniform_scan_inclusive_max
    sub_group_non_uniform_scan_exclusive_max sub_group_clustered_reduce_max;
}

folds! {
    bitwise<SubGroupInteger>:
    sub_group_non_uniform_reduce_and sub_group_non_uniform_scan_inclusive_and
    sub_group_non_uniform_scan_exclusive_and sub_group_clustered_reduce_and;
    sub_group_non_uniform_reduce_or sub_group_non_uniform_scan_inclusive_or
    sub_group_non_uniform_scan_exclusive_or sub_group_clustered_reduce_or;
    sub_group_non_uniform_reduce_xor sub_group_non_uniform_scan_inclusive_xor
    sub_group_non_uniform_scan_exclusive_xor sub_group_clustered_reduce_xor;
}

folds! {
    logical<gentype::kernel::builtins::collective::Predicate>:
    sub_group_non_uniform_reduce_logical_and sub_group_non_uniform_scan_inclusive_logical_and
    sub_group_non_uniform_scan_exclusive_logical_and sub_group_clustered_reduce_logical_and;
    sub_group_non_uniform_reduce_logical_or sub_group_non_uniform_scan_inclusive_logical_or
    sub_group_non_uniform_scan_exclusive_logical_or sub_group_clustered_reduce_logical_or;
    sub_group_non_uniform_reduce_logical_xor sub_group_non_uniform_scan_inclusive_logical_xor
    sub_group_non_uniform_scan_exclusive_logical_xor sub_group_clustered_reduce_logical_xor;
}

#[test]
fn integers_wrap() {
    for_each_type!(types(i8, u16, i64), widths(scalar); {
        let operators: [(Operator<Gen>, Gen); 4] =
            [(Gen::wrapping_add, 0), (Gen::wrapping_mul, 1), (Ord::min, Gen::MAX), (Ord::max, Gen::MIN)];
        arithmetic(|bits| (bits | 1) as Gen, operators);
    });
    bitwise(|bits| bits as u8, [(|a, b| a & b, !0), (|a, b| a | b, 0), (|a, b| a ^ b, 0)]);
}

#[test]
fn floats_are_combined_as_a_shorter_sub_group() {
    let value = |bits| (bits % 2001) as f32 / 700.0 - 1.0;
    arithmetic(
        value,
        [
            (|a, b| a + b, 0.0),
            (|a, b| a * b, 1.0),
            (f32::min, f32::INFINITY),
            (f32::max, f32::NEG_INFINITY),
        ],
    );
}

#[test]
fn predicates_keep_their_type() {
    logical(
        |bits| bits % 3 != 0,
        [(|a, b| a & b, true), (|a, b| a | b, false), (|a, b| a ^ b, false)],
    );
}

#[test]
fn ballots_votes_and_masks() {
    #[kernel(vectorised)]
    fn all(
        chosen: &[bool],
        given: UInt4,
        masks: &mut [UInt4; 6],
        numbers: &mut [u32; 6],
        answers: &mut [bool; 6],
    ) {
        let id = get_global_id(0);
        if !chosen[id] {
            return;
        }
        *masks = [
            sub_group_ballot(id % 3 == 1),
            get_sub_group_eq_mask(),
            get_sub_group_ge_mask(),
            get_sub_group_gt_mask(),
            get_sub_group_le_mask(),
            get_sub_group_lt_mask(),
        ];
        *numbers = [
            sub_group_ballot_bit_count(given),
            sub_group_ballot_inclusive_scan(given),
            sub_group_ballot_exclusive_scan(given),
            sub_group_ballot_find_lsb(given),
            sub_group_ballot_find_msb(given),
            sub_group_broadcast_first(id as u32),
        ];
        *answers = [
            sub_group_elect(),
            sub_group_inverse_ballot(given),
            sub_group_ballot_bit_extract(given, id),
            sub_group_non_uniform_all(id % 7 != 0),
            sub_group_non_uniform_any((id / 50) as i32) == 1,
            sub_group_non_uniform_all_equal(id / 40),
        ];
    }

    for (mut chosen, (items, bits)) in choices().into_iter().zip([
        (ITEMS, 0),
        (ITEMS, 0xD00F_0A48),
        (ITEMS, !0),
        (20, 0xFF0F_0030),
    ]) {
        chosen.truncate(items);
        let (mut masks, mut numbers, mut answers) =
            (vec![[UInt4::ONE; 6]; items], vec![[0; 6]; items], vec![[false; 6]; items]);
        all::launch(
            NdRange::new([items]).local([items]),
            &chosen,
            UInt4::new(bits, 1, 2, 3),
            &mut masks,
            &mut numbers,
            &mut answers,
        )
        .unwrap();
        let lanes = || 0..items.min(32);
        let ballot = |has: &dyn Fn(usize) -> bool| {
            UInt4::new(lanes().filter(|&it| has(it)).map(|it| 1 << it).sum(), 0, 0, 0)
        };
        let given = Vec::from_iter(lanes().filter(|lane| bits >> lane & 1 == 1));
        for id in (0..items).filter(|&id| chosen[id]) {
            let (lane, peers) = (id % 32, peers(&chosen, id, 32));
            let voters = |it| peers.contains(&(id - lane + it)) && (id - lane + it) % 3 == 1;
            let relations = [usize::eq, usize::ge, usize::gt, usize::le, usize::lt];
            assert_eq!(masks[id][0], ballot(&voters));
            assert_eq!(
                masks[id][1..],
                relations.map(|relation| ballot(&|it| relation(&it, &lane)))
            );
            let before = |end| given.iter().filter(|&&it| it < end).count();
            let ends =
                [given.first().map_or(32, |it| *it), given.last().map_or(usize::MAX, |it| *it)];
            assert_eq!(
                numbers[id],
                [given.len(), before(lane + 1), before(lane), ends[0], ends[1], peers[0]]
                    .map(|it| it as u32)
            );
            let expected = [
                peers[0] == id,
                given.contains(&lane),
                given.contains(&id),
                peers.iter().all(|peer| peer % 7 != 0),
                peers.iter().any(|&peer| peer >= 50),
                peers.iter().all(|peer| peer / 40 == id / 40),
            ];
            assert_eq!(answers[id], expected, "item {id}");
        }
    }
}

#[kernel]
fn moves(every: usize, deltas: [i32; 2], size: usize, source: u32, out: &mut [usize; 3]) {
    let (id, delta) = (get_global_id(0), deltas[get_global_id(0) / 70]);
    if id % every == 0 {
        *out = [
            sub_group_clustered_rotate(id, delta, size),
            sub_group_rotate(id, delta),
            sub_group_non_uniform_broadcast(id, source),
        ];
    }
}

#[test]
fn rotations_and_broadcasts() {
    for (every, delta, size) in [(1, 1, 1), (1, -3, 8), (1, 37, 32), (2, -6, 4)] {
        let (items, mut out) = (ITEMS + every - 1, vec![[0; 3]; ITEMS + every - 1]);
        moves::launch(NdRange::new([items]), every, [delta; 2], size, 4, &mut out).unwrap();
        for id in (0..items).step_by(every) {
            let rotated = |size: usize| {
                let mut cluster = peers(&vec![true; items], id, size);
                let places = delta.rem_euclid(cluster.len() as i32);
                cluster.rotate_left(places as usize);
                cluster[id % size]
            };
            assert_eq!(
                out[id],
                [rotated(size), rotated(32), id / 32 * 32 + 4],
                "item {id} by {delta}"
            );
        }
    }
}

#[test]
fn misuse_is_a_fault_at_the_call() {
    let fault = |every, deltas, size, source| {
        let error =
            moves::launch(RANGE, every, deltas, size, source, &mut [[0; 3]; ITEMS]).unwrap_err();
        let line = include_str!("non_uniform.rs")
            .lines()
            .nth(error.location().unwrap().line() as usize - 1);
        assert!(line.unwrap().contains("sub_group_"), "{error}");
        error.fault()
    };
    assert_eq!(fault(1, [1, 1], 3, 0), Fault::ClusterSize { size: 3 });
    assert_eq!(fault(1, [1, 1], 64, 0), Fault::ClusterSize { size: 64 });
    assert_eq!(fault(1, [1, 2], 4, 0), Fault::ArgumentsDiffer { argument: "delta" });
    assert_eq!(fault(2, [1, 1], 1, 0), Fault::InactiveItem { id: 1 });
    assert_eq!(fault(1, [1, 1], 4, 20), Fault::IdOutOfRange { id: [20, 0, 0], size: [11, 1, 1] });
}

/// Each call counts the items that are there.
#[test]
fn the_active_items_are_those_on_the_same_path() {
    #[kernel(helper)]
    fn count() -> u32 {
        sub_group_non_uniform_reduce_add(1)
    }

    #[kernel(uses(count))]
    fn paths(out: &mut [u32; 5]) {
        let id = get_local_id(0) as u32;
        out[0] = if id < 2 { count() } else { count() * 10 };
        for turn in 0..id {
            if turn == 1 && id % 2 == 0 {
                continue;
            }
            out[1] = out[1] * 10 + count();
            if turn == 2 {
                out[2] = count();
                break;
            }
        }
        out[3] = count();
        if id != 4 {
            out[4] = count();
        }
    }

    let mut out = [[0; 5]; 5];
    paths::launch(NdRange::new([5]), &mut out).unwrap();
    assert_eq!(
        out,
        [[2, 0, 0, 5, 4], [2, 4, 0, 5, 4], [30, 4, 0, 5, 4], [30, 412, 2, 5, 4], [30, 42, 2, 5, 0]]
    );
}

/// These names are newer than the first release.
mod namesakes {
    #[rustfmt::skip]
    use {self::own::sub_group_ballot, gentype::prelude::*};

    mod own {
        pub fn sub_group_ballot(a: u32, b: u32) -> u32 {
            a * b
        }

        pub fn sub_group_broadcast_first(x: u32) -> u32 {
            x + 100
        }
    }

    fn sub_group_elect() -> u32 {
        7
    }

    #[test]
    fn a_function_of_the_users_stays_the_users() {
        #[kernel]
        fn own_functions(out: &mut [u32; 3]) {
            let id = get_local_id(0) as u32;
            *out = [sub_group_elect(), sub_group_ballot(id, 3), own::sub_group_broadcast_first(id)];
            out[0] += u32::from(gentype::prelude::sub_group_elect());
        }

        let mut out = [[0; 3]; 2];
        own_functions::launch(NdRange::new([2]), &mut out).unwrap();
        assert_eq!(out, [[8, 0, 100], [7, 3, 101]]);
    }
}
