//! The sine, cosine and tangent of `πx`. Such an angle is reduced exactly.

use core::f64::consts::{FRAC_PI_2, PI};

use super::numbers::{COS_QUARTERS, SIN_QUARTERS};
use crate::builtins::math::format::{Format, flip_sign};
use crate::builtins::math::{copysign, fma, rint};
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// `sin(πx)`, within 1 ulp. A whole `x` gives a zero of its sign.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn sinpi(x: Gen) -> Gen {
    let sine = sine_ahead(quarters_in_last_turn(x), 0);
    select(sine, copysign(Gen::ZERO, x), sine.cmp_eq(0.0))
}

/// `cos(πx)`, within 1 ulp. Every zero result is `0.0`.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn cospi(x: Gen) -> Gen {
    sine_ahead(quarters_in_last_turn(x), 1)
}

/// `tan(πx)`. Its zeros and infinities have the signs of `sinpi(x) / cospi(x)`.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn tanpi(x: Gen) -> Gen {
    sinpi(x) / cospi(x)
}

#[overload(types(f32, f64), any_width)]
fn quarters_in_last_turn(half_turns: Gen) -> Gen {
    fma(rint(half_turns * 0.5), -2.0, half_turns) * 2.0
}

/// The sine of a few quarter turns and some more. Every zero result is `0.0`.
#[overload(types(f32, f64), any_width)]
pub(crate) fn sine_ahead(quarters: Gen, more: u8) -> Gen {
    let shifted = quarters + Gen::Elem::ROUNDER;
    let rest = quarters - (shifted - Gen::Elem::ROUNDER);
    let quadrant = shifted.as_unsigned() + Gen::Elem::Unsigned::from(more);
    let sign = quadrant << (Gen::LANE_BITS - 2);
    flip_sign(select(sin_quarters(rest), cos_quarters(rest), sign << 1), sign) + 0.0
}

/// `sin(x * π/2)` for `|x| <= 1/2`. The series starts with what π/2 loses in rounding.
#[overload(types(f32, f64), any_width)]
fn sin_quarters(x: Gen) -> Gen {
    fma(x, Gen::literal(FRAC_PI_2), x * SIN_QUARTERS.nested(x * x))
}

/// `cos(x * π/2)` for `|x| <= 1/2`. The rounding error of the first two terms is recovered.
#[overload(types(f32, f64), any_width)]
fn cos_quarters(x: Gen) -> Gen {
    let (square, bend) = (x * x, Gen::literal(-PI * PI / 8.0));
    let head = fma(square, bend, 1.0);
    head + fma(square, COS_QUARTERS.nested(square), fma(square, bend, Gen::ONE - head))
}
