//! Quotients, multiply-adds and medians.

use crate::builtins::common::{max, min};
use crate::builtins::math;
use crate::builtins::relational::{isnan, select};
use crate::overload;

/// `a / b`, correctly rounded.
#[must_use]
#[overload(types(floats), trait = Divide, any_width)]
pub fn div(a: Gen, b: Gen) -> Gen {
    a / b
}

/// `1 / x`, correctly rounded.
///
/// ```
/// use gentype::intrinsics::{div, rcp};
///
/// assert_eq!(rcp(3.0f32), div(1.0f32, 3.0));
/// assert_eq!(rcp(-0.0f64), f64::NEG_INFINITY);
/// ```
#[must_use]
#[overload(types(floats), any_width)]
pub fn rcp(x: Gen) -> Gen {
    Gen::ONE / x
}

/// `a * b + c`: modulo `2^32` for `u32`, and [OpenCL's `mad`](math::mad) for floats.
///
/// ```
/// use gentype::intrinsics::mad;
///
/// assert_eq!(mad(u32::MAX, 2, 5), 3);
/// assert_eq!(mad(1.5f32, 2.0, 5.0), 8.0);
/// ```
#[must_use]
#[overload(types(floats, u32), any_width)]
pub fn mad(a: Gen, b: Gen, c: Gen) -> Gen {
    match Gen {
        floats => math::mad(a, b, c),
        u32 => a * b + c,
    }
}

/// The median of three values, with `-0.0` below `0.0`. With a NaN, it is the least of the others.
///
/// This is how the hardware clamps floats. Unlike [`clamp`](super::clamp), it takes the bounds in
/// either order.
///
/// ```
/// use gentype::intrinsics::med3;
///
/// assert_eq!(med3(5.0f32, 9.0, 1.0), 5.0);
/// assert_eq!(med3(5.0f32, 0.0, f32::NAN), 0.0);
/// ```
#[must_use]
#[overload(types(floats), any_width)]
pub fn med3(a: Gen, b: Gen, c: Gen) -> Gen {
    let (low, high) = (min(a, b), max(a, b));
    select(max(low, min(high, c)), min(low, c), isnan(a) | isnan(b) | isnan(c))
}
