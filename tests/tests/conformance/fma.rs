//! `fma` and `mad`.

use gentype::prelude::*;
use gentype_tests::check::{Expected, computed};
use gentype_tests::format::{HALF, Raw};
use gentype_tests::reference::{self, Mode::NearestEven};
use gentype_tests::{check, inputs};

use crate::{each_width, per_element};

per_element!(fma_and_mad, types(floats), |T, format| {
    let triples = inputs::triples(format, 10_000);
    let fused = computed(&triples, |[a, b, c]| reference::fma(format, a, b, c, NearestEven));
    each_width!(V of T => check!(fused, |a: V, b: V, c: V| fma(a, b, c)));

    let has_instruction = format != HALF && Isa::current() != Isa::Portable;
    let unfused = computed(&triples, |[a, b, c]| {
        reference::add(format, reference::mul(format, a, b, NearestEven), c, NearestEven)
    });
    let fastest = if has_instruction { fused } else { unfused };
    each_width!(V of T => check!(fastest, |a: V, b: V, c: V| mad(a, b, c)));
});

/// Checks one case with opaque operands, and with constants that the optimiser can fold.
macro_rules! known {
    ($T:ty: $a:literal, $b:literal, $c:literal => $result:literal) => {
        each_width!(V of $T => {
            check!([([$a, $b, $c], Expected::Bits($result))], |a: V, b: V, c: V| fma(a, b, c));
            let [a, b, c] = [$a, $b, $c].map(|bits| V::splat(<$T>::from_bits(bits)));
            assert!(fma(a, b, c).lanes().iter().all(|lane| lane.to_raw() == $result));
        })
    };
}

#[test]
fn a_wider_type_would_round_twice() {
    known!(f16: 0x3E00, 0x3C03, 0x0001 => 0x3E05);
    known!(f16: 0x520B, 0x00E9, 0x2FF6 => 0x3001);
    known!(f32: 0x3FC0_0000, 0x3F80_0003, 0x0000_0001 => 0x3FC0_0005);
    known!(f32: 0x9700_0800, 0x1CFF_F001, 0x0001_0002 => 0x0001_0001);
}
