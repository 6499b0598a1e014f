//! The reciprocal of the square root.

use crate::builtins::convert::convert;
use crate::builtins::math::{fma, sqrt};
use crate::builtins::relational::{isnan, select};
use crate::{dispatch, overload};

/// `1 / sqrt(x)`, within 1 ulp. A zero gives the infinity of its sign.
///
/// ```
/// use gentype::prelude::*;
///
/// assert_eq!(rsqrt(Float2::new(16.0, -0.0)), Float2::new(0.25, f32::NEG_INFINITY));
/// ```
#[must_use]
#[overload(types(floats), any_width)]
#[dispatch]
pub fn rsqrt(x: Gen) -> Gen {
    match Gen {
        f16 => convert(Gen::With::<f32>::ONE / sqrt(convert::<Gen::With<f32>>(x))),
        _ => {
            // Two roundings can cost 1.5 ulp, so one Newton step follows, on `1 - x * rough^2`.
            let rough = Gen::ONE / sqrt(x);
            let root = x * rough;
            let shortfall = fma(fma(-x, rough, root), rough, fma(-root, rough, 1.0));
            // A zero or an infinity spoils the step, and needs none.
            select(fma(rough * 0.5, shortfall, rough), rough, isnan(shortfall))
        }
    }
}
