//! The functions of `gentype::slice` that give one result: sums, dot products and extremes.

use std::cmp::Ordering::{Greater, Less};

use gentype::prelude::*;
use gentype::slice;
use gentype_tests::format::{Format, Raw};
use gentype_tests::inputs::{self, Random};
use gentype_tests::memory::Memory;
use gentype_tests::reference::Mode;
use gentype_tests::reference::folds::{RunningSum, in_units, index_of_extreme};
use num_bigint::BigInt;

use crate::load_store::panic_of;
use crate::per_element;

/// A sum, or a dot product.
struct Sum {
    name: &'static str,
    run: fn(&Memory, &Memory) -> u64,
}

impl Sum {
    fn is_dot(&self) -> bool {
        self.name.starts_with("dot")
    }
}

macro_rules! sums {
    ($T:ty: $sum:ident $dot:ident) => {
        [
            Sum { name: stringify!($sum), run: |a, _| slice::$sum::<$T>(a.elements()).to_raw() },
            Sum {
                name: stringify!($dot),
                run: |a, b| slice::$dot::<$T>(a.elements(), b.elements()).to_raw(),
            },
        ]
    };
}

/// Numbers whose sum depends on the order. Even for halves, the totals must round.
fn addends(format: Format, count: usize, random: &mut Random) -> Vec<u64> {
    let Format::Float(_) = format else {
        return (0..count).map(|_| random.bits() & format.ones()).collect();
    };
    let mut addends = Vec::from_iter((0..count).map(|_| {
        let exponent = random.offset(6) - 4;
        random.float_near(format, exponent) ^ random.below(256)
    }));
    // What these leave when they cancel shows the totals' last bits.
    for first in (0..count.saturating_sub(7)).step_by(23) {
        addends[first] = format.power_of_two(12);
        addends[first + 7] = format.power_of_two(12) | format.top_bit();
    }
    addends
}

/// Numbers of either sign below 1, except beside the large [`addends`], which must still cancel.
fn factors(format: Format, count: usize, random: &mut Random) -> Vec<u64> {
    let factor = |index| match format {
        Format::Float(_) if [0, 7].contains(&(index % 23)) => format.power_of_two(0) + 1,
        Format::Float(_) => random.float_near(format, -1) ^ random.below(256),
        _ => random.bits() & format.ones(),
    };
    (0..count).map(factor).collect()
}

/// Checks the first elements for each of these lengths, each at the next alignment.
fn check_prefixes(format: Format, mode: Mode, sum: &Sum, [a, b]: [&[u64]; 2], lengths: &[usize]) {
    let (mut expected, mut done) = (RunningSum::new(format, mode), 0);
    for (turn, &length) in lengths.iter().enumerate() {
        for index in done..length {
            expected.push(a[index], sum.is_dot().then(|| b[index]));
        }
        done = length;
        let a = Memory::new(format, (turn + turn / 64) % 64, &a[..length]);
        let b = Memory::new(format, turn * 3 % 61, &b[..if sum.is_dot() { length } else { 0 }]);
        let (actual, expected, name) = ((sum.run)(&a, &b), expected.total(), sum.name);
        assert!(
            format.is_same(actual, expected),
            "{name} on {} is {actual:X}, not {expected:X}, of {a:?} and {b:?}",
            Isa::current()
        );
    }
}

fn check_sums(format: Format, mode: Mode, sums: &[Sum]) {
    let mut random = Random(41);
    let (a, b) = (addends(format, 2100, &mut random), factors(format, 2100, &mut random));
    let lengths = Vec::from_iter((0..=300).chain([1023, 2048, 2100]));
    for sum in sums {
        check_prefixes(format, mode, sum, [&a, &b], &lengths);
        if let Format::Float(_) = format {
            check_special_sums(format, mode, sum);
        }
    }
}

/// Zeros of each sign, cancellation, underflow, overflow, infinities and NaNs.
fn check_special_sums(format: Format, mode: Mode, sum: &Sum) {
    let (one, minus, infinity) = (format.power_of_two(0), format.top_bit(), format.infinity());
    let (nan, greatest) = (infinity | format.quiet_bit(), infinity - 1);
    for (most, apart, factor) in [
        (0, 0, one),
        (minus, minus, one),
        (minus, 0, one),
        (0, minus, one | minus),
        (one, one | minus, one),
        (1, minus | 1, 1),
        (greatest, one, one),
        (greatest | minus, one, one),
        (one, infinity, one),
        (one, infinity, 0),
        (infinity | minus, infinity, one),
        (one, nan, one),
    ] {
        for at in [1, 69] {
            let mut a = [most; 70];
            a[at] = apart;
            let lengths = if at == 1 { &[1, 2, 17][..] } else { &[64, 70] };
            check_prefixes(format, mode, sum, [&a, &[factor; 70]], lengths);
        }
    }
}

per_element!(sum_and_dot, types(u8, i16, u32, i64, floats), |T, format| {
    check_sums(format, Mode::NearestEven, &sums!(T: sum dot));
});

/// Checks, without regard to the order, that the exact result lies strictly between the two.
fn check_bounds(format: Format, down: &Sum, up: &Sum) {
    let mut random = Random(42);
    for length in [30, 100, 1000] {
        let (a, b) = (addends(format, length, &mut random), factors(format, length, &mut random));
        let one = in_units(format, format.power_of_two(0));
        let factor = |b| if up.is_dot() { in_units(format, b) } else { one.clone() };
        let exact: BigInt = a.iter().zip(&b).map(|(&a, &b)| in_units(format, a) * factor(b)).sum();
        let [a, b] = [a, b].map(|values| Memory::new(format, 1, &values));
        let [low, high] = [down, up].map(|sum| in_units(format, (sum.run)(&a, &b)) * &one);
        assert!(low < exact && exact < high, "{} of {a:?} and {b:?}", up.name);
    }
}

per_element!(rounded_sum_and_dot, types(floats), |T, format| {
    let each_mode = [
        sums!(T: sum_rte dot_rte),
        sums!(T: sum_rtz dot_rtz),
        sums!(T: sum_rtp dot_rtp),
        sums!(T: sum_rtn dot_rtn),
    ];
    for (sums, mode) in each_mode.iter().zip(Mode::ALL) {
        check_sums(format, mode, sums);
    }
    let [.., up, down] = &each_mode;
    down.iter().zip(up).for_each(|(down, up)| check_bounds(format, down, up));
});

#[test]
fn the_documented_order_by_example() {
    // Beside 1e10 a float loses 1, so this is 1 only if the large ones meet first.
    let sum = |one: usize, negative: usize| {
        let mut x = [0.0f32; 130];
        (x[0], x[one], x[negative]) = (1e10, 1.0, -1e10);
        slice::sum(&x)
    };
    assert_eq!([sum(32, 64), sum(16, 32), sum(1, 2), sum(128, 64)], [1.0; 4]);
    assert_eq!([sum(64, 32), sum(32, 16), sum(2, 1), sum(64, 128)], [0.0; 4]);
    // A half could not count beyond 2048.
    assert_eq!(slice::sum(&[f16::ONE; 3000]), f16::from_f32(3000.0));
    assert_eq!(slice::sum_rounded(&[1.0f32, 1e-30], Rtp), 1.0f32.next_up());
    assert_eq!(slice::dot_rounded(&[1.0f32, 1e-30], &[1.0, -1.0], Rtz), 1.0f32.next_down());
}

#[test]
fn a_dot_product_of_unequal_lengths_is_refused() {
    let message = "slices differ in length: the inputs have [3, 2] elements";
    assert_eq!(panic_of(|| _ = slice::dot(&[1.0f32; 3], &[1.0; 2])), message);
    assert_eq!(panic_of(|| _ = slice::dot(&[1u8; 3], &[1; 2])), message);
    assert_eq!(panic_of(|| _ = slice::dot_rtp(&[1.0f64; 3], &[1.0; 2])), message);
    assert!(panic_of(|| _ = slice::dot(&[], &[1.0f32])).contains("[0, 1]"));
}

/// The least and the greatest element, each with its index.
type Extremes = fn(&Memory) -> [(u64, Option<usize>); 2];

fn expect_extremes(format: Format, run: Extremes, offset: usize, values: &[u64]) {
    let of_nothing = match format {
        Format::Float(_) => [format.infinity(), format.infinity() | format.top_bit()],
        Format::Signed(_) => [format.top_bit() - 1, format.top_bit()],
        Format::Unsigned(_) => [format.ones(), 0],
    };
    let memory = Memory::new(format, offset % 64, values);
    for (((value, index), side), of_nothing) in
        run(&memory).into_iter().zip([Less, Greater]).zip(of_nothing)
    {
        let expected_index = index_of_extreme(format, side, values);
        // With no index, the first is a NaN or does not exist.
        let expected = values.get(expected_index.unwrap_or(0)).copied().unwrap_or(of_nothing);
        assert!(
            format.is_same(value, expected) && index == expected_index,
            "{side:?} on {} is {value:X} at {index:?}, not {expected:X} at {expected_index:?}, of {memory:?}",
            Isa::current()
        );
    }
}

/// Pairs of a value that fills a slice, and one that stands out from it.
fn contrasts(format: Format) -> Vec<[u64; 2]> {
    let (top, ones) = (format.top_bit(), format.ones());
    let Format::Float(_) = format else {
        return vec![[0, ones], [ones, 0], [top, top - 1], [top - 1, top]];
    };
    let (one, infinity) = (format.power_of_two(0), format.infinity());
    let (nan, signalling) = (infinity | format.quiet_bit(), infinity + 1);
    let pairs = [
        [0, top],
        [one, one + 1],
        [one, 0],
        [one, signalling],
        [nan, one],
        [nan, 0],
        [nan, infinity],
        [infinity, nan],
        [nan, signalling],
    ];
    pairs.into_iter().flat_map(|pair| [pair, pair.map(|raw| raw ^ top)]).collect()
}

fn check_extremes(format: Format, run: Extremes) {
    let (mut random, edges) = (Random(43), inputs::edges(format));
    let (contrasts, block) = (contrasts(format), 4096 * 8 / format.bits() as usize);
    for length in (0..=300).chain([block - 1, block, block + 1, 3 * block + 5]) {
        let offset = length + length / 64;
        let values = Vec::from_iter((0..length).map(|_| match length % 3 {
            0 => edges[random.below(edges.len() as u64) as usize],
            _ => random.bits() & format.ones(),
        }));
        expect_extremes(format, run, offset, &values);
        // Only the last element stands out.
        let [most, apart] = contrasts[length % contrasts.len()];
        expect_extremes(format, run, offset, &[vec![most; length], vec![apart]].concat());
    }
    for (turn, &[most, apart]) in contrasts.iter().enumerate() {
        expect_extremes(format, run, turn, &[most]);
        expect_extremes(format, run, turn, &[most; 70]);
        // Two equal ones, in one block or in two, of which the first must be found.
        let end = block + 70;
        for places in [[0, end], [block - 1, block], [block + 1, block + 64]] {
            let mut values = vec![most; end + 1];
            places.into_iter().for_each(|at| values[at] = apart);
            expect_extremes(format, run, turn, &values);
        }
        // Two whole blocks of one, and then the other.
        expect_extremes(format, run, turn, &[vec![most; 2 * block], vec![apart; 3]].concat());
    }
}

per_element!(extremes, types(i8, u16, i32, u64, floats), |T, format| {
    check_extremes(format, |memory| {
        let x = memory.elements::<T>();
        [(slice::min(x).to_raw(), slice::argmin(x)), (slice::max(x).to_raw(), slice::argmax(x))]
    });
});
