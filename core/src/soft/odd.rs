//! Rounding to odd: an inexact result gets its lowest bit set.
//!
//! Such a result rounds to a type that is at least two bits narrower just as the exact value would,
//! in any mode. It is how a wider type serves as a step without rounding twice.

use crate::types::mode::Mode;

crate::for_each_type! {
    types(f32, f64), widths(scalar);

    /// `a + b` to nearest, except that terms which cancel give the zero that `mode` calls for.
    #[inline(always)]
    pub fn [<signed_sum_ $name>](a: Gen, b: Gen, mode: Mode) -> Gen {
        if mode == Mode::Downward { -(-a - b) } else { a + b }
    }

    /// That sum, rounded to odd. It must not overflow.
    #[inline(always)]
    pub fn [<add_ $name>](a: Gen, b: Gen, mode: Mode) -> Gen {
        let sum = [<signed_sum_ $name>](a, b, mode);
        // Taking the larger operand back out is exact; the other test cannot be wrongly true.
        let too_low = (sum - a < b) | (sum - b < a);
        let too_high = (sum - a > b) | (sum - b > a);
        let too_large = if sum < 0.0 { too_low } else { too_high };
        let truncated = sum.to_bits() - Gen::Unsigned::from(too_large);
        Gen::from_bits(truncated | Gen::Unsigned::from(too_low | too_high))
    }
}

/// A double as a float, rounded to odd.
#[inline(always)]
pub fn narrow(value: f64) -> f32 {
    let nearest = value as f32;
    let (kept, wanted) = (f64::from(nearest).abs(), value.abs());
    let truncated = nearest.to_bits() - u32::from(kept > wanted);
    f32::from_bits(truncated | u32::from((kept > wanted) | (kept < wanted)))
}

/// As [`narrow`] and faster, but beyond the normal floats it may give zero or infinity.
#[inline(always)]
pub fn narrow_normal(value: f64) -> f32 {
    const DROPPED: u64 = (1 << (f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS)) - 1;
    // The sum carries into the last kept bit unless the dropped ones are all zero.
    let bits = value.to_bits();
    f64::from_bits((bits | ((bits & DROPPED) + DROPPED)) & !DROPPED) as f32
}
