//! One float literal for `f16`, `f32` and `f64`.

use gentype::prelude::*;

use crate::half;

#[test]
fn each_type_gets_its_nearest_value() {
    #[overload(types(floats), widths(1, 2))]
    fn tenth(x: Gen) -> Gen {
        -0.1 * x
    }
    assert_eq!(tenth(f16::ONE).to_bits(), 0xAE66);
    assert_eq!(tenth(Float2::ONE), Float2::splat(-0.1));
    assert_eq!(tenth(1f64), -0.1);
}

#[test]
fn constants_and_assertions() {
    #[overload(types(floats), widths(1, 2))]
    fn weigh(x: Gen) -> Gen {
        const WEIGHTS: [Gen::Elem; 2] = [0.5, -(1.0 + 0.5) / 6.0];
        static OFFSET: Gen::Elem = 2.0;
        const { assert!(Gen::LANES < 3) };
        assert!(x.lane(0) < 100.0);
        assert_eq!(WEIGHTS[1], -0.25, "{}", 1.5);
        x * WEIGHTS[0] + WEIGHTS[1] + OFFSET
    }
    assert_eq!(weigh(Half2::ONE), Half2::splat(half(2.25)));
    assert_eq!(weigh(1f64), 2.25);
}

#[test]
#[should_panic(expected = "assertion failed: x + 0.5 < Gen::ONE")]
fn a_failed_assertion_quotes_the_source() {
    #[overload(types(f16), widths(1))]
    fn check(x: Gen) {
        assert!(x + 0.5 < Gen::ONE);
    }
    check(f16::ONE);
}

#[test]
fn literals_that_are_plainly_wider_stay_so() {
    #[overload(types(f16), widths(1))]
    fn wide(x: Gen, count: u8) -> [f32; 6] {
        const BIG: f32 = 1e6;
        fn helper() -> f32 {
            1e6
        }
        let typed: f32 = 1e6;
        [
            BIG + helper() + typed,
            2e6f32 * 0.5,
            count as f32 * 1e6,
            f32::from(x) * 1e6,
            x.to_f32() * 1e6,
            f32::from(x.to_f64() < 1e6),
        ]
    }
    assert_eq!(wide(f16::ONE, 1), [3e6, 1e6, 1e6, 1e6, 1e6, 1.0]);
}

#[test]
fn a_parameter_or_variable_declared_wider_keeps_its_literals() {
    #[overload(types(f16, f32), widths(1))]
    fn gain(x: Gen, decibels: f32) -> Gen {
        let mut factor: f64 = 1.0;
        if decibels > 6.0 {
            factor *= 2.0;
        }
        let factor = Gen::literal(factor);
        x * (factor + 0.5)
    }
    assert_eq!(gain(f16::ONE, 7.0), half(2.5));
    assert_eq!(gain(1f32, 0.0), 1.5);
}

#[test]
fn a_converted_literal_is_rounded_once() {
    use gentype::rounding::Rtp;
    fn convert_units(factor: f16) -> f16 {
        factor
    }
    #[overload(types(f16), widths(1))]
    fn tenths(_: Gen) -> [Gen; 6] {
        let (mut stored, mut converted) = ([Gen::ZERO], [Gen::ZERO]);
        vstore_half_rtp(0.1, 0, &mut stored);
        gentype::slice::convert_rtp(&[0.1], &mut converted);
        let (generic, named) = (convert_rounded(0.1, Rtp), convert_half_rtp(1.0 / 10.0));
        [generic, named, -convert_half_rtn(-0.1), stored[0], converted[0], convert_units(0.1)]
    }
    let (above, nearest) = (0x2E67, 0x2E66);
    assert_eq!(tenths(f16::ONE).map(f16::to_bits), [above, above, above, above, above, nearest]);
}

#[test]
fn the_literals_of_a_call_follow_its_first_argument() {
    #[overload(types(f16), widths(1, 2))]
    fn widened(x: Gen) -> [Gen; 2] {
        let w: Gen::With<f32> = convert(x);
        [convert(fma(w, 0.5, 1.0)), convert(min(mul_rtp(w, 1e6), 1e9) * 0.5 / 1e6)]
    }
    assert_eq!(widened(Half2::ONE), [1.5, 0.5].map(Half2::literal));
}

#[test]
fn a_built_in_of_a_wider_value_is_wider() {
    #[overload(types(f16), widths(2))]
    fn millions(x: Gen) -> f32 {
        let w: Gen::With<f32> = convert(x);
        length(round(w)) * 1e6 + fast_length(w) * 1e5 + native_recip(w)[0] * 3e5
    }
    assert_eq!(millions(Half2::new(half(3.0), half(4.0))), 5.6e6);
}

#[test]
fn halves_stay_halves_on_their_way_to_a_wider_type() {
    use std::f64::consts::PI;
    #[overload(types(f16), widths(1))]
    fn halved(x: Gen) -> (f32, f64, f32, Gen) {
        let wide = convert::<Gen::With<f32>>(x * 0.5);
        (wide, f64::from(x * 0.5), f32::max(1e6, wide * 0.5), Gen::literal(PI * 0.5))
    }
    assert_eq!(halved(f16::ONE), (0.5, 0.5, 1e6, f16::FRAC_PI_2));
}
