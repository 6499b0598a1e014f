//! Logarithms.

use super::polynomial::polynomial;
use crate::builtins::convert::convert;
use crate::builtins::math::fma;
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// The base-2 logarithm, within 1 ulp. It is exact for a power of two.
///
/// Either zero gives negative infinity, and anything below zero gives a NaN.
///
/// ```
/// use gentype::prelude::*;
///
/// assert_eq!(log2(Double3::new(8.0, 1.0, 0.0)), Double3::new(3.0, 0.0, f64::NEG_INFINITY));
/// ```
#[must_use]
#[overload(types(floats), any_width)]
#[dispatch]
pub fn log2(x: Gen) -> Gen {
    match Gen {
        f16 => convert(wide_log2(convert::<Gen::With<f32>>(x))),
        _ => wide_log2(x),
    }
}

#[overload(types(f32, f64), any_width)]
fn wide_log2(x: Gen) -> Gen {
    let (mantissa, exponent) = split_around_one(x);
    let (head, tail) = log2_in_two_parts(mantissa, exponent);
    let special = select(Gen::splat(Gen::Elem::NAN), x, x.cmp_gt(0.0));
    let special = select(special, Gen::Elem::NEG_INFINITY, x.cmp_eq(0.0));
    // Only a positive finite number grows when it is doubled.
    select(special, head + tail, x.cmp_lt(x + x))
}

/// `(m, e)` such that a positive finite `x` is `m * 2^e`, with `m` from `sqrt(1/2)` to `sqrt(2)`.
#[overload(types(f32, f64), any_width)]
fn split_around_one(x: Gen) -> (Gen, Gen) {
    const FRACTION_BITS: u32 = Gen::Elem::MANTISSA_DIGITS - 1;
    // The last place of this float is worth one, so its low bits can be set to a whole number.
    const WHOLE: Gen::Elem = 1.0 / Gen::Elem::EPSILON;
    const BIASED: Gen::Elem = WHOLE + (Gen::Elem::MAX_EXP - 1) as Gen::Elem;
    let lowest = Gen::Elem::literal(core::f64::consts::FRAC_1_SQRT_2).to_bits();

    let subnormal = x.cmp_lt(Gen::Elem::MIN_POSITIVE);
    let normal = select(x, x * WHOLE, subnormal);
    // A mantissa above the range carries into the exponent field.
    let carried = normal.as_unsigned() + (Gen::Elem::ONE.to_bits() - lowest);
    let mantissa = Gen::from_unsigned((carried & ((1 << FRACTION_BITS) - 1)) + lowest);
    let field = Gen::from_unsigned(carried >> FRACTION_BITS | WHOLE.to_bits());
    let excess = select(Gen::splat(BIASED), BIASED + FRACTION_BITS as Gen::Elem, subnormal);
    (mantissa, field - excess)
}

/// `log2(m) + e` as a sum that is still to be rounded, for the result of [`split_around_one`].
///
/// With `s = (m - 1) / (m + 1)` the logarithm is an odd series in `s`. The rounding errors of `s`
/// and of the first term are recovered, and go in the tail with the other terms.
#[overload(types(f32, f64), any_width)]
fn log2_in_two_parts(m: Gen, e: Gen) -> (Gen, Gen) {
    const SLOPE: Gen::Elem = (2.0 * core::f64::consts::LOG2_E) as Gen::Elem;
    let offset = m - 1.0;
    let s = offset / (m + 1.0);
    let square = s * s;
    let series = match Gen {
        f32 => polynomial!(square, 3.654241e-8, 0.96179885, 0.5767144, 0.43173602),
        f64 => polynomial!(
            square,
            3.7456106694709126e-17,
            0.9617966939259898,
            0.5770780163455007,
            0.4121985858447474,
            0.32059853455139076,
            0.2623343701448095,
            0.22091265667206295,
            0.21366304240132267
        ),
    };
    let head = fma(s, SLOPE, e);
    let head_error = fma(s, SLOPE, e - head);
    // The division's remainder, to be weighted by `1 / (m + 1)`, which is `(1 - s) / 2`.
    let remainder = fma(-s, offset, fma(s, -2.0, offset));
    let weight = fma(s, -0.5 * SLOPE, 0.5 * SLOPE);
    (head, fma(s, series, fma(remainder, weight, head_error)))
}
