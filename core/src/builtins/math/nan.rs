//! Making NaNs.

use crate::types::cast::cast;
use crate::types::lanewise::map;
use crate::types::layout::reinterpret;
use crate::{FloatScalar, Gentype, IntegerScalar, Primitive, With, f16};

/// An unsigned integer of the size of a float.
#[diagnostic::on_unimplemented(
    message = "`nan` does not take lanes of `{Self}`",
    note = "the code's type chooses the float: `u16`, `u32` or `u64`, as in `nan(0u32)`"
)]
pub trait NanCode: IntegerScalar {
    /// That float.
    type Float: FloatScalar;
    /// The bits that every quiet NaN has.
    const QUIET: Self;
}

macro_rules! nan_codes {
    ($($code:ty => $float:ty),*) => {$(
        impl NanCode for $code {
            type Float = $float;
            const QUIET: Self = <$float>::INFINITY.to_bits() | <$float>::MIN_POSITIVE.to_bits() >> 1;
        }
    )*};
}

nan_codes!(u16 => f16, u32 => f32, u64 => f64);

/// A positive quiet NaN whose payload is as many low bits of `code` as fit.
///
/// **Types:** `u16`, `u32` or `u64` at every width, for the float of the same size.
#[inline(always)]
#[must_use]
pub fn nan<V: Gentype<Elem: NanCode>>(code: V) -> With<V, <V::Elem as NanCode>::Float> {
    map(
        code.into_vector(),
        #[inline(always)]
        |code| reinterpret((code | V::Elem::QUIET) & !cast::<_, V::Elem>(V::Elem::TOP_BIT)),
    )
}
