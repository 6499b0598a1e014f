//! Functions of how two floats are ordered.

use super::{copysign, fabs};
use crate::builtins::common::{max, min};
use crate::builtins::relational::{isunordered, select};
use crate::overload;

/// The lesser value, with `-0.0` below `0.0`. If one is a NaN, it is the other.
#[must_use]
#[overload(types(floats), any_width)]
pub fn fmin(x: Gen, y: Gen) -> Gen {
    min(x, y)
}

/// The greater value, with `-0.0` below `0.0`. If one is a NaN, it is the other.
#[must_use]
#[overload(types(floats), any_width)]
pub fn fmax(x: Gen, y: Gen) -> Gen {
    max(x, y)
}

/// The value of lesser magnitude. If neither is that, it is `fmin(x, y)`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn minmag(x: Gen, y: Gen) -> Gen {
    select(select(min(x, y), x, fabs(x).cmp_lt(fabs(y))), y, fabs(y).cmp_lt(fabs(x)))
}

/// The value of greater magnitude. If neither is that, it is `fmax(x, y)`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn maxmag(x: Gen, y: Gen) -> Gen {
    select(select(max(x, y), x, fabs(x).cmp_gt(fabs(y))), y, fabs(y).cmp_gt(fabs(x)))
}

/// `x - y` where `x` is greater, and `0.0` where it is not. A NaN gives a NaN.
#[must_use]
#[overload(types(floats), any_width)]
pub fn fdim(x: Gen, y: Gen) -> Gen {
    select(x - y, Gen::ZERO, x.cmp_le(y))
}

/// The neighbour of `x` on the side of `toward`, or `toward` if they are equal. A NaN gives a NaN.
#[must_use]
#[overload(types(floats), any_width)]
pub fn nextafter(x: Gen, toward: Gen) -> Gen {
    // A zero leaves from the side that it is going to.
    let start = select(x, copysign(Gen::ZERO, toward), x.cmp_eq(Gen::ZERO)).as_signed();
    let outward = x.cmp_lt(toward) ^ start.cmp_lt(0);
    let next = Gen::from_signed(start + select(!Gen::Signed::ZERO, 1, outward));
    select(select(next, toward, x.cmp_eq(toward)), x + toward, isunordered(x, toward))
}
