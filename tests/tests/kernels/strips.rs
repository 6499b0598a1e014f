//! Each kind of operation in strips, against the same code as a plain function.
//!
//! `vectorised` proves that it is strips which run. A debug build takes a sample of the types.

#![forbid(unsafe_code)]

use std::cell::Cell;
use std::fmt::Debug;
use std::panic::{self, catch_unwind};

use gentype::prelude::*;

/// Two strips and part of a third.
const ITEMS: usize = 41;

/// Zeros, ones and extremes, and then scattered bits.
fn samples<T: Element + bytemuck::Pod>(seed: u64) -> Vec<T> {
    let word = |index: u64| match (index + seed) % 11 {
        0 => 0,
        1 => u64::MAX,
        2 => 0x8000_0000_8000_0000,
        3 => 1,
        4..8 => 0x4000_3C00_3F80_4100 ^ (index + 1).wrapping_mul(0x0003_91E3_0177_9B97),
        _ => (index + seed).wrapping_mul(0x9E37_79B9_7F4A_7C15),
    };
    let words = size_of::<T>().div_ceil(8) as u64;
    let value =
        |item: u64| Vec::from_iter((0..words).flat_map(|at| word(item * words + at).to_le_bytes()));
    (0..ITEMS as u64)
        .map(|item| bytemuck::pod_read_unaligned(&value(item)[..size_of::<T>()]))
        .collect()
}

/// As text, so that every NaN is alike and the zeros are not.
#[track_caller]
fn assert_same<T: Debug>(found: &[T], expected: impl Iterator<Item = T>) {
    for (item, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert_eq!(format!("{found:?}"), format!("{expected:?}"), "for item {item}");
    }
}

/// Compares a kernel with a function, for each listed type as `T`.
macro_rules! agree {
    ($($test:ident: [$($always:ty),*] [$($optimised:ty),*] $function:tt)*) => {$(
        #[test]
        fn $test() {
            $(agree!(@one $always, $function);)*
            $(#[cfg(not(debug_assertions))] agree!(@one $optimised, $function);)*
        }
    )*};
    (@one $type:ty, { |$a:ident, $b:ident| -> $result:ty $body:block }) => {{
        type T = $type;

        #[kernel(vectorised, __strips)]
        #[allow(unused_variables, clippy::all)]
        fn in_strips(first: &[T], second: &[T], out: &mut $result) {
            let ($a, $b) = (first[get_global_id(0)], second[get_global_id(0)]);
            *out = $body;
        }

        #[allow(unused_variables, clippy::all)]
        fn plain($a: T, $b: T) -> $result $body

        let (first, second, mut found) = (samples::<T>(0), samples::<T>(3), vec![<$result>::default(); ITEMS]);
        in_strips::launch(NdRange::new([ITEMS]), &first, &second, &mut found).unwrap();
        assert_same(&found, first.into_iter().zip(second).map(|(a, b)| plain(a, b)));
    }};
}

agree! {
    float_operators: [f16] [f32, f64] { |a, b| -> ([T; 6], [bool; 6]) {
        ([a + b, a - b, a * b, a / b, a % b, -a], [a == b, a != b, a < b, a <= b, a > b, a >= b])
    } }
    integer_operators: [i8, u64] [u8, i16, u16, i32, u32, i64, usize, isize] { |a, b| -> ([T; 12], [bool; 4]) {
        let (quotient, rest) = if b > 0 { (a / b, a % b) } else { (0, 0) };
        let shifts = (a << (b & 7), a >> (b & 7), a >> 3);
        let wrapped = a.wrapping_add(b).wrapping_mul(a).wrapping_sub(b);
        ([quotient, rest, a / 4, a % 8, a / 7, a & b, a | !b, a ^ b, shifts.0, shifts.1, shifts.2, wrapped], [a == b, a < b, a <= b, a > 9])
    } }
    vector_operators: [Int3] [Char16, UShort2, Long4, UInt8] { |a, b| -> ([T; 7], bool) {
        ([a + b, 3 - a, a * b.x(), a / b, a % b, a << b, -a >> 2 & !b], a == b || a != a + 1 && b.y() > 5)
    } }
    casts: [f32] [f64, i8, u16, i32, u32, i64, u64] { |a, b| -> ((u8, i16, i32, u32), (i64, usize, f32, f64), u16) {
        ((a as u8, a as i16, a as i32, a as u32), (a as i64, a as usize, a as f32, a as f64), (a < b) as u16)
    } }
    conversions: [] [f16, f32, f64, i32, u64] { |a, b| -> ((u8, i32, f16, f32), u64) {
        ((convert_uchar_sat_rte(a), convert_int_rtn(a), convert_half_rtz(a), convert_float_rtp(a)), convert_ulong_sat(b))
    } }
    math: [f32] [f16, f64, Float2] { |a, b| -> [T; 8] {
        let (sine, cosine) = sincos(a);
        [sine, cosine, fma(a, b, a), fmax(a, b), sqrt_rtp(a), ldexp(a, ilogb(b)), step(a, b), select(a, b, isless(a, b))]
    } }
    more_math: [] [f32, Double2] { |a, b| -> [T; 12] {
        let parts = frexp(a);
        [exp(a), log(a), pow(a, b), tan(a), atan2(a, b), erf(a), fmod(a, b), round(a), rsqrt(a), mix(a, b, a), ldexp(parts.0, parts.1), fract(a).0]
    } }
    methods: [] [f32, f64] { |a, b| -> ([T; 6], [bool; 2]) {
        ([a.abs().sqrt(), a.floor(), a.round(), a.mul_add(b, a), a.copysign(1.0), f32::from_bits(b.to_bits() as u32 >> 1) as T], [a.is_nan(), b.is_finite()])
    } }
    clamps: [i16] [f32, f64, u8, usize] { |a, b| -> [T; 2] {
        [a.clamp(1 as T, 9 as T), if b <= 5 as T { a.clamp(b, 5 as T) } else { a }]
    } }
    integer_built_ins: [] [i16, u32, Char4] { |a, b| -> [T; 7] {
        [clz(a), rotate(a, b), mul_hi(a, b), add_sat(a, b), min(a, b), select(a, b, b), bitselect(a, b, !a)]
    } }
    geometry: [Float3] [Half4, Float4, Double3] { |a, b| -> ([T; 2], [<T as Gentype>::Elem; 3]) {
        ([cross(a, b), normalize(a)], [dot(a, b), length(a), distance(a, b)])
    } }
    components: [Float4] [] { |a, b| -> (T, Float2, UChar16, [bool; 2]) {
        let mut v = Float4::from((a.xyz(), b.w));
        if a.x < b.x {
            v.y = b[2];
            swizzle!(v.wx = b.odd());
        }
        v[as_uint(b.y) as usize % 4] += 1.0;
        (swizzle!(v.wzyx), Float2::new(v.s3(), 2.0) + a.hi(), as_uchar16(b), [any(a.lo().x() < 1.0), all(isless(a, b))])
    } }
    private_arrays: [u32] [] { |a, b| -> ([T; 3], [bool; 2]) {
        let (mut grid, mut flags) = ([[a % 9; 3]; 2], [false; 2]);
        for k in 0..grid.len() {
            grid[k][k + 1] += b % 5;
            if a % 3 > k as u32 {
                grid[b as usize % 2][a as usize % 3] *= 2;
                flags[b as usize % 2] = true;
            }
        }
        (grid[a as usize % 2], flags)
    } }
    control_flow: [u32] [i16] { |a, b| -> (T, T) {
        let (mut total, mut last): (T, T) = (0, 0);
        'outer: for i in (0..=a & 7).rev() {
            for j in (i..b & 15).step_by(3) {
                match (i + j) % 6 {
                    0 => continue,
                    1 | 2 if j > 9 => continue 'outer,
                    3..=4 => total += j,
                    other if other == i => break 'outer,
                    _ => break,
                }
                (last, total) = (total, last + 1);
            }
            total += 100;
        }
        for edge in T::MAX - (a & 3)..=T::MAX {
            last ^= edge;
        }
        (total, last)
    } }
}

#[test]
fn fields_of_structs_are_read_and_written() {
    #[derive(Clone, Copy, Debug, Default, Element)]
    #[repr(C)]
    struct Body {
        place: [f32; 2],
        mass: f32,
        kind: u16,
        hits: u16,
    }

    #[kernel(vectorised, __strips)]
    fn collide(bodies: &[Body], shared: Global<Body>, own: &mut Body) {
        let id = get_global_id(0);
        let mut other = bodies[id * 7 % ITEMS];
        if bodies[id].kind % 2 == 0 {
            other.mass += bodies[id].place[1];
            shared[ITEMS - 1 - id].hits = other.kind;
        }
        *own = Body { hits: shared[ITEMS - 1 - id].hits, ..other };
        own.place[id % 2] = 0.5;
    }

    let body =
        |id: usize| Body { place: [1.0, id as f32], mass: 2.0, kind: id as u16 % 5, hits: 9 };
    let bodies = Vec::from_iter((0..ITEMS).map(body));
    let (mut shared, mut found) = (bodies.clone(), bodies.clone());
    collide::launch(NdRange::new([ITEMS]), &bodies, &mut shared, &mut found).unwrap();
    let expected = (0..ITEMS).map(|id| {
        let mut other = body(id * 7 % ITEMS);
        if body(id).kind % 2 == 0 {
            (other.mass, other.hits) = (2.0 + id as f32, other.kind);
        }
        other.place[id % 2] = 0.5;
        other
    });
    assert_same(&found, expected);
    assert!(
        shared.iter().zip(&bodies).all(|(new, old)| (new.kind, new.place) == (old.kind, old.place))
    );
}

#[test]
fn a_narrow_group_shares_strips_among_its_rows() {
    #[kernel(vectorised, __strips, local_size(4, 6))]
    fn mirror(input: &[u16], out: Global<u16>) {
        let tile = local![[0u16; 4]; 6];
        let (x, y, at) = (get_local_id(0), get_local_id(1), get_global_linear_id());
        tile[y][x] = input[at];
        barrier(CLK_LOCAL_MEM_FENCE);
        if y != 2 {
            out[at] = tile[get_local_size(1) - 1 - y][x] + tile[y][0];
        }
    }

    let (input, mut found) = (Vec::from_iter(0..7 * 11), [0; 7 * 11]);
    mirror::launch(NdRange::new([7, 11]), &input, &mut found).unwrap();
    let expected = (0..77u16).map(|at| {
        let (x, y) = (at % 7, at / 7);
        let mirrored = if y < 6 { 5 - y } else { 16 - y };
        if y % 6 == 2 { 0 } else { mirrored * 7 + x + y * 7 + x / 4 * 4 }
    });
    assert_same(&found, expected);
}

#[test]
fn a_helper_is_a_function_of_lanes() {
    #[kernel(helper, vectorised, __strips)]
    fn first_above<T: Copy>(values: &[i32], floor: i32, otherwise: T, found: T) -> (T, usize) {
        for at in 0..values.len() {
            if values[at] > floor {
                return (found, at);
            }
        }
        (otherwise, 99)
    }

    #[kernel(vectorised, __strips, uses(first_above))]
    fn search(values: &[i32], out: &mut (Int2, usize)) {
        let id = get_global_id(0) as i32;
        if id % 4 != 1 {
            *out = first_above(values, id, Int2::ZERO, Int2::new(id, 1));
        }
    }

    let mut found = [(Int2::ONE, 7); ITEMS];
    search::launch(NdRange::new([ITEMS]), &[3, 20, 9, 30], &mut found).unwrap();
    let expected = (0..).map(|id| match [3, 20, 9, 30].iter().position(|&value| value > id) {
        _ if id % 4 == 1 => (Int2::ONE, 7),
        Some(at) => (Int2::new(id, 1), at),
        None => (Int2::ZERO, 99),
    });
    assert_same(&found, expected);
}

#[test]
fn only_a_live_lane_panics() {
    #[kernel(vectorised, __strips)]
    fn risky(table: &[i32], faulty: [i32; 4], out: &mut i32) {
        let id = get_global_id(0) as i32;
        if id != 5 || faulty[0] == 1 {
            *out += 100 / (id - 5);
        }
        if id < 20 + faulty[1] {
            *out += table[id] + table[id * id / 19];
        }
        if id < 4 + faulty[2] {
            *out += (i32::MAX - 3 + id) % 2;
        }
        assert!(id < 41 - faulty[3], "item {id} is too late");
    }

    let run = |faulty| {
        catch_unwind(|| {
            risky::launch(NdRange::new([ITEMS]), &[0; 20], faulty, &mut [0; ITEMS]).unwrap()
        })
    };
    let message = |faulty| {
        let payload = run(faulty).unwrap_err();
        payload
            .downcast_ref::<String>()
            .cloned()
            .or_else(|| payload.downcast_ref::<&str>().map(|it| (*it).to_owned()))
            .unwrap()
    };
    run([0; 4]).unwrap();
    assert_eq!(message([1, 0, 0, 0]), "attempt to divide by zero");
    assert_eq!(message([0, 1, 0, 0]), "index out of bounds: the len is 20 but the index is 20");
    assert_eq!(run([0, 0, 1, 0]).is_err(), cfg!(debug_assertions));
    assert_eq!(message([0, 0, 0, 2]), "item 39 is too late");
}

#[test]
#[should_panic = "min > max"]
fn a_clamp_refuses_bounds_that_are_out_of_order() {
    #[kernel(vectorised, __strips)]
    fn clamps(value: &mut usize) {
        *value = (*value).clamp(get_global_id(0), 18);
    }

    clamps::launch(NdRange::new([20]), &mut [0; 20]).unwrap();
}

#[test]
fn a_loop_over_a_slice_may_number_its_elements() {
    #[kernel(vectorised, __strips)]
    fn weighs(pairs: &[(usize, usize)], weights: &[usize], out: &mut usize) {
        for (index, pair) in pairs.iter().enumerate() {
            *out += index * pair.1;
        }
        for (index, &weight) in weights.iter().enumerate().rev().step_by(2) {
            if index < get_global_id(0) {
                *out += weight;
            }
        }
    }

    let mut out = [0; 5];
    weighs::launch(NdRange::new([5]), &[(0, 7), (0, 1), (0, 3)], &[10, 20, 30, 40], &mut out)
        .unwrap();
    assert_eq!(out, [7, 7, 27, 27, 67]);
}

/// Strips cannot tell what such a type is.
#[test]
fn a_predicate_may_be_of_a_generic_type() {
    #[kernel(__strips)]
    fn votes<P: gentype::kernel::builtins::collective::Predicate + Send>(vote: &mut P) {
        *vote = work_group_scan_inclusive_logical_or(*vote);
    }

    let mut flags = [false, true, false];
    votes::launch(NdRange::new([3]), &mut flags).unwrap();
    assert_eq!(flags, [false, true, true]);
}

#[test]
fn loads_and_stores_keep_their_order_around_an_ordinary_function() {
    fn digits(tens: i32, ones: i32) -> i32 {
        10 * tens + ones
    }
    fn bump(cells: Global<i32>, at: usize) -> i32 {
        cells.store(at, cells.load(at) + 1);
        0
    }
    fn three(before: i32, _: i32, after: i32) -> i32 {
        digits(before, after)
    }
    #[kernel(__strips)]
    fn stores(pairs: &[(i32, i32)], out: Global<i32>) {
        let id = get_global_id(0);
        out[id] = digits(pairs[id].0, 0) + digits(0, -pairs[id].1 * 2);
    }
    #[kernel(__strips)]
    fn changes(cells: Global<i32>) {
        let id = get_global_id(0);
        cells[id] = three(cells[id], bump(cells, id), cells[id]);
    }
    #[kernel(__strips)]
    fn measures(words: &[&str], out: &mut usize) {
        *out = str::len(words[get_global_id(0)]);
    }

    #[kernel(__strips)]
    fn infers(table: &[i32], out: &mut [i32; 2]) {
        let (first, second) = (1, 0);
        out[0] = digits(first, table[first]);
        barrier(CLK_LOCAL_MEM_FENCE);
        out[digits(0, second) as usize + 1] = digits(table[second], 0);
    }
    #[derive(Clone, Copy, Debug, Element, PartialEq)]
    struct Doubled(i32, i32);
    fn doubled(value: i32) -> Doubled {
        Doubled(value, 2 * value)
    }
    #[kernel(__strips)]
    fn builds(values: &[i32], out: Global<Doubled>) {
        out[get_global_id(0)] = doubled(values[get_global_id(0)]);
    }

    let (mut inferred, mut built) = ([[0; 2]], [Doubled(0, 0); 2]);
    infers::launch(NdRange::new([1]), &[3, 4], &mut inferred).unwrap();
    builds::launch(NdRange::new([2]), &[3, 4], &mut built).unwrap();
    assert_eq!((inferred, built), ([[14, 30]], [Doubled(3, 6), Doubled(4, 8)]));
    let (pairs, mut out) = (Vec::from_iter((0..ITEMS as i32).map(|id| (id, 1))), [0; ITEMS]);
    stores::launch(NdRange::new([ITEMS]), &pairs, &mut out).unwrap();
    assert_same(&out, (0..).map(|id| 10 * id - 2));
    changes::launch(NdRange::new([ITEMS]), &mut out).unwrap();
    assert_same(&out, (0..).map(|id| 11 * (10 * id - 2) + 1));
    let mut lengths = [0; 2];
    measures::launch(NdRange::new([2]), &["a", "few"], &mut lengths).unwrap();
    assert_eq!(lengths, [1, 3]);
}

#[test]
fn a_panic_names_the_line_of_its_operation() {
    thread_local!(static LINE: Cell<u32> = const { Cell::new(0) });
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        LINE.set(info.location().map_or(0, |location| location.line()));
        usual_hook(info);
    }));

    const FIRST: u32 = line!() + 4;
    #[kernel(vectorised, __strips)]
    fn risky(lengths: &[u32], table: &[u32], divisors: &[u32], out: Global<u32>) {
        let id = get_global_id(0);
        let length = lengths[id];
        let entry = table[length];
        let share = entry / divisors[id];
        out[id] = share;
    }

    // One group runs on the calling thread.
    let line = |lengths: &[u32], divisors: &[u32], outputs: usize| {
        let launch =
            || risky::launch(NdRange::new([2]), lengths, &[7], divisors, &mut vec![0; outputs]);
        catch_unwind(launch).unwrap_err();
        LINE.get() - FIRST
    };
    let lines = [
        line(&[0], &[1, 1], 2),
        line(&[0, 1], &[1, 1], 2),
        line(&[0, 0], &[1, 0], 2),
        line(&[0, 0], &[1, 1], 1),
    ];
    assert_eq!(lines, [0, 1, 2, 3]);
}
