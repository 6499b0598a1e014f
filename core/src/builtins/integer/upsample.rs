//! Joining two integers into one of twice the size.

use crate::types::cast::cast;
use crate::types::lanewise::zip;
use crate::{Arg, Gentype, Primitive, With};

/// The types that [`upsample()`] takes, as a bound for generic code.
#[diagnostic::on_unimplemented(
    message = "`upsample` does not take `{Self}`",
    label = "no overload matches",
    note = "`upsample` takes integers of 8, 16 or 32 bits"
)]
pub trait Upsample: Gentype {
    /// The type of this width whose lanes have twice the size, and are signed if these are.
    type Wide: Primitive;
}

#[diagnostic::do_not_recommend]
impl<V: Gentype<Elem: lanes::Narrow>> Upsample for V {
    type Wide = With<V, <V::Elem as lanes::Narrow>::Wide>;
}

mod lanes {
    use crate::IntegerScalar;

    pub trait Narrow {
        type Wide: IntegerScalar;
    }

    macro_rules! doubled {
        ($($narrow:ty => $wide:ty),*) => {$(
            impl Narrow for $narrow {
                type Wide = $wide;
            }
        )*};
    }

    doubled!(i8 => i16, u8 => u16, i16 => i32, u16 => u32, i32 => i64, u32 => u64);
}

/// Lanes of twice the size, with `high` in their upper half and the unsigned `low` in their lower.
///
/// **Types:** integers of 8, 16 or 32 bits, at every width.
#[inline(always)]
#[must_use]
pub fn upsample<V: Upsample<Wide = W>, W: Primitive>(high: V, low: impl Arg<V::Unsigned>) -> W {
    zip(
        high.into_vector(),
        low.into_arg(),
        #[inline(always)]
        |high, low| cast(cast::<_, u64>(high) << (8 * size_of::<V::Elem>()) | cast::<_, u64>(low)),
    )
}
