//! OpenCL's constants.

use gentype::prelude::*;
use gentype_tests::format::{DOUBLE, FLOAT, HALF, Raw};
use gentype_tests::reference::quad::{self, Quad, number, pi, quotient, sqrt};
use rustc_apfloat::Float;

/// The sum of `term(0)`, `term(1)` and so on.
fn series(term: impl Fn(u128) -> Quad) -> Quad {
    (0..30).rev().fold(Quad::ZERO, |sum, index| (sum + term(index)).value)
}

/// `ln((n + 1) / (n - 1))`.
fn logarithm(n: u128) -> Quad {
    series(|index| {
        quotient(
            number(2),
            number(n.saturating_pow(2 * index as u32 + 1).saturating_mul(2 * index + 1)),
        )
    })
}

#[test]
fn each_mathematical_constant_is_the_nearest_of_its_type() {
    let (one, two) = (number(1), number(2));
    let e = series(|index| quotient(one, number((1..=index).product())));
    let ln_2 = logarithm(3);
    let ln_10 = ln_2.mul_add(number(3), logarithm(9)).value;
    let constants = [
        (M_E, M_E_F, M_E_H, e),
        (M_LOG2E, M_LOG2E_F, M_LOG2E_H, quotient(one, ln_2)),
        (M_LOG10E, M_LOG10E_F, M_LOG10E_H, quotient(one, ln_10)),
        (M_LN2, M_LN2_F, M_LN2_H, ln_2),
        (M_LN10, M_LN10_F, M_LN10_H, ln_10),
        (M_PI, M_PI_F, M_PI_H, pi()),
        (M_PI_2, M_PI_2_F, M_PI_2_H, pi().scalbn(-1)),
        (M_PI_4, M_PI_4_F, M_PI_4_H, pi().scalbn(-2)),
        (M_1_PI, M_1_PI_F, M_1_PI_H, quotient(one, pi())),
        (M_2_PI, M_2_PI_F, M_2_PI_H, quotient(two, pi())),
        (M_2_SQRTPI, M_2_SQRTPI_F, M_2_SQRTPI_H, quotient(two, sqrt(pi()))),
        (M_SQRT2, M_SQRT2_F, M_SQRT2_H, sqrt(two)),
        (M_SQRT1_2, M_SQRT1_2_F, M_SQRT1_2_H, quotient(one, sqrt(two))),
    ];
    for (double, float, half, exact) in constants {
        for (format, raw) in
            [(DOUBLE, double.to_raw()), (FLOAT, float.to_raw()), (HALF, half.to_raw())]
        {
            assert!(quad::ulps(format, raw, exact) < 0.5, "{double} as {format:?}");
        }
    }
}

#[test]
fn the_limits_are_those_of_the_specification() {
    let counts = [
        [
            HALF_RADIX,
            HALF_DIG,
            HALF_MANT_DIG,
            HALF_MAX_EXP,
            HALF_MIN_EXP,
            HALF_MAX_10_EXP,
            HALF_MIN_10_EXP,
        ],
        [
            FLT_RADIX,
            FLT_DIG,
            FLT_MANT_DIG,
            FLT_MAX_EXP,
            FLT_MIN_EXP,
            FLT_MAX_10_EXP,
            FLT_MIN_10_EXP,
        ],
        [
            DBL_RADIX,
            DBL_DIG,
            DBL_MANT_DIG,
            DBL_MAX_EXP,
            DBL_MIN_EXP,
            DBL_MAX_10_EXP,
            DBL_MIN_10_EXP,
        ],
    ];
    let specified = [
        [2, 3, 11, 16, -13, 4, -4],
        [2, 6, 24, 128, -125, 38, -37],
        [2, 15, 53, 1024, -1021, 308, -307],
    ];
    assert_eq!(counts, specified);

    for (format, limits) in [
        (HALF, [HALF_MAX, HALF_MIN, HALF_EPSILON].map(Raw::to_raw)),
        (FLOAT, [FLT_MAX, FLT_MIN, FLT_EPSILON].map(Raw::to_raw)),
        (DOUBLE, [DBL_MAX, DBL_MIN, DBL_EPSILON].map(Raw::to_raw)),
    ] {
        let [least, step] =
            [1 - format.bias(), -(format.fraction_bits() as i32)].map(|n| format.power_of_two(n));
        assert_eq!(limits, [format.infinity() - 1, least, step]);
    }
    assert_eq!(
        [MAXFLOAT, INFINITY, HUGE_VALF].map(f32::to_bits),
        [0x7F7F_FFFF, 0x7F80_0000, 0x7F80_0000]
    );
    assert_eq!(HUGE_VAL.to_raw(), DOUBLE.infinity());

    assert_eq!((CHAR_BIT, [CHAR_MIN, SCHAR_MIN, CHAR_MAX, SCHAR_MAX]), (8, [-128, -128, 127, 127]));
    assert_eq!(
        (SHRT_MIN, SHRT_MAX, INT_MIN, INT_MAX),
        (-0x8000, 0x7FFF, -0x8000_0000, 0x7FFF_FFFF)
    );
    assert_eq!((LONG_MIN, LONG_MAX), (-1 << 63, !(-1 << 63)));
    assert_eq!((UCHAR_MAX, USHRT_MAX, UINT_MAX, ULONG_MAX), (!0u8, !0u16, !0u32, !0u64));
}
