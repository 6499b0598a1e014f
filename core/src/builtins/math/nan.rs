//! Making NaNs.

use crate::types::lanewise::map;
use crate::{FloatScalar, Gentype, IntegerScalar, With, f16};

/// The types that [`nan()`] takes, as a bound for generic code.
#[diagnostic::on_unimplemented(
    message = "`nan` does not take `{Self}`",
    label = "no overload matches",
    note = "the code's type chooses the float: `u16`, `u32` or `u64`, as in `nan(0u32)`"
)]
pub trait Nan: Gentype {
    /// The float type of the same size and width.
    type Float;

    #[doc(hidden)]
    fn __call(code: Self) -> Self::Float;
}

#[diagnostic::do_not_recommend]
impl<V: Gentype<Elem: Code>> Nan for V {
    type Float = With<V, <V::Elem as Code>::Float>;

    #[inline(always)]
    fn __call(code: V) -> Self::Float {
        map(code.into_vector(), Code::nan)
    }
}

pub trait Code: IntegerScalar {
    type Float: FloatScalar;

    fn nan(self) -> Self::Float;
}

macro_rules! codes {
    ($($code:ty => $float:ty),*) => {$(
        impl Code for $code {
            type Float = $float;

            #[inline(always)]
            fn nan(self) -> $float {
                const QUIET: $code = <$float>::MIN_POSITIVE.to_bits() >> 1;
                <$float>::from_bits(<$float>::INFINITY.to_bits() | QUIET | self % QUIET)
            }
        }
    )*};
}

codes!(u16 => f16, u32 => f32, u64 => f64);

/// A positive quiet NaN whose payload is as many low bits of `code` as fit.
///
/// **Types:** `u16`, `u32` or `u64` at every width, for the float of the same size.
#[inline(always)]
#[must_use]
pub fn nan<V: Nan<Float = F>, F>(code: V) -> F {
    V::__call(code)
}
