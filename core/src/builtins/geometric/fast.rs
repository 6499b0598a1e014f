//! Lengths of floats whose squares are known to stay in range.

use super::lengths::plain_length;
use crate::overload;

/// The root of the least normal float.
pub(crate) const LEAST_FAST_LENGTH: f32 = 1.0 / (1u64 << 63) as f32;

/// [`length`](super::length()) for lanes whose squares neither overflow nor underflow.
///
/// It is within 8192 ulp, and **its bits may differ between processors**.
#[must_use]
#[overload(types(f32), any_width)]
pub fn fast_length(p: Gen) -> Gen::Elem {
    plain_length(p)
}

/// `fast_length(a - b)`, so **its bits may differ between processors**.
#[must_use]
#[overload(types(f32), any_width)]
pub fn fast_distance(a: Gen, b: Gen) -> Gen::Elem {
    fast_length(a - b)
}

/// [`normalize`](super::normalize()) for lanes whose squares do not overflow. If their sum is zero
/// or subnormal, `p` is returned as it is.
///
/// It is within 8192 ulp, and **its bits may differ between processors**.
#[must_use]
#[overload(types(f32), any_width)]
pub fn fast_normalize(p: Gen) -> Gen {
    let length = fast_length(p);
    p / if length < LEAST_FAST_LENGTH { 1.0 } else { length }
}
