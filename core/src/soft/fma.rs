//! `a * b + c` with one rounding, for processors without the instruction.

use super::half::{from_float, to_float};
use super::odd;
use crate::f16;

/// The product of two halves is exact in a float.
#[inline(always)]
pub fn half(a: f16, b: f16, c: f16) -> f16 {
    from_float(odd::add_float(to_float(a) * to_float(b), to_float(c)))
}

/// The product of two floats is exact in a double.
#[inline(always)]
pub fn float(a: f32, b: f32, c: f32) -> f32 {
    odd::add_double(f64::from(a) * f64::from(b), f64::from(c)) as f32
}

/// There is no wider type, so this works on integers.
pub fn double(a: f64, b: f64, c: f64) -> f64 {
    if !a.is_finite() || !b.is_finite() || a == 0.0 || b == 0.0 {
        return a * b + c;
    }
    if !c.is_finite() {
        // The product is finite, even if rounding it would overflow.
        return c + c;
    }
    let product = Wide::from(a).times(Wide::from(b));
    let sum = if c == 0.0 { product } else { product.plus(Wide::from(c).times(Wide::from(1.0))) };
    sum.round()
}

/// `digits * 2^exponent`, with a sign.
#[derive(Clone, Copy)]
struct Wide {
    negative: bool,
    digits: u128,
    exponent: i32,
}

const FRACTION_BITS: u32 = 52;
/// The exponent of the smallest subnormal.
const LOWEST_EXPONENT: i32 = -1074;

/// Takes a finite number other than zero, and gives it exactly 53 digits.
impl From<f64> for Wide {
    fn from(value: f64) -> Self {
        let bits = value.abs().to_bits();
        let above_lowest = (bits >> FRACTION_BITS).saturating_sub(1);
        let digits = bits - (above_lowest << FRACTION_BITS);
        let shift = digits.leading_zeros() - (63 - FRACTION_BITS);
        Self {
            negative: value < 0.0,
            digits: u128::from(digits << shift),
            exponent: LOWEST_EXPONENT + above_lowest as i32 - shift as i32,
        }
    }
}

impl Wide {
    /// The exact product, in 125 or 126 digits that end in zeros.
    fn times(self, other: Self) -> Self {
        const SPARE: i32 = 20;
        Self {
            negative: self.negative != other.negative,
            digits: (self.digits * other.digits) << SPARE,
            exponent: self.exponent + other.exponent - SPARE,
        }
    }

    /// The sum of two products. Digits are lost only when the terms are too far apart to cancel,
    /// and then rounding to odd keeps what matters of them.
    fn plus(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        let signed = |term: Self| {
            let digits = shift_to_odd(term.digits, (exponent - term.exponent) as u32) as i128;
            if term.negative { -digits } else { digits }
        };
        let sum = signed(self) + signed(other);
        Self { negative: sum < 0, digits: sum.unsigned_abs(), exponent }
    }

    /// The nearest double, ties to even.
    fn round(self) -> f64 {
        if self.digits == 0 {
            return 0.0;
        }
        let shift = self.digits.leading_zeros();
        let (digits, exponent) = (self.digits << shift, self.exponent - shift as i32);
        let last_place = (exponent + 127 - FRACTION_BITS as i32).max(LOWEST_EXPONENT);
        // Two more digits than the result has: the half, and whether anything lies below it.
        let guarded = shift_to_odd(digits, (last_place - 2 - exponent) as u32) as u64;
        let rounded = (guarded + 1 + ((guarded >> 2) & 1)) >> 2;
        // A leading one, or a carry out of the digits, adds itself to the exponent field.
        let field = ((last_place - LOWEST_EXPONENT) as u64).min(0x7FF) << FRACTION_BITS;
        let magnitude = f64::from_bits((field + rounded).min(f64::INFINITY.to_bits()));
        if self.negative { -magnitude } else { magnitude }
    }
}

fn shift_to_odd(digits: u128, count: u32) -> u128 {
    let kept = digits.unbounded_shr(count);
    kept | u128::from(kept.unbounded_shl(count) != digits)
}
