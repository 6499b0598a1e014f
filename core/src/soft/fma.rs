//! `a * b + c` with one rounding, for processors without the instruction.

use super::directed::{float_to_half, sum_to_float};
use super::half::to_float;
use super::odd;
use super::wide::Wide;
use crate::f16;
use crate::types::mode::{Mode, Rounding};

/// The product of two halves is exact in a float.
#[inline(always)]
pub fn half<R: Rounding>(a: f16, b: f16, c: f16) -> f16 {
    float_to_half(odd::add_float(to_float(a) * to_float(b), to_float(c), R::MODE), R::MODE)
}

/// The product of two floats is exact in a double.
#[inline(always)]
pub fn float<R: Rounding>(a: f32, b: f32, c: f32) -> f32 {
    let (product, addend) = (f64::from(a) * f64::from(b), f64::from(c));
    if const { matches!(R::MODE, Mode::NearestEven) } {
        odd::add_double(product, addend, R::MODE) as f32
    } else {
        sum_to_float(product, addend, R::MODE)
    }
}

#[inline(always)]
pub fn double<R: Rounding>(a: f64, b: f64, c: f64) -> f64 {
    double_in(a, b, c, R::MODE)
}

fn double_in(a: f64, b: f64, c: f64, mode: Mode) -> f64 {
    if !a.is_finite() || !b.is_finite() || a == 0.0 || b == 0.0 {
        // The product is a zero, an infinity or a NaN, so nothing is rounded.
        return odd::signed_sum_double(a * b, c, mode);
    }
    if !c.is_finite() {
        // The product is finite, even if rounding it would overflow.
        return c + c;
    }
    let product = Wide::from(a).times(Wide::from(b));
    let sum = if c == 0.0 { product } else { product.plus(Wide::from(c).times(Wide::from(1.0))) };
    sum.round(mode)
}
