//! Conversions to and from `bf16`, which is a type to store and not to compute in.
//!
//! It is the upper half of a float: the same range, with 8 significant bits.

use half::slice::HalfFloatSliceExt;

use super::convert::{convert, convert_sat};
use super::math::fabs;
use super::relational::{any, isnan, select};
use crate::soft::odd;
use crate::types::mode::{Mode, Rounding};
use crate::{Gentype, bf16, overload};

/// The bit that makes a NaN quiet. It also keeps one whose payload is all cut off from being infinity.
const QUIET: u32 = 1 << 22;

/// The bits of the `bf16` that each lane rounds to.
#[overload(types(floats), any_width)]
pub fn to_bfloat<R: Rounding>(x: Gen) -> Gen::With<u16> {
    match Gen {
        f32 => {
            let bits = x.as_unsigned();
            let is_negative = (x.as_signed() >> 31).as_unsigned();
            // A carry out of the lower half steps away from zero, and from the largest value to infinity.
            let carry = match R::MODE {
                Mode::NearestEven => ((bits >> 16) & 1) + 0x7FFF,
                Mode::TowardZero => Gen::Unsigned::ZERO,
                Mode::Upward => !is_negative & 0xFFFF,
                Mode::Downward => is_negative & 0xFFFF,
            };
            let upper = select(bits + carry, bits | QUIET, isnan(x)).as_signed() >> 16;
            // Nothing saturates, but this is the narrowing that has an instruction.
            convert_sat::<Gen::With<i16>>(upper).as_unsigned()
        }
        f16 => to_bfloat::<Gen::With<f32>, R>(convert(x)),
        // Rounded to odd, a float rounds again as the double itself would.
        f64 => to_bfloat::<Gen::With<f32>, R>(to_odd_float(x)),
    }
}

/// A float that is the double, or else whichever of its two neighbours has the lowest bit set.
#[overload(types(f64), any_width)]
fn to_odd_float(x: Gen) -> Gen::With<f32> {
    const DROPPED: u64 = (1 << (f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS)) - 1;
    let (bits, size) = (x.as_unsigned(), fabs(x));
    let is_subnormal = size.cmp_lt(f64::from(f32::MIN_POSITIVE)) & size.cmp_gt(0.0);
    if any(is_subnormal | size.cmp_gt(f64::from(f32::MAX))) {
        return Gentype::from_fn(|lane| odd::narrow(x.lane(lane)));
    }
    // The sum carries into the last kept bit unless the dropped ones are all zero.
    convert(Gen::from_unsigned((bits | ((bits & DROPPED) + DROPPED)) & !DROPPED))
}

/// The values of these bits, exactly.
#[overload(types(u16), any_width)]
pub fn from_bfloat(bits: Gen) -> Gen::With<f32> {
    Gen::With::<f32>::from_unsigned(convert::<Gen::With<u32>>(bits) << 16)
}

#[inline(always)]
pub fn bits(values: &[bf16]) -> &[u16] {
    values.reinterpret_cast()
}

#[inline(always)]
pub fn bits_mut(values: &mut [bf16]) -> &mut [u16] {
    values.reinterpret_cast_mut()
}
