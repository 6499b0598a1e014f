//! Functions that change only the sign bit, on NaNs too.

use crate::arch::{SIGN_INSTRUCTIONS_SPOIL_NANS, sign_bit};
use crate::overload;

/// The magnitude. Every bit but the sign is kept.
#[must_use]
#[overload(types(floats), any_width)]
pub fn fabs(x: Gen) -> Gen {
    if const { SIGN_INSTRUCTIONS_SPOIL_NANS } {
        return Gen::from_unsigned(x.as_unsigned() & !sign_bit::<Gen>());
    }
    match Gen {
        (f32, 1) | (f64, 1) => x.abs(),
        _ => Gen::from_signed(x.as_signed() & Gen::Signed::MAX),
    }
}

/// `x` with the sign of `sign`. Every other bit is kept.
#[must_use]
#[overload(types(floats), any_width)]
pub fn copysign(x: Gen, sign: Gen) -> Gen {
    let bit = sign_bit::<Gen>();
    Gen::from_unsigned(x.as_unsigned() & !bit | sign.as_unsigned() & bit)
}
