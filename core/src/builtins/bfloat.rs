//! Conversions to and from `bf16`, which is a type to store and not to compute in.
//!
//! It is the upper half of a float: the same range, with 8 significant bits.

use half::slice::HalfFloatSliceExt;

use super::convert::{convert, convert_sat};
use super::math::{copysign, fabs};
use super::relational::{isnan, select};
use crate::types::mode::{Mode, Rounding};
use crate::{bf16, overload};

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
        f64 => {
            let nearest: Gen::With<f32> = convert(x);
            let (kept, wanted) = (fabs(convert::<Gen>(nearest)), fabs(x));
            // It is 1 if the float is too small, -1 if too large, and else zero. A mask would be slower to narrow.
            let side =
                select(copysign(Gen::ONE, wanted - kept), 0.0, kept.cmp_eq(wanted) | isnan(x));
            let side = convert::<Gen::With<f32>>(side).as_unsigned();
            let odd = (nearest.as_unsigned() - (side >> 31)) | (side >> 29) & 1;
            to_bfloat::<_, R>(Gen::With::<f32>::from_unsigned(odd))
        }
    }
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
