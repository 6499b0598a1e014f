//! What is left after a division. It is exact, so it is the same whichever float type finds it.

use crate::types::cast::cast;
use crate::{FloatScalar, f16, wrap};

/// `x - n * y` exactly, where `n` is `x / y` rounded toward zero. It has the sign of `x`.
///
/// An infinite `x` or a zero `y` gives a NaN.
#[must_use]
#[wrap(f16 = fmod_half, f32 = libm::fmodf, f64 = libm::fmod)]
pub fn fmod(x: Gen, y: Gen) -> Gen;

/// `x - n * y` exactly, where `n` is `x / y` rounded to nearest, ties to even.
///
/// A zero has the sign of `x`. An infinite `x` or a zero `y` gives a NaN.
#[must_use]
#[wrap(floats = remainder_lane)]
pub fn remainder(x: Gen, y: Gen) -> Gen;

/// [`remainder()`], and the low 7 bits of the magnitude of its `n` with the sign of `x / y`.
///
/// Beside a NaN, the integer is 0.
#[must_use]
#[wrap(floats = remquo_lane)]
pub fn remquo(x: Gen, y: Gen) -> (Gen, Gen::With<i32>);

#[inline]
fn fmod_half(x: f16, y: f16) -> f16 {
    cast(libm::fmodf(cast(x), cast(y)))
}

#[inline]
fn remainder_lane<T: FloatScalar>(x: T, y: T) -> T {
    remquo_lane(x, y).0
}

#[inline]
fn remquo_lane<T: FloatScalar>(x: T, y: T) -> (T, i32) {
    const QUOTIENTS: i32 = 1 << 7;
    let (x, y): (f64, f64) = (cast(x), cast(y));
    // This drops only high bits of the quotient, which `remquo` would find one at a time.
    let reduced = libm::fmod(x, y * f64::from(QUOTIENTS));
    let (rest, quotient) = libm::remquo(reduced, y);
    (cast(rest), quotient % QUOTIENTS)
}
