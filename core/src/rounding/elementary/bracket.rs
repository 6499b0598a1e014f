//! What is known of one exact result: enough to round it in any mode.

use crate::soft::directed::step_double;
use crate::soft::wide::Wide;
use crate::types::mode::Mode;

/// The nearest double, and on which side of the exact result it is.
#[derive(Clone, Copy)]
pub struct Bracket {
    nearest: f64,
    is_too_low: bool,
    is_too_high: bool,
}

impl Bracket {
    /// An argument outside the function's domain.
    pub const INVALID: Self = Self::exactly(f64::NAN);

    #[inline]
    pub const fn exactly(value: f64) -> Self {
        Self::beside(value, 0.0)
    }

    /// A result that is off `nearest` in the direction of the sign of `offset`, or not at all if that is zero.
    #[inline]
    pub const fn beside(nearest: f64, offset: f64) -> Self {
        Self { nearest, is_too_low: offset > 0.0, is_too_high: offset < 0.0 }
    }

    /// The result of a function that approaches `limit` from the side of zero, and reaches it where `x` is infinite.
    #[inline]
    pub const fn short_of(limit: f64, x: f64) -> Self {
        Self::beside(limit, if x.is_finite() { -limit } else { 0.0 })
    }

    /// Takes digits that are exact, or rounded to odd.
    #[inline]
    pub fn from_wide(value: Wide) -> Self {
        let nearest = value.round(Mode::NearestEven);
        let (below, above) = (value.round(Mode::Downward), value.round(Mode::Upward));
        Self { nearest, is_too_low: nearest < above, is_too_high: nearest > below }
    }

    #[inline]
    pub fn round(self, mode: Mode) -> f64 {
        step_double(self.nearest, self.is_too_low, self.is_too_high, mode)
    }

    /// Rounds to odd, so that a float or a half can be rounded from the result.
    #[inline]
    pub fn to_odd(self) -> f64 {
        let is_inexact = self.is_too_low | self.is_too_high;
        f64::from_bits(self.round(Mode::TowardZero).to_bits() | u64::from(is_inexact))
    }
}
