//! Working on the bits of floats and doubles.

use crate::types::extremes::{greater, lesser};
use crate::{for_each_type, overload};

pub trait Format: Sized {
    const FRACTION_BITS: u32;
    /// What the exponent field of one holds.
    const BIAS: Self;
    /// The float whose last place is worth one, so that its low bits can hold a whole number.
    const WHOLE: Self;
    /// Adding this rounds a value of either sign to a whole number, and leaves it in the low bits.
    const ROUNDER: Self;
    /// A [`ROUNDER`](Self::ROUNDER) that leaves the number as an exponent field.
    const BIASING_ROUNDER: Self;
    /// A power of two with an exponent beyond this is zero or infinity.
    const REACH: Self;
}

for_each_type! {
    types(f32, f64), widths(scalar);

    impl Format for Gen {
        const FRACTION_BITS: u32 = Self::MANTISSA_DIGITS - 1;
        const BIAS: Self = (Self::MAX_EXP - 1) as Self;
        const WHOLE: Self = 1.0 / Self::EPSILON;
        const ROUNDER: Self = 1.5 * Self::WHOLE;
        const BIASING_ROUNDER: Self = Self::ROUNDER + Self::BIAS;
        const REACH: Self = (Self::MAX_EXP + Self::MANTISSA_DIGITS as i32) as Self;
    }
}

/// The power of two whose exponent field is in the low bits of `biased`.
#[overload(types(f32, f64), any_width)]
pub fn power_of_two(biased: Gen) -> Gen {
    Gen::from_unsigned(biased.as_unsigned() << Gen::Elem::FRACTION_BITS)
}

/// Negates the lanes where the top bit of `signs` is set.
#[overload(types(f32, f64), any_width)]
pub fn flip_sign(x: Gen, signs: Gen::Unsigned) -> Gen {
    Gen::from_unsigned(x.as_unsigned() ^ signs & Gen::Elem::TOP_BIT)
}

/// Unlike `min`, this keeps a NaN, and is one instruction.
#[overload(types(f32, f64), any_width)]
pub fn at_most(x: Gen, limit: Gen) -> Gen {
    lesser(limit, x)
}

/// Unlike `max`, this keeps a NaN, and is one instruction.
#[overload(types(f32, f64), any_width)]
pub fn at_least(x: Gen, limit: Gen) -> Gen {
    greater(limit, x)
}
