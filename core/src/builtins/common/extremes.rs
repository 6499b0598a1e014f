//! The lesser and the greater value.

use crate::overload;
use crate::types::extremes::{maximum, minimum};

/// The lesser value in each lane. If one is a NaN, it is the other.
#[must_use]
#[overload(types(all), any_width)]
pub fn min(x: Gen, y: Gen) -> Gen {
    minimum(x, y)
}

/// The greater value in each lane. If one is a NaN, it is the other.
#[must_use]
#[overload(types(all), any_width)]
pub fn max(x: Gen, y: Gen) -> Gen {
    maximum(x, y)
}

/// `min(max(x, low), high)`. So a NaN gives `low`, and crossed bounds give `high`.
#[must_use]
#[overload(types(all), any_width)]
pub fn clamp(x: Gen, low: Gen, high: Gen) -> Gen {
    min(max(x, low), high)
}
