//! The types that shared memory can hold.

use crate::kernel::device::layout;
use crate::{Lanes, Scalar, Vector, Width, bf16, overload};

/// A plain value that can live in [`Global`](super::Global) and [`Local`](super::Local) memory.
///
/// The 66 types, `bf16`, `usize`, `isize` and arrays of elements are elements. For a struct of them, use
/// [`#[derive(Element)]`](derive@crate::Element).
///
/// # Safety
///
/// Items that race on a wide element can leave it with parts of each one's value. So the type must
/// have no padding, hold no pointer, and be valid for every bit pattern.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be an element of global or local memory",
    label = "an element must be valid for every bit pattern",
    note = "use numbers, vectors, arrays of them, or a struct of them with `#[derive(Element)]`"
)]
pub unsafe trait Element: Copy + Send + Sync + 'static {
    /// Fails to compile for an instance of a generic struct that has padding.
    #[doc(hidden)]
    const CHECK_LAYOUT: () = ();

    /// A hash of where its parts lie, which a host and a GPU must agree on.
    #[doc(hidden)]
    const __LAYOUT: u64 = layout::<Self>(&[]);

    /// Such an instance is no element of any buffer, but a kernel can take it by value.
    #[doc(hidden)]
    const __HAS_PADDING: bool = false;
}

#[overload(types(all, usize, isize), widths(scalar))]
#[diagnostic::do_not_recommend]
// SAFETY: a number has no padding, and any bits are one.
unsafe impl Element for Gen {}

// SAFETY: as above.
#[diagnostic::do_not_recommend]
unsafe impl Element for bf16 {}

// SAFETY: a vector is nothing but numbers; the fourth of three lanes is initialised too.
#[diagnostic::do_not_recommend]
unsafe impl<T: Scalar, const N: usize> Element for Vector<T, N> where Lanes<N>: Width {}

// SAFETY: an array has no gaps.
#[diagnostic::do_not_recommend]
unsafe impl<T: Element, const N: usize> Element for [T; N] {
    const CHECK_LAYOUT: () = T::CHECK_LAYOUT;
    const __LAYOUT: u64 = layout::<Self>(&[T::__LAYOUT]);
    const __HAS_PADDING: bool = T::__HAS_PADDING;
}
