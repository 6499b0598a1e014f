//! Roots that no instruction gives.

use super::logarithm::split;
use super::numbers::CBRT;
use crate::builtins::math::format::{Format, flip_sign, power_of_two};
use crate::builtins::math::{fabs, fma, sqrt};
use crate::builtins::relational::{isinf, isnan, select};
use crate::{dispatch, overload};

/// `1 / sqrt(x)`, within 1 ulp. A zero gives the infinity of its sign.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn rsqrt(x: Gen) -> Gen {
    // Two roundings can cost 1.5 ulp, so one Newton step follows, on `1 - x * rough^2`.
    let rough = Gen::ONE / sqrt(x);
    let root = x * rough;
    let shortfall = fma(fma(-x, rough, root), rough, fma(-root, rough, 1.0));
    // A zero or an infinity spoils the step, and needs none.
    select(fma(rough * 0.5, shortfall, rough), rough, isnan(shortfall))
}

/// The cube root, with the sign of `x`. It is exact for a cube.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn cbrt(x: Gen) -> Gen {
    const ROOT_OF_TWO: f64 = 1.259_921_049_894_873;
    let magnitude = fabs(x);
    let (m, e) = split(magnitude);
    let biased = fma(e, 1.0 / 3.0, Gen::Elem::BIASING_ROUNDER);
    let left_over = fma(biased - Gen::Elem::BIASING_ROUNDER, -3.0, e);
    // That is -1, 0 or 1, so a parabola gives any base to its power.
    let raise = |base: f64| {
        let (odd, even) = ((base - 1.0 / base) / 2.0, (base + 1.0 / base) / 2.0 - 1.0);
        fma(left_over, fma(left_over, Gen::literal(even), Gen::literal(odd)), 1.0)
    };
    let (cube, rough) = (m * raise(2.0), CBRT.nested(m - 1.0) * raise(ROOT_OF_TWO));
    // One step of Halley's method triples the digits.
    let square = rough * rough;
    let shortfall = fma(fma(-rough, rough, square), rough, fma(-square, rough, cube));
    let root = fma(rough, shortfall / fma(shortfall, -2.0, cube * 3.0), rough);
    // Doubling makes a NaN quiet, keeps a zero or an infinity, and enlarges all else.
    let doubled = magnitude + magnitude;
    let root = select(doubled, root * power_of_two(biased), magnitude.cmp_lt(doubled));
    flip_sign(root, x.as_unsigned())
}

/// `sqrt(x² + y²)`, though the squares overflow or underflow. An infinity wins over a NaN.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn hypot(x: Gen, y: Gen) -> Gen {
    /// Squares are safe up to this power of two and down to its reciprocal.
    const SAFE: Gen::Elem = match Gen {
        f32 => f32::from_bits((127 + 50) << 23),
        f64 => f64::from_bits((1023 + 400) << 52),
    };
    let (x, y) = (fabs(x), fabs(y));
    let (long, short) = (select(y, x, x.cmp_gt(y)), select(x, y, x.cmp_gt(y)));
    let by_size = |small: Gen::Elem| {
        let unless_large = select(Gen::ONE, small, long.cmp_lt(1.0 / SAFE));
        select(unless_large, 1.0 / small, long.cmp_gt(SAFE))
    };
    let (a, b) = (long * by_size(SAFE * SAFE), short * by_size(SAFE * SAFE));
    let length = sqrt(fma(a, a, b * b)) * by_size(1.0 / (SAFE * SAFE));
    select(length, Gen::Elem::INFINITY, isinf(x) | isinf(y))
}
