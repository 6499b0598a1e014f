//! The sine, cosine and tangent of any finite angle in radians. An infinity gives a NaN.

use super::angles::reduce;
use super::format::flip_sign;
use super::numbers::{COS, SIN};
use crate::builtins::math::{fabs, fma};
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// The sine.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn sin(x: Gen) -> Gen {
    let (quadrant, sine, cosine) = of_rest(x);
    flip_sign(sine_in_quadrant(sine, cosine, quadrant), x.as_unsigned())
}

/// The cosine.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn cos(x: Gen) -> Gen {
    let (quadrant, sine, cosine) = of_rest(x);
    sine_in_quadrant(sine, cosine, quadrant + 1)
}

/// `(sin(x), cos(x))`, for little more than the cost of one.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn sincos(x: Gen) -> (Gen, Gen) {
    let (quadrant, sine, cosine) = of_rest(x);
    let ahead = |quarters: Gen::Elem::Unsigned| sine_in_quadrant(sine, cosine, quadrant + quarters);
    (flip_sign(ahead(0), x.as_unsigned()), ahead(1))
}

/// The tangent.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn tan(x: Gen) -> Gen {
    let (quadrant, sine, cosine) = of_rest(x);
    let odd = quadrant << (Gen::LANE_BITS - 1);
    flip_sign(select(sine, cosine, odd) / select(cosine, sine, odd), odd ^ x.as_unsigned())
}

/// The quadrant of `|x|`, and the sine and cosine of its rest.
#[overload(types(f32, f64), any_width)]
fn of_rest(x: Gen) -> (Gen::Unsigned, Gen, Gen) {
    let (quadrant, rest) = reduce(fabs(x));
    let square = rest * rest;
    let (odd, even) = match Gen {
        f32 => (SIN.nested(square), COS.nested(square)),
        f64 => (SIN.paired(square), COS.paired(square)),
    };
    (quadrant, fma(rest * square, odd, rest), fma(square, even, 1.0))
}

/// The sine of an angle and some more quarter turns, given its own sine and cosine.
#[overload(types(f32, f64), any_width)]
pub(super) fn sine_in_quadrant(sine: Gen, cosine: Gen, quadrant: Gen::Unsigned) -> Gen {
    let odd = quadrant << (Gen::LANE_BITS - 1);
    flip_sign(select(sine, cosine, odd), quadrant << (Gen::LANE_BITS - 2))
}
