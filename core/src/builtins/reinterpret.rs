//! Bit casts between types of the same size: `as_int4`, `as_float` and so on.
//!
//! Lanes keep their order in memory. Three lanes count as four, and the fourth holds no particular
//! value. If the sizes differ, the call does not compile.
//!
//! ```
//! use gentype::prelude::*;
//!
//! assert_eq!(as_uint(1.0f32), 0x3F80_0000);
//! assert_eq!(as_uchar4(u32::from_ne_bytes([1, 2, 3, 4])), UChar4::new(1, 2, 3, 4));
//! ```

use crate::Gentype;
use crate::types::layout;

/// A type with the size of `T`.
#[diagnostic::on_unimplemented(
    message = "cannot reinterpret `{Self}` as `{T}`",
    label = "this must be a scalar or vector of the same size",
    note = "to convert the values instead of keeping the bits, use a `convert_` function"
)]
pub trait SameSize<T>: Gentype + sealed::Sealed<T> {}

#[diagnostic::do_not_recommend]
impl<V: Gentype + sealed::Sealed<T>, T> SameSize<T> for V {}

mod sealed {
    use crate::Gentype;
    use crate::types::layout::{Is, Storage};

    pub trait Sealed<T> {}

    impl<V: Gentype, T: Gentype> Sealed<T> for V where
        <V::Vector as Storage>::SizeMarker: Is<<T::Vector as Storage>::SizeMarker>
    {
    }
}

/// The same bits as a `T`: `reinterpret::<Int4>(x)` is `as_int4(x)`.
#[inline(always)]
#[must_use]
pub fn reinterpret<T: Gentype>(x: impl SameSize<T>) -> T {
    T::from_vector(layout::reinterpret(x.into_vector()))
}

/// OpenCL's names for [`reinterpret`], one for each type.
pub mod named {
    use super::{SameSize, reinterpret};

    macro_rules! casts {
        ($($name:ident -> $target:ty, $doc:literal;)*) => {$(
            #[doc = concat!("The same bits as ", $doc, ".")]
            #[inline(always)]
            #[must_use]
            pub fn $name(x: impl SameSize<$target>) -> $target {
                reinterpret(x)
            }
        )*};
    }

    crate::for_each_type!(types(all); casts!([<as_ $name>] -> Gen, "`$type`";););

    casts! {
        as_size_t -> usize, "`usize`";
        as_uintptr_t -> usize, "`usize`";
        as_ptrdiff_t -> isize, "`isize`";
        as_intptr_t -> isize, "`isize`";
    }
}
