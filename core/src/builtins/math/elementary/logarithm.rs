//! Logarithms. Either zero gives negative infinity, and anything below zero gives a NaN.
//!
//! The argument is split as `m * 2^e`. With `s = (m - 1) / (m + 1)`, `ln m` is an odd series in `s`.

use core::f64::consts::{FRAC_1_SQRT_2, LOG2_E, LOG10_E};

use super::numbers::{LN_2, LOG, LOG2, LOG10_2, PRECISE_LOG2};
use super::shortcut::shortcut;
use crate::builtins::convert::convert;
use crate::builtins::math::fma;
use crate::builtins::math::format::Format;
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// The first coefficient of the series for `log2 m`.
const SLOPE: f64 = 2.0 * LOG2_E;

/// The natural logarithm.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn log(x: Gen) -> Gen {
    logarithm(x, |m: Gen, e| {
        let (s, factor) = log_less_offset(m);
        match Gen {
            f32 => fma(s, factor, fma(e, LN_2.at::<Gen>(0), m - 1.0)),
            // The double nearest to ln 2 is too far from it.
            f64 => fma(e, LN_2.at::<Gen>(0), (m - 1.0) + fma(s, factor, e * LN_2.at::<Gen>(1))),
        }
    })
}

/// The base-10 logarithm. It is exact for a power of ten.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn log10(x: Gen) -> Gen {
    logarithm(x, |m: Gen, e: Gen| {
        let (s, factor) = log_less_offset(m);
        let small = fma(fma(s, factor, m - 1.0), Gen::literal(LOG10_E), e * LOG10_2.at::<Gen>(1));
        fma(e, LOG10_2.at::<Gen>(0), small)
    })
}

/// The base-2 logarithm, within 1 ulp. It is exact for a power of two.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn log2(x: Gen) -> Gen {
    logarithm(x, |m, e| {
        let (s, correction) = quotient_and_correction(m);
        let (head, error) = add_small_product(e, s, Gen::literal(SLOPE));
        head + fma(s, LOG2.nested(s * s), correction + error)
    })
}

/// `ln(1 + x)`, which keeps its digits where `x` is near zero.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn log1p(x: Gen) -> Gen {
    select(log1p_and_doublings(x, 0.0), x, x.cmp_eq(0.0))
}

/// `ln(1 + x) + doublings * ln 2`.
#[overload(types(f32, f64), any_width)]
pub(super) fn log1p_and_doublings(x: Gen, doublings: Gen) -> Gen {
    let sum = x + 1.0;
    let (m, e) = split_normal(sum);
    let e = e + doublings;
    let lost = fma(e, LN_2.at::<Gen>(1), (x - (sum - 1.0)) / sum);
    let (s, factor) = log_less_offset(m);
    or_special(sum, fma(e, LN_2.at::<Gen>(0), (m - 1.0) + fma(s, factor, lost)))
}

/// Two factors of `ln m - (m - 1)`. That is small, so the rounding of `s` costs little.
#[overload(types(f32, f64), any_width)]
fn log_less_offset(m: Gen) -> (Gen, Gen) {
    let s = (m - 1.0) / (m + 1.0);
    let square = s * s;
    let series = match Gen {
        f32 => LOG.nested(square),
        f64 => LOG.paired(square),
    };
    (s, fma(square, series, -(m - 1.0)))
}

/// `log2(m) + e` as a sum of two, with about ten more digits than one has.
#[overload(types(f32, f64), any_width)]
pub(super) fn precise_log2(m: Gen, e: Gen) -> (Gen, Gen) {
    const CUBIC: Gen::Elem = (SLOPE / 3.0) as Gen::Elem;
    let (s, correction) = quotient_and_correction(m);
    let square = s * s;
    let cube = s * square;
    let cube_error = fma(s, fma(s, s, -square), fma(s, square, -cube));
    let (linear, linear_error) = add_small_product(e, s, Gen::literal(SLOPE));
    let (head, cubic_error) = add_small_product(linear, cube, CUBIC);
    let errors = fma(cube_error, CUBIC, fma(correction, square, correction) + linear_error);
    (head, fma(s, PRECISE_LOG2.paired(square), errors + cubic_error))
}

/// `s`, and what its rounding takes from the first term of `log2 m`.
#[overload(types(f32, f64), any_width)]
fn quotient_and_correction(m: Gen) -> (Gen, Gen) {
    let offset = m - 1.0;
    let s = offset / (m + 1.0);
    // The division's remainder is weighted by `1 / (m + 1)`, which is `(1 - s) / 2`.
    let remainder = fma(-s, offset, fma(s, -2.0, offset));
    (s, remainder * fma(s, Gen::literal(-0.5 * SLOPE), Gen::literal(0.5 * SLOPE)))
}

/// `sum + a * b` and its rounding error, where the product is at most half of a `sum` that is not 0.
#[overload(types(f32, f64), any_width)]
fn add_small_product(sum: Gen, a: Gen, b: Gen) -> (Gen, Gen) {
    let rounded = fma(a, b, sum);
    (rounded, fma(a, b, sum - rounded))
}

/// Calls `of_parts` with `m` and `e`, and deals with the arguments that have none.
#[overload(types(f32, f64), any_width)]
fn logarithm(x: Gen, of_parts: impl Fn(Gen, Gen) -> Gen + Copy) -> Gen {
    shortcut(
        is_positive_normal(x),
        || {
            let (m, e) = split_normal(x);
            of_parts(m, e)
        },
        move || {
            let (m, e) = split(x);
            or_special(x, of_parts(m, e))
        },
    )
}

#[overload(types(f32, f64), any_width)]
pub(super) fn is_positive_normal(x: Gen) -> Gen::Mask {
    const LEAST: Gen::Elem::Signed = Gen::Elem::MIN_POSITIVE.to_bits().cast_signed();
    // The sum makes an infinity negative.
    (x.as_signed() + LEAST).cmp_ge(2 * LEAST)
}

/// `value` where `x` is positive and finite, and elsewhere the logarithm of `x`.
#[overload(types(f32, f64), any_width)]
pub(super) fn or_special(x: Gen, value: Gen) -> Gen {
    let special = select(Gen::splat(Gen::Elem::NAN), x, x.cmp_gt(0.0));
    let special = select(special, Gen::Elem::NEG_INFINITY, x.cmp_eq(0.0));
    // Only a positive finite number grows when it is doubled.
    select(special, value, x.cmp_lt(x + x))
}

/// `(m, e)` such that a positive finite `x` is `m * 2^e`, with `m` from `sqrt(1/2)` to `sqrt(2)`.
#[overload(types(f32, f64), any_width)]
pub(super) fn split(x: Gen) -> (Gen, Gen) {
    let is_subnormal = x.cmp_lt(Gen::Elem::MIN_POSITIVE);
    let (m, e) = split_normal(select(x, x * Gen::Elem::WHOLE, is_subnormal));
    (m, e - select(Gen::ZERO, Gen::Elem::FRACTION_BITS as Gen::Elem, is_subnormal))
}

/// [`split`] for a normal `x`.
#[overload(types(f32, f64), any_width)]
pub(super) fn split_normal(x: Gen) -> (Gen, Gen) {
    split_from(x, FRAC_1_SQRT_2 as Gen::Elem)
}

/// [`split_normal`], with `m` from `lowest` to twice that.
#[overload(types(f32, f64), any_width)]
pub fn split_from(x: Gen, lowest: Gen::Elem) -> (Gen, Gen) {
    const FRACTION_BITS: u32 = Gen::Elem::FRACTION_BITS;
    let above = x.as_unsigned() - lowest.to_bits();
    let mantissa = Gen::from_unsigned((above & ((1 << FRACTION_BITS) - 1)) + lowest.to_bits());
    let exponent = match Gen {
        f32 => convert(above.as_signed() >> FRACTION_BITS),
        // Few processors convert 64-bit integers.
        f64 => {
            let field = (above + f64::ONE.to_bits()) >> FRACTION_BITS;
            Gen::from_unsigned(field | f64::WHOLE.to_bits()) - (f64::WHOLE + f64::BIAS)
        }
    };
    (mantissa, exponent)
}
