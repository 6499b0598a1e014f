//! Doubles as integers, for exact results where there is no wider float.

use crate::types::mode::Mode;

/// `digits * 2^exponent`, with a sign.
#[derive(Clone, Copy)]
pub struct Wide {
    pub negative: bool,
    pub digits: u128,
    pub exponent: i32,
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
    pub fn times(self, other: Self) -> Self {
        const SPARE: i32 = 20;
        Self {
            negative: self.negative != other.negative,
            digits: (self.digits * other.digits) << SPARE,
            exponent: self.exponent + other.exponent - SPARE,
        }
    }

    /// The sum of two products. Digits are lost only when the terms are too far apart to cancel,
    /// and then rounding to odd keeps what matters of them.
    pub fn plus(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        let signed = |term: Self| {
            let digits = shift_to_odd(term.digits, (exponent - term.exponent) as u32) as i128;
            if term.negative { -digits } else { digits }
        };
        let sum = signed(self) + signed(other);
        Self { negative: sum < 0, digits: sum.unsigned_abs(), exponent }
    }

    /// The square root of a positive double, rounded to odd in 63 digits.
    pub fn sqrt(self) -> Self {
        let spare = 72 + (self.exponent & 1);
        let radicand = self.digits << spare;
        let root = radicand.isqrt();
        let digits = root | u128::from(root * root != radicand);
        Self { negative: false, digits, exponent: (self.exponent - spare) / 2 }
    }

    /// Rounds to a double. Zero digits stand for terms that have cancelled.
    pub fn round(self, mode: Mode) -> f64 {
        if self.digits == 0 {
            return if mode == Mode::Downward { -0.0 } else { 0.0 };
        }
        let shift = self.digits.leading_zeros();
        let (digits, exponent) = (self.digits << shift, self.exponent - shift as i32);
        let last_place = (exponent + 127 - FRACTION_BITS as i32).max(LOWEST_EXPONENT);
        // Two more digits than the result has: the half, and whether anything lies below it.
        let guarded = shift_to_odd(digits, (last_place - 2 - exponent) as u32) as u64;
        let (increment, largest) = match (mode, self.negative) {
            (Mode::NearestEven, _) => (1 + ((guarded >> 2) & 1), f64::INFINITY),
            (Mode::Upward, false) | (Mode::Downward, true) => (3, f64::INFINITY),
            _ => (0, f64::MAX),
        };
        // A leading one, or a carry out of the digits, adds itself to the exponent field.
        let field = ((last_place - LOWEST_EXPONENT) as u64).min(0x7FF) << FRACTION_BITS;
        let magnitude =
            f64::from_bits((field + ((guarded + increment) >> 2)).min(largest.to_bits()));
        if self.negative { -magnitude } else { magnitude }
    }
}

fn shift_to_odd(digits: u128, count: u32) -> u128 {
    let kept = digits.unbounded_shr(count);
    kept | u128::from(kept.unbounded_shl(count) != digits)
}
