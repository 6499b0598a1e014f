//! Functions that change only the sign bit, on NaNs too.

use crate::arch::instructions::And;
use crate::arch::{SIGN_INSTRUCTIONS_SPOIL_NANS, sign_bit, simd};
use crate::overload;

/// The magnitude. Every bit but the sign is kept.
#[must_use]
#[overload(types(floats), any_width)]
pub fn fabs(x: Gen) -> Gen {
    if const { SIGN_INSTRUCTIONS_SPOIL_NANS } {
        return Gen::from_unsigned(x.as_unsigned() & !sign_bit::<Gen>());
    }
    match Gen {
        f16 => Gen::from_signed(x.as_signed() & Gen::Signed::MAX),
        _ => {
            simd(And, [x, Gen::splat(Gen::Elem::from_signed(Gen::Elem::Signed::MAX))], |x, _, _| {
                x.abs()
            })
        }
    }
}

/// `x` with the sign of `sign`. Every other bit is kept.
#[must_use]
#[overload(types(floats), any_width)]
pub fn copysign(x: Gen, sign: Gen) -> Gen {
    let bit = sign_bit::<Gen>();
    Gen::from_unsigned(x.as_unsigned() & !bit | sign.as_unsigned() & bit)
}
