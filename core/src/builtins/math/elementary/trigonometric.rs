//! The sine, cosine and tangent of any finite angle in radians. An infinity gives a NaN.

use super::angles::{in_quarters, with_both, with_cosine_as_sine, with_same_sine};
use super::numbers::{COS, SIN, WIDE_SIN};
use crate::builtins::math::fma;
use crate::builtins::math::format::{at_least, at_most, flip_sign};
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// The sine.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn sin(x: Gen) -> Gen {
    let (angle, minus_square) = with_same_sine(x);
    sine_within_quarter(angle, minus_square)
}

/// The cosine.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn cos(x: Gen) -> Gen {
    let (angle, minus_square) = with_cosine_as_sine(x);
    sine_within_quarter(angle, minus_square)
}

/// `(sin(x), cos(x))`.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn sincos(x: Gen) -> (Gen, Gen) {
    let [sine, cosine] = with_both(x);
    (sine_within_quarter(sine.0, sine.1), sine_within_quarter(cosine.0, cosine.1))
}

/// The tangent.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn tan(x: Gen) -> Gen {
    let (quadrant, rest) = in_quarters(x);
    let square = rest * rest;
    let sine = fma(rest * square, SIN.nested(square), rest);
    let cosine = fma(square, COS.nested(square), 1.0);
    let odd = quadrant << (Gen::LANE_BITS - 1);
    flip_sign(select(sine, cosine, odd) / select(cosine, sine, odd), odd ^ x.as_unsigned())
}

/// A zero keeps its sign, given that `minus_square` is then `0.0`.
#[overload(types(f32, f64), any_width)]
fn sine_within_quarter(x: Gen, minus_square: Gen) -> Gen {
    let series = match Gen {
        f32 => WIDE_SIN.nested(minus_square),
        f64 => WIDE_SIN.paired(minus_square),
    };
    // The series errs upward at the peak, so that it reaches one there.
    at_least(at_most(fma(x * minus_square, series, x), 1.0), -1.0)
}
