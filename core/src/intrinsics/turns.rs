//! The sine and cosine of an angle in turns, which can be reduced exactly.

use crate::builtins::math::{rint, sine_ahead};
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// `sin(2πx)`, within 1 ulp for every finite `x`. An infinity gives a NaN.
///
/// Quarter turns are exact. `-0.0` gives `-0.0`, and every other zero result is `0.0`.
///
/// ```
/// use gentype::intrinsics::sin_turns;
/// use gentype::prelude::*;
///
/// assert_eq!(sin_turns(Float3::new(0.25, 0.5, 1000.75)), Float3::new(1.0, 0.0, -1.0));
/// ```
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn sin_turns(x: Gen) -> Gen {
    select(sine_ahead((x - rint(x)) * 4.0, 0), x, x.cmp_eq(0.0))
}

/// `cos(2πx)`, within 1 ulp for every finite `x`. An infinity gives a NaN.
///
/// Quarter turns are exact, and every zero result is `0.0`.
///
/// ```
/// use gentype::intrinsics::cos_turns;
///
/// assert_eq!([0.25, 0.5, f64::MAX].map(cos_turns), [0.0, -1.0, 1.0]);
/// ```
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn cos_turns(x: Gen) -> Gen {
    sine_ahead((x - rint(x)) * 4.0, 1)
}
