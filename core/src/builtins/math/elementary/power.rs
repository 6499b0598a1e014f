//! Powers, as `2^(y log2 x)` with extra digits in the exponent.

use super::exponential::scale_by_any;
use super::logarithm::{is_positive_normal, or_special, precise_log2, split, split_normal};
use super::numbers::EXP2;
use super::shortcut::shortcut;
use crate::builtins::convert::convert;
use crate::builtins::math::format::{Format, flip_sign, power_of_two};
use crate::builtins::math::{fabs, fma, rint};
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// `x` to the power `y`, with C's special cases. A negative `x` needs a whole `y`.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn pow(x: Gen, y: Gen) -> Gen {
    power(x, y, |x: Gen, y: Gen| {
        let magnitude = power_of_any(fabs(x), y);
        let (is_whole, is_even) = (rint(y).cmp_eq(y), rint(y * 0.5).cmp_eq(y * 0.5));
        let is_finite_negative = (x + x).cmp_lt(x);
        let of_fraction = select(magnitude, Gen::Elem::NAN, is_finite_negative);
        // With a whole `y`, infinity included, the magnitude of -1 gives one.
        let magnitude = select(magnitude, 1.0, fabs(x).cmp_eq(1.0));
        let of_whole = select(flip_sign(magnitude, x.as_unsigned()), magnitude, is_even);
        select(select(of_fraction, of_whole, is_whole), 1.0, x.cmp_eq(1.0) | y.cmp_eq(0.0))
    })
}

/// `x` to the power `y`, for `x >= 0`. Unlike [`pow`], it gives a NaN for `0^0`, `inf^0`, `1^inf`
/// and any NaN.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn powr(x: Gen, y: Gen) -> Gen {
    power(x, y, |x: Gen, y: Gen| power_of_any(x, y))
}

/// `x` to a whole power. The power zero of anything is one.
#[must_use]
#[overload(types(f64), widen(f16 = f64, f32 = f64), any_width)]
pub fn pown(x: Gen, n: Gen::With<i32>) -> Gen {
    pow(x, convert::<Gen>(n))
}

/// The `n`th root of `x`. It is a NaN for `n = 0`, and for an even root of a number below zero.
#[must_use]
#[overload(types(f64), widen(f16 = f64, f32 = f64), any_width)]
#[dispatch]
pub fn rootn(x: Gen, n: Gen::With<i32>) -> Gen {
    let (n, parity) = (convert::<Gen>(n), convert::<Gen::Unsigned>(n) << 63);
    let (whole, head, tail) = log2_of_any(fabs(x));
    let quotient = head / n;
    let remainder = fma(-quotient, n, head) + tail;
    let magnitude = exp2_of_any(Gen::ONE, whole / n, quotient, remainder / n);
    let even_root = select(magnitude, Gen::Elem::NAN, x.cmp_lt(0.0) | n.cmp_eq(0.0));
    select(even_root, flip_sign(magnitude, x.as_unsigned()), parity)
}

/// A positive normal `x` to a power that leaves it normal, or else what `general` gives.
#[overload(types(f32, f64), any_width)]
fn power(x: Gen, y: Gen, general: impl FnOnce(Gen, Gen) -> Gen) -> Gen {
    let (m, e) = split_normal(x);
    let (head, tail) = precise_log2(m, e);
    let whole = head + tail;
    shortcut(
        is_positive_normal(x) & fabs(y * whole).cmp_lt(Gen::Elem::BIAS - 2.0),
        || {
            let (biased, factor) = exp2_in_parts(y, whole, head, tail);
            factor * power_of_two(biased)
        },
        move || general(x, y),
    )
}

/// [`powr`], with no shortcut.
#[overload(types(f32, f64), any_width)]
fn power_of_any(x: Gen, y: Gen) -> Gen {
    let (whole, head, tail) = log2_of_any(x);
    exp2_of_any(y, whole, head, tail)
}

/// The logarithm, and two parts whose sum is nearer to it if it is finite.
#[overload(types(f32, f64), any_width)]
#[dispatch]
fn log2_of_any(x: Gen) -> (Gen, Gen, Gen) {
    let (m, e) = split(x);
    let (head, tail) = precise_log2(m, e);
    (or_special(x, head + tail), head, tail)
}

/// `2^(y (head + tail))`, where `whole` is that sum rounded, or else is not finite.
#[overload(types(f32, f64), any_width)]
#[dispatch]
fn exp2_of_any(y: Gen, whole: Gen, head: Gen, tail: Gen) -> Gen {
    let (biased, factor) = exp2_in_parts(y, whole, head, tail);
    let (exponent, power) = (y * whole, scale_by_any(factor, biased));
    let power = select(power, Gen::Elem::INFINITY, exponent.cmp_gt(Gen::Elem::REACH));
    select(power, 0.0, exponent.cmp_lt(-Gen::Elem::REACH))
}

/// The same as a biased power of two and a factor near one.
#[overload(types(f32, f64), any_width)]
fn exp2_in_parts(y: Gen, whole: Gen, head: Gen, tail: Gen) -> (Gen, Gen) {
    let biased = fma(y, whole, Gen::Elem::BIASING_ROUNDER);
    let rest = fma(y, tail, fma(y, head, -(biased - Gen::Elem::BIASING_ROUNDER)));
    (biased, fma(rest, EXP2.paired(rest), 1.0))
}
