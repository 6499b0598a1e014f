//! The 432 rounded operations, and the math functions that round as they do.

use gentype::prelude::*;
use gentype_tests::check::{Expected, computed, moved};
use gentype_tests::format::{DOUBLE, FLOAT, HALF, Raw};
use gentype_tests::reference::{self, Mode, exact};
use gentype_tests::{check, inputs};

use crate::{each_width, per_element};

/// Checks an operation's four functions at every width.
macro_rules! each_mode {
    ($T:ident, $inputs:expr, $reference:expr, |$($operand:ident),*| $($function:ident)*) => {
        each_mode!(@each $T, $inputs, $reference, [$($operand),*], $($function)*)
    };
    (@each $T:ident, $inputs:expr, $reference:expr, $operands:tt, $($function:ident)*) => {{
        let mut modes = Mode::ALL.into_iter();
        $(
            let mode = modes.next().unwrap();
            let cases = computed(&$inputs, |operands| $reference(operands, mode));
            each_mode!(@one $T, cases, $function, $operands);
        )*
    }};
    (@one $T:ident, $cases:ident, $function:ident, [$($operand:ident),*]) => {
        each_width!(V of $T => check!($cases, |$($operand: V),*| $function($($operand),*)))
    };
}

per_element!(sums, types(floats), |T, format| {
    let pairs = inputs::pairs(format, 2000);
    each_mode!(T, pairs, |[a, b, _]: [u64; 3], mode| reference::add(format, a, b, mode),
        |a, b| add_rte add_rtz add_rtp add_rtn);
    each_mode!(T, pairs, |[a, b, _]: [u64; 3], mode| reference::sub(format, a, b, mode),
        |a, b| sub_rte sub_rtz sub_rtp sub_rtn);
});

per_element!(products_and_quotients, types(floats), |T, format| {
    let pairs = inputs::pairs(format, 2000);
    each_mode!(T, pairs, |[a, b, _]: [u64; 3], mode| reference::mul(format, a, b, mode),
        |a, b| mul_rte mul_rtz mul_rtp mul_rtn);
    each_mode!(T, pairs, |[a, b, _]: [u64; 3], mode| reference::div(format, a, b, mode),
        |a, b| div_rte div_rtz div_rtp div_rtn);
});

per_element!(roots, types(floats), |T, format| {
    let mut inputs = inputs::singles(format, 1000);
    let square = |&[a, ..]: &[u64; 3]| [reference::mul(format, a, a, Mode::Upward), 0, 0];
    inputs.extend(inputs.iter().map(square).collect::<Vec<_>>());
    each_mode!(T, inputs, |[a, ..]: [u64; 3], mode| exact::sqrt(format, a)[mode as usize],
        |a| sqrt_rte sqrt_rtz sqrt_rtp sqrt_rtn);
    let nearest = computed(&inputs, |[a, ..]| exact::sqrt(format, a)[0]);
    each_width!(V of T => check!(nearest, |a: V| sqrt(a)));
});

per_element!(fused, types(floats), |T, format| {
    let triples = inputs::triples(format, 5000);
    each_mode!(T, triples, |[a, b, c]: [u64; 3], mode| reference::fma(format, a, b, c, mode),
        |a, b, c| fma_rte fma_rtz fma_rtp fma_rtn);
});

per_element!(whole_numbers, types(floats), |T, format| {
    let inputs = inputs::convertibles(format);
    each_mode!(T, inputs, |[a, ..]: [u64; 3], mode| reference::whole(format, a, mode),
        |a| rint trunc ceil floor);
});

per_element!(signs, types(floats), |T, format| {
    let magnitudes = moved(&inputs::singles(format, 50), |[a, ..]| format.magnitude(a));
    let signed =
        moved(&inputs::pairs(format, 50), |[a, b, _]| format.magnitude(a) | b & format.top_bit());
    each_width!(V of T => {
        check!(magnitudes, |a: V| fabs(a));
        check!(signed, |a: V, b: V| copysign(a, b));
    });
});

/// Checks the four modes on constants, which the optimiser can fold, and on opaque operands.
macro_rules! known {
    ($T:ty, $generic:ident($($operand:ident = $bits:literal),*) => $results:expr) => {{
        use gentype::rounding::{Rte, Rtn, Rtp, Rtz, $generic};
        let [rte, rtz, rtp, rtn]: [u64; 4] = $results;
        known!(@mode $T, $generic($($operand = $bits),*), Rte, rte);
        known!(@mode $T, $generic($($operand = $bits),*), Rtz, rtz);
        known!(@mode $T, $generic($($operand = $bits),*), Rtp, rtp);
        known!(@mode $T, $generic($($operand = $bits),*), Rtn, rtn);
    }};
    (@mode $T:ty, $generic:ident($($operand:ident = $bits:literal),*), $mode:ident, $result:ident) => {
        assert_eq!($generic($(<$T>::from_bits($bits),)* $mode).to_raw(), $result);
        assert_eq!($generic($(Vector::<$T, 8>::splat(<$T>::from_bits($bits)),)* $mode).s7().to_raw(), $result);
        let operands = std::array::from_fn(|index| [$($bits,)* 0, 0][index]);
        check!([(operands, Expected::Bits($result))], |$($operand: $T),*| $generic($($operand,)* $mode));
    };
}

#[test]
fn constants_keep_their_mode() {
    const ONE: u64 = 0x3F80_0000;
    known!(f32, add_rounded(a = 0x3F80_0000, b = 1) => [ONE, ONE, ONE + 1, ONE]);
    known!(f32, sub_rounded(a = 0x3F80_0000, b = 1) => [ONE, ONE - 1, ONE, ONE - 1]);
    known!(f32, sub_rounded(a = 0x3F80_0000, b = 0x3F80_0000) => [0, 0, 0, 0x8000_0000]);
    known!(f32, mul_rounded(a = 0x7F7F_FFFF, b = 0x4000_0000)
        => [0x7F80_0000, 0x7F7F_FFFF, 0x7F80_0000, 0x7F7F_FFFF]);
    known!(f32, mul_rounded(a = 0x8000_0001, b = 0x3F00_0000)
        => [0x8000_0000, 0x8000_0000, 0x8000_0000, 0x8000_0001]);
    known!(f32, div_rounded(a = 0x3F80_0000, b = 0x4040_0000)
        => [0x3EAA_AAAB, 0x3EAA_AAAA, 0x3EAA_AAAB, 0x3EAA_AAAA]);
    known!(f32, sqrt_rounded(a = 0x4000_0000) => [0x3FB5_04F3, 0x3FB5_04F3, 0x3FB5_04F4, 0x3FB5_04F3]);
    known!(f16, add_rounded(a = 0x7800, b = 1) => [0x7800, 0x7800, 0x7801, 0x7800]);
    known!(f16, fma_rounded(a = 1, b = 1, c = 0x7800) => [0x7800, 0x7800, 0x7801, 0x7800]);
    known!(f64, fma_rounded(a = 0x3FF0_0000_0000_0000, b = 0x3CA0_0000_0000_0000, c = 0x3FF0_0000_0000_0000)
        => [0, 0, 1, 0].map(|step| 0x3FF0_0000_0000_0000 + step));
}

#[test]
fn threads_in_different_modes_disturb_neither_each_other_nor_plain_arithmetic() {
    let work = |rounded: fn(Double4, Double4, Double4) -> Double4, expected: f64| {
        move || {
            for _ in 0..20_000 {
                let (one, tiny) = std::hint::black_box((Double4::ONE, Double4::splat(1e-30)));
                assert_eq!(rounded(one, one, tiny), Double4::splat(expected));
                assert_eq!([one + tiny, one - tiny], [Double4::ONE; 2]);
            }
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(work(fma_rtp, 1.0f64.next_up()));
        scope.spawn(work(|a, b, c| fma_rtn(a, b, -c), 1.0f64.next_down()));
    });
}

#[test]
fn the_two_references_agree() {
    for [a, b, _] in inputs::pairs(HALF, 5000) {
        assert_eq!(exact::add(HALF, a, b), Mode::ALL.map(|mode| reference::add(HALF, a, b, mode)));
        assert_eq!(exact::div(HALF, a, b), Mode::ALL.map(|mode| reference::div(HALF, a, b, mode)));
    }
    for format in [HALF, FLOAT, DOUBLE] {
        for [a, b, _] in inputs::pairs(format, 2000) {
            assert_eq!(
                exact::mul(format, a, b),
                Mode::ALL.map(|mode| reference::mul(format, a, b, mode))
            );
            let narrowed = Mode::ALL.map(|mode| reference::convert_float(format, HALF, a, mode));
            assert_eq!(exact::convert(format, HALF, a), narrowed);
        }
    }
}
