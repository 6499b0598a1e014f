//! The gamma function and the complementary error function, one lane at a time, as doubles.

use crate::types::cast::cast;
use crate::{FloatScalar, wrap};

/// `1 - erf(x)`, which keeps its accuracy where that is tiny.
#[must_use]
#[wrap(floats = erfc_lane)]
pub fn erfc(x: Gen) -> Gen;

/// The gamma function, which is `(x - 1)!` at positive whole numbers.
///
/// A zero gives the infinity of its sign. A negative whole number or infinity gives a NaN.
#[must_use]
#[wrap(floats = tgamma_lane)]
pub fn tgamma(x: Gen) -> Gen;

/// The natural logarithm of the magnitude of the gamma function.
///
/// It is infinite at zero and at negative whole numbers. Near its zeros below -2, its error is small
/// only in absolute terms.
#[must_use]
#[wrap(floats = lgamma_lane)]
pub fn lgamma(x: Gen) -> Gen;

/// [`lgamma()`], and the sign of the gamma function: 0 at zero and at negative whole numbers, and
/// otherwise 1 or -1.
#[must_use]
#[wrap(floats = lgamma_r_lane)]
pub fn lgamma_r(x: Gen) -> (Gen, Gen::With<i32>);

#[inline]
fn erfc_lane<T: FloatScalar>(x: T) -> T {
    cast(libm::erfc(cast(x)))
}

#[inline]
fn tgamma_lane<T: FloatScalar>(x: T) -> T {
    cast(libm::tgamma(cast(x)))
}

#[inline]
fn lgamma_lane<T: FloatScalar>(x: T) -> T {
    cast(libm::lgamma(cast(x)))
}

#[inline]
fn lgamma_r_lane<T: FloatScalar>(x: T) -> (T, i32) {
    let x: f64 = cast(x);
    let (logarithm, sign) = libm::lgamma_r(x);
    let at_pole = x <= 0.0 && x.is_finite() && logarithm == f64::INFINITY;
    (cast(logarithm), if at_pole { 0 } else { sign })
}
