//! Splitting a float at its point.

use super::{copysign, floor, trunc};
use crate::builtins::relational::{isinf, select};
use crate::overload;

/// `(x - floor(x), floor(x))`, with the fraction kept below one.
///
/// The fraction of a zero or an infinity is a zero of its sign.
#[must_use]
#[overload(types(floats), any_width)]
pub fn fract(x: Gen) -> (Gen, Gen) {
    let below_one = Gen::from_unsigned(Gen::ONE.as_unsigned() - 1);
    let whole = floor(x);
    let rest = x - whole;
    let fraction = select(rest, below_one, rest.cmp_gt(below_one));
    let zero_or_infinite = x.cmp_eq(x + x);
    (select(fraction, copysign(Gen::ZERO, x), zero_or_infinite), whole)
}

/// `(x - trunc(x), trunc(x))`, both with the sign of `x`. The fraction of an infinity is a zero.
#[must_use]
#[overload(types(floats), any_width)]
pub fn modf(x: Gen) -> (Gen, Gen) {
    let whole = trunc(x);
    (copysign(select(x - whole, Gen::ZERO, isinf(x)), x), whole)
}
