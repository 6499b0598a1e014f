//! Joining two integers into one of twice the size.

use crate::types::cast::cast;
use crate::types::lanewise::zip;
use crate::{Arg, Gentype, IntegerScalar, With};

/// An integer of 8, 16 or 32 bits.
#[diagnostic::on_unimplemented(
    message = "`upsample` does not take lanes of `{Self}`",
    note = "`upsample` takes integers of 8, 16 or 32 bits"
)]
pub trait Upsample: IntegerScalar {
    /// The integer of twice the size, which is signed if this one is.
    type Wide: IntegerScalar;
}

macro_rules! doubled {
    ($($narrow:ty => $wide:ty),*) => {$(
        impl Upsample for $narrow {
            type Wide = $wide;
        }
    )*};
}

doubled!(i8 => i16, u8 => u16, i16 => i32, u16 => u32, i32 => i64, u32 => u64);

/// Lanes of twice the size, with `high` in their upper half and the unsigned `low` in their lower.
///
/// **Types:** integers of 8, 16 or 32 bits, at every width.
#[inline(always)]
#[must_use]
pub fn upsample<V: Gentype<Elem: Upsample>>(
    high: V,
    low: impl Arg<V::Unsigned>,
) -> With<V, <V::Elem as Upsample>::Wide> {
    zip(
        high.into_vector(),
        low.into_arg(),
        #[inline(always)]
        |high, low| cast(cast::<_, u64>(high) << (8 * size_of::<V::Elem>()) | cast::<_, u64>(low)),
    )
}
