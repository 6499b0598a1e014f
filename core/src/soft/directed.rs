//! Narrowing conversions in any mode: round to nearest, see which side that fell on, and step.

use super::half::{from_float, to_float};
use super::odd;
use crate::types::mode::Mode;
use crate::{f16, for_each_type};

for_each_type! {
    types(floats), widths(scalar);

    /// The result in `mode`, given the nearest one and how it compares with the exact value.
    #[inline(always)]
    pub fn [<step_ $name>](nearest: Gen, too_low: bool, too_high: bool, mode: Mode) -> Gen {
        let negative = nearest.is_sign_negative();
        let (grow, shrink) = match mode {
            Mode::NearestEven => (false, false),
            Mode::TowardZero => (false, too_low & negative | too_high & !negative),
            Mode::Upward => (too_low & !negative, too_low & negative),
            Mode::Downward => (too_high & negative, too_high & !negative),
        };
        Gen::from_bits(nearest.to_bits() + Gen::Unsigned::from(grow) - Gen::Unsigned::from(shrink))
    }
}

#[inline(always)]
pub fn float_to_half(value: f32, mode: Mode) -> f16 {
    let nearest = from_float(value);
    let kept = to_float(nearest);
    step_half(nearest, kept < value, kept > value, mode)
}

#[inline(always)]
pub fn double_to_float(value: f64, mode: Mode) -> f32 {
    let nearest = value as f32;
    let kept = f64::from(nearest);
    step_float(nearest, kept < value, kept > value, mode)
}

/// `a + b` in a mode other than to nearest, for which the start need only be a neighbour.
#[inline(always)]
pub fn sum_to_float(a: f64, b: f64, mode: Mode) -> f32 {
    let sum = odd::signed_sum_double(a, b, mode);
    let b_part = sum - a;
    let error = (a - (sum - b_part)) + (b - b_part);
    let neighbour = sum as f32;
    let excess = f64::from(neighbour) - sum;
    step_float(neighbour, excess < error, excess > error, mode)
}

/// `high + low`, where `high` is zero or the larger in magnitude.
#[inline(always)]
pub fn join_to_double(high: f64, low: f64, mode: Mode) -> f64 {
    let nearest = high + low;
    let kept = nearest - high;
    step_double(nearest, kept < low, kept > low, mode)
}
