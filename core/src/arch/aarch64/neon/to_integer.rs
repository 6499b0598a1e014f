//! Floats and doubles to integers. The instructions saturate and give 0 for a NaN, as we do.

use core::arch::aarch64::*;

use super::float;
use crate::arch::registers::{assemble, piece};
use crate::types::cast::cast;
use crate::types::lane::Kind;
use crate::types::lanewise::map;
use crate::types::mode::{Mode, Rounding};
use crate::{Primitive, Scalar, With};

/// Converts to integers of the size of a float or a double, and clamps those if `T`'s are smaller.
#[inline(always)]
pub fn convert<R: Rounding, S: Primitive, T: Primitive>(x: S, _: R) -> T {
    macro_rules! through {
        ($float:ty => $integer:ty: $nearest:ident $toward_zero:ident $upward:ident $downward:ident) => {{
            let x: With<S, $float> = map(x, cast);
            let whole: With<S, $integer> = if const { S::LANES == 1 } {
                // `as` is the same instruction, in a form that LLVM can vectorise a loop of.
                let x = match R::MODE {
                    Mode::TowardZero => x,
                    // SAFETY: this module is compiled only for targets with NEON.
                    _ => unsafe { float::whole::<R, _>(x) },
                };
                map(x, |lane| lane as $integer)
            } else {
                assemble(
                    #[inline(always)]
                    // SAFETY: this module is compiled only for targets with NEON.
                    |at| unsafe {
                        match R::MODE {
                            Mode::NearestEven => $nearest(piece(&x, at)),
                            Mode::TowardZero => $toward_zero(piece(&x, at)),
                            Mode::Upward => $upward(piece(&x, at)),
                            Mode::Downward => $downward(piece(&x, at)),
                        }
                    },
                )
            };
            let (lowest, highest): ($integer, $integer) = (cast(T::Elem::MIN), cast(T::Elem::MAX));
            map(
                whole,
                #[inline(always)]
                |lane| cast(lane.max(lowest).min(highest)),
            )
        }};
    }
    if const { S::LANE_BITS == 32 && T::LANE_BITS <= 32 } {
        if const { is_signed::<T::Elem>() } {
            through!(f32 => i32: vcvtnq_s32_f32 vcvtq_s32_f32 vcvtpq_s32_f32 vcvtmq_s32_f32)
        } else {
            through!(f32 => u32: vcvtnq_u32_f32 vcvtq_u32_f32 vcvtpq_u32_f32 vcvtmq_u32_f32)
        }
    } else if const { is_signed::<T::Elem>() } {
        through!(f64 => i64: vcvtnq_s64_f64 vcvtq_s64_f64 vcvtpq_s64_f64 vcvtmq_s64_f64)
    } else {
        through!(f64 => u64: vcvtnq_u64_f64 vcvtq_u64_f64 vcvtpq_u64_f64 vcvtmq_u64_f64)
    }
}

const fn is_signed<T: Scalar>() -> bool {
    matches!(T::LANE_KIND, Kind::Char | Kind::Short | Kind::Int | Kind::Long)
}
