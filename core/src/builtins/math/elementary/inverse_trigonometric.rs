//! Angles from their sines, cosines and tangents, in radians or, with `pi`, in half turns.
//!
//! Each is first found as some quarter turns and a rest in radians.

use core::f64::consts::FRAC_1_PI;

use super::numbers::{ASIN, ATAN, HALF_PI};
use crate::builtins::math::format::flip_sign;
use crate::builtins::math::{fabs, fma, sqrt};
use crate::builtins::relational::select;
use crate::{dispatch, overload};

macro_rules! in_both_units {
    ($($what:literal: $radians:ident, $half_turns:ident ($($argument:ident),*) = $parts:expr, sign of $sign:expr;)*) => {$(
        #[doc = concat!($what, ", in radians.")]
        #[must_use]
        #[overload(types(f32, f64), widen(f16 = f32), any_width)]
        #[dispatch]
        pub fn $radians($($argument: Gen),*) -> Gen {
            let (quarters, rest) = $parts;
            let small = fma(quarters, HALF_PI.at::<Gen>(1), rest);
            flip_sign(fma(quarters, HALF_PI.at::<Gen>(0), small), $sign.as_unsigned())
        }

        #[doc = concat!($what, ", divided by π.")]
        #[must_use]
        #[overload(types(f32, f64), widen(f16 = f32), any_width)]
        #[dispatch]
        pub fn $half_turns($($argument: Gen),*) -> Gen {
            let (quarters, rest) = $parts;
            flip_sign(fma(rest, Gen::literal(FRAC_1_PI), quarters * 0.5), $sign.as_unsigned())
        }
    )*};
}

in_both_units! {
    "The angle within a quarter turn whose sine is `x`": asin, asinpi(x) = arcsine(fabs(x)), sign of x;
    "The angle up to a half turn whose cosine is `x`": acos, acospi(x) = arccosine(x), sign of Gen::ZERO;
    "The angle within a quarter turn whose tangent is `x`": atan, atanpi(x) = arctangent(fabs(x)), sign of x;
    "The angle of the point `(x, y)`, within a half turn": atan2, atan2pi(y, x) = direction(fabs(y), x), sign of y;
}

/// For `x >= 0`. Near one it goes by `asin x = π/2 - 2 asin sqrt((1 - x) / 2)`.
#[overload(types(f32, f64), any_width)]
fn arcsine(x: Gen) -> (Gen, Gen) {
    let is_large = x.cmp_gt(0.5);
    let square = select(x * x, fma(x, -0.5, 0.5), is_large);
    let sine = select(x, sqrt(square) * -2.0, is_large);
    (select(Gen::ZERO, 1.0, is_large), fma(sine * square, ASIN.paired(square), sine))
}

#[overload(types(f32, f64), any_width)]
fn arccosine(x: Gen) -> (Gen, Gen) {
    let (quarters, rest) = arcsine(fabs(x));
    let opposite = !x.as_unsigned();
    (flip_sign(quarters, opposite) + 1.0, flip_sign(rest, opposite))
}

/// For `x >= 0`.
#[overload(types(f32, f64), any_width)]
fn arctangent(x: Gen) -> (Gen, Gen) {
    let is_steep = x.cmp_gt(1.0);
    let slope = select(x, Gen::splat(-1.0) / x, is_steep);
    (select(Gen::ZERO, 1.0, is_steep), arctangent_up_to_one(slope))
}

/// The angle of `(x, y)` for `y >= 0`.
#[overload(types(f32, f64), any_width)]
fn direction(y: Gen, x: Gen) -> (Gen, Gen) {
    let width = fabs(x);
    let (is_steep, is_level) = (y.cmp_gt(width), y.cmp_eq(width));
    // The diagonal is taken apart, since two zeros or two infinities have no quotient.
    let slope = select(select(y, -width, is_steep) / select(width, y, is_steep), 0.0, is_level);
    let quarters = select(select(Gen::ZERO, 0.5, is_level & y.cmp_gt(0.0)), 1.0, is_steep);
    let quarters = select(quarters, -quarters + 2.0, x.as_signed().cmp_lt(0));
    (quarters, flip_sign(arctangent_up_to_one(slope), x.as_unsigned()))
}

#[overload(types(f32, f64), any_width)]
fn arctangent_up_to_one(x: Gen) -> Gen {
    let square = x * x;
    fma(x * square, ATAN.paired(square), x)
}
