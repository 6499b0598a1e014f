//! The hyperbolic functions and their inverses.

use core::f64::consts::LOG2_E;

use super::exponential::{expm1_near_zero, split_by_ln_2};
use super::logarithm::log1p_and_doublings;
use super::numbers::{COSH, LN_2, SINH};
use crate::builtins::math::format::{Format, at_most, flip_sign, power_of_two};
use crate::builtins::math::{fabs, fma, sqrt};
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// The hyperbolic sine.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn sinh(x: Gen) -> Gen {
    let magnitude = fabs(x);
    let is_tiny = magnitude.cmp_lt(Gen::Elem::MIN_POSITIVE * 2.0);
    flip_sign(select(mean_of_powers(magnitude, -1.0), magnitude, is_tiny), x.as_unsigned())
}

/// The hyperbolic cosine.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn cosh(x: Gen) -> Gen {
    mean_of_powers(fabs(x), 1.0)
}

/// `(e^x + sign e^-x) / 2` for `x >= 0`, by the addition theorem on `x = n ln 2 + rest`.
#[overload(types(f32, f64), any_width)]
fn mean_of_powers(x: Gen, sign: Gen::Elem) -> Gen {
    const OVERFLOWS: Gen::Elem = (Gen::Elem::BIAS + 2.25) / LOG2_E as Gen::Elem;
    /// From this `n` on, `2^-n` is lost beside `2^n`.
    const ONE_SIDED: Gen::Elem = Gen::Elem::BIASING_ROUNDER + 32.0;
    let (biased, rest) = split_by_ln_2(at_most(x, OVERFLOWS));
    // Everything is halved until the end, since `2^n / 2` may overflow where the result does not.
    let rising = power_of_two(biased - 2.0);
    let negated = Gen::Elem::BIASING_ROUNDER - at_most(biased, ONE_SIDED);
    let falling = power_of_two(negated + (Gen::Elem::BIASING_ROUNDER - 2.0)) * sign;
    let (value, slope) = (rising + falling, rising - falling);
    let square = rest * rest;
    let (odd, even) = (fma(rest * square, SINH.nested(square), rest), square * COSH.nested(square));
    let half = value + fma(slope, odd, value * even);
    half + half
}

/// The hyperbolic tangent.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn tanh(x: Gen) -> Gen {
    const GIVES_ONE: Gen::Elem = 20.0;
    let magnitude = at_most(fabs(x), GIVES_ONE);
    let doubled = magnitude + magnitude;
    // The quotient damps an error in the power, so one part of ln 2 is enough.
    let biased = fma(magnitude, Gen::literal(2.0 * LOG2_E), Gen::Elem::BIASING_ROUNDER);
    let rest = fma(biased - Gen::Elem::BIASING_ROUNDER, -LN_2.at::<Gen>(0), doubled);
    let (power, excess) = (power_of_two(biased), expm1_near_zero(rest));
    let quotient = fma(power, excess, power - 1.0) / fma(power, excess, power + 1.0);
    flip_sign(quotient, x.as_unsigned())
}

/// The inverse of [`sinh`].
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn asinh(x: Gen) -> Gen {
    let magnitude = fabs(x);
    let square = magnitude * magnitude;
    let excess = magnitude + square / (sqrt(square + 1.0) + 1.0);
    flip_sign(log_of_sum(magnitude, excess), x.as_unsigned())
}

/// The inverse of [`cosh`]. Below one it is a NaN.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn acosh(x: Gen) -> Gen {
    let above = x - 1.0;
    let excess = above + sqrt(fma(above, above, above + above));
    select(log_of_sum(x, excess), Gen::Elem::NAN, x.cmp_lt(1.0))
}

/// `ln(1 + excess)`. Where `x` is large the excess may have overflowed, and is as good as `2x`.
#[overload(types(f32, f64), any_width)]
fn log_of_sum(x: Gen, excess: Gen) -> Gen {
    let is_large = x.cmp_gt(Gen::Elem::WHOLE);
    log1p_and_doublings(select(excess, x, is_large), select(Gen::ZERO, 1.0, is_large))
}

/// The inverse of [`tanh`]. Beyond one in magnitude it is a NaN.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn atanh(x: Gen) -> Gen {
    let magnitude = fabs(x);
    let excess = (magnitude + magnitude) / (Gen::ONE - magnitude);
    flip_sign(log1p_and_doublings(excess, 0.0) * 0.5, x.as_unsigned())
}
