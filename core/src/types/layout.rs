//! Sizes, alignment, and views of a value's bytes.
//!
//! Every `unsafe` block here rests on one fact about the sealed trait [`Primitive`]: such a type is
//! an array of its elements, with no uninitialised byte and no invalid bit pattern, and its
//! alignment is at least its element's and depends only on its element's size and its width.

use core::slice;

use super::Primitive;

/// Seals [`Primitive`].
pub trait Storage {
    /// The marker for this type's size.
    type SizeMarker: Marker;

    /// The value in every slot. `T` is the element.
    fn __filled<T: Primitive>(value: T) -> Self;
}

/// What a field of a vector must be for the vector to be so too.
pub trait Marker: Copy + Send + Sync + Unpin + 'static {}

/// Selects the marker type for a number of bytes.
pub struct Bytes<const N: usize>;

/// Implemented by each [`Bytes`] that is the size of some type.
pub trait KnownSize {
    /// An empty type whose alignment is that size.
    type Marker: Marker;
}

macro_rules! size_markers {
    ($($name:ident = $bytes:literal),*) => {$(
        #[derive(Clone, Copy)]
        #[repr(C, align($bytes))]
        pub struct $name([u8; 0]);

        impl Marker for $name {}

        impl KnownSize for Bytes<$bytes> {
            type Marker = $name;
        }
    )*};
}

size_markers!(
    Bytes1 = 1,
    Bytes2 = 2,
    Bytes4 = 4,
    Bytes8 = 8,
    Bytes16 = 16,
    Bytes32 = 32,
    Bytes64 = 64,
    Bytes128 = 128
);

/// The marker type for `N` bytes.
pub type Size<const N: usize> = <Bytes<N> as KnownSize>::Marker;

/// Equality of types as a bound. Unlike a failed projection, it can carry a message.
pub trait Is<T> {}

impl<T> Is<T> for T {}

/// The number of lanes, counting the padding lane of a three-lane vector.
pub const fn slot_count<V: Primitive>() -> usize {
    size_of::<V>() / size_of::<V::Elem>()
}

/// The lanes, and then any padding lane.
#[inline(always)]
pub const fn slots<V: Primitive>(value: &V) -> &[V::Elem] {
    // SAFETY: `V` is that many initialised elements, and at least as aligned as one.
    unsafe { slice::from_raw_parts((&raw const *value).cast(), const { slot_count::<V>() }) }
}

#[inline(always)]
pub const fn slots_mut<V: Primitive>(value: &mut V) -> &mut [V::Elem] {
    // SAFETY: as in `slots`, and any elements make a valid `V`.
    unsafe { slice::from_raw_parts_mut((&raw mut *value).cast(), const { slot_count::<V>() }) }
}

#[inline(always)]
pub const fn zeroed<V: Primitive>() -> V {
    // SAFETY: every bit pattern is a valid `V`.
    unsafe { core::mem::zeroed() }
}

/// The same bits as another type. The size check folds away.
#[inline(always)]
pub const fn reinterpret<A: Primitive, B: Primitive>(value: A) -> B {
    assert!(size_of::<A>() == size_of::<B>());
    // SAFETY: the sizes are equal, all of `A` is initialised, and any bits make a valid `B`.
    unsafe { core::mem::transmute_copy(&value) }
}

/// The same memory as a slice of another type of equal size and alignment.
#[inline(always)]
pub const fn reinterpret_slice<A: Primitive, B: Primitive>(values: &[A]) -> &[B] {
    assert!(size_of::<A>() == size_of::<B>() && align_of::<A>() == align_of::<B>());
    // SAFETY: the layouts are equal, all of `A` is initialised, and any bits make a valid `B`.
    unsafe { slice::from_raw_parts(values.as_ptr().cast(), values.len()) }
}

/// As [`reinterpret_slice`], for writing.
#[inline(always)]
pub const fn reinterpret_slice_mut<A: Primitive, B: Primitive>(values: &mut [A]) -> &mut [B] {
    assert!(size_of::<A>() == size_of::<B>() && align_of::<A>() == align_of::<B>());
    // SAFETY: as in `reinterpret_slice`, and the same holds from `B` back to `A`.
    unsafe { slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len()) }
}

/// The lanes of all the values, one after another, padding lanes included.
#[inline(always)]
pub const fn flatten<V: Primitive>(values: &[V]) -> &[V::Elem] {
    // SAFETY: as in `slots`, and a slice has no gaps. The product counts elements that exist.
    unsafe { slice::from_raw_parts(values.as_ptr().cast(), values.len() * slot_count::<V>()) }
}

/// As [`flatten`], for writing.
#[inline(always)]
pub const fn flatten_mut<V: Primitive>(values: &mut [V]) -> &mut [V::Elem] {
    let length = values.len() * slot_count::<V>();
    // SAFETY: as in `flatten`, and any elements make valid values.
    unsafe { slice::from_raw_parts_mut(values.as_mut_ptr().cast(), length) }
}

#[cfg(feature = "bytemuck")]
mod pod {
    use crate::{Lanes, Scalar, Vector, Width};

    // SAFETY: every bit pattern is a valid vector.
    unsafe impl<T: Scalar, const N: usize> bytemuck::Zeroable for Vector<T, N> where Lanes<N>: Width {}

    // SAFETY: a vector is `repr(C)` and is nothing but elements; the padding of three lanes is a
    // fourth element, and always initialised.
    unsafe impl<T: Scalar, const N: usize> bytemuck::Pod for Vector<T, N> where Lanes<N>: Width {}
}
