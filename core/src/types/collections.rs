//! A vector as a collection of lanes: indexing, arrays, slices and iterators.

use core::array::{self, TryFromSliceError};
use core::iter::{Product, Sum};
use core::ops::{Index, IndexMut};
use core::slice::{self, SliceIndex};

use super::{Lanes, Scalar, Vector, Width, lanewise};

/// Writes an impl for every vector type, sparing each the same header.
macro_rules! for_vectors {
    ($($(#[$doc:meta])* impl[$($param:tt)*] $name:path, for $target:ty { $($item:item)* })*) => {$(
        $(#[$doc])*
        impl<$($param)* T: Scalar, const N: usize> $name for $target
        where
            Lanes<N>: Width,
        {
            $($item)*
        }
    )*};
}

impl<T: Scalar, const N: usize> Vector<T, N>
where
    Lanes<N>: Width,
{
    /// The lanes, as a slice.
    #[inline(always)]
    #[must_use]
    pub const fn as_slice(&self) -> &[T] {
        self.as_array()
    }

    /// The lanes, as a slice for writing.
    #[inline(always)]
    #[must_use]
    pub const fn as_mut_slice(&mut self) -> &mut [T] {
        self.as_mut_array()
    }

    /// Iterates over the lanes.
    #[inline(always)]
    pub fn iter(&self) -> slice::Iter<'_, T> {
        self.as_slice().iter()
    }

    /// Iterates over the lanes, for writing.
    #[inline(always)]
    pub fn iter_mut(&mut self) -> slice::IterMut<'_, T> {
        self.as_mut_slice().iter_mut()
    }
}

for_vectors! {
    impl[I: SliceIndex<[T]>,] Index<I>, for Vector<T, N> {
        type Output = I::Output;

        #[inline(always)]
        #[track_caller]
        fn index(&self, index: I) -> &I::Output {
            &self.as_slice()[index]
        }
    }

    impl[I: SliceIndex<[T]>,] IndexMut<I>, for Vector<T, N> {
        #[inline(always)]
        #[track_caller]
        fn index_mut(&mut self, index: I) -> &mut I::Output {
            &mut self.as_mut_slice()[index]
        }
    }

    impl[] From<[T; N]>, for Vector<T, N> {
        #[inline(always)]
        fn from(lanes: [T; N]) -> Self {
            Self::from_array(lanes)
        }
    }

    impl[] From<Vector<T, N>>, for [T; N] {
        #[inline(always)]
        fn from(vector: Vector<T, N>) -> Self {
            vector.to_array()
        }
    }

    /// Takes a slice of exactly `N` elements.
    impl[] TryFrom<&[T]>, for Vector<T, N> {
        type Error = TryFromSliceError;

        #[inline(always)]
        fn try_from(elements: &[T]) -> Result<Self, TryFromSliceError> {
            elements.try_into().map(Self::from_array)
        }
    }

    impl[] AsRef<[T]>, for Vector<T, N> {
        #[inline(always)]
        fn as_ref(&self) -> &[T] {
            self.as_slice()
        }
    }

    impl[] AsMut<[T]>, for Vector<T, N> {
        #[inline(always)]
        fn as_mut(&mut self) -> &mut [T] {
            self.as_mut_slice()
        }
    }

    impl[] IntoIterator, for Vector<T, N> {
        type Item = T;
        type IntoIter = array::IntoIter<T, N>;

        #[inline(always)]
        fn into_iter(self) -> Self::IntoIter {
            self.to_array().into_iter()
        }
    }

    impl['a,] IntoIterator, for &'a Vector<T, N> {
        type Item = &'a T;
        type IntoIter = slice::Iter<'a, T>;

        #[inline(always)]
        fn into_iter(self) -> Self::IntoIter {
            self.iter()
        }
    }

    impl['a,] IntoIterator, for &'a mut Vector<T, N> {
        type Item = &'a mut T;
        type IntoIter = slice::IterMut<'a, T>;

        #[inline(always)]
        fn into_iter(self) -> Self::IntoIter {
            self.iter_mut()
        }
    }

    /// Adds in order, lane by lane. As for Rust's floats, the sum of nothing is `-0.0`, so that a
    /// lone `-0.0` survives.
    impl[] Sum, for Vector<T, N> {
        #[inline(always)]
        fn sum<I: Iterator<Item = Self>>(vectors: I) -> Self {
            lanewise::sum(vectors)
        }
    }

    impl['a,] Sum<&'a Self>, for Vector<T, N> {
        #[inline(always)]
        fn sum<I: Iterator<Item = &'a Self>>(vectors: I) -> Self {
            vectors.copied().sum()
        }
    }

    impl[] Product, for Vector<T, N> {
        #[inline(always)]
        fn product<I: Iterator<Item = Self>>(vectors: I) -> Self {
            lanewise::product(vectors)
        }
    }

    impl['a,] Product<&'a Self>, for Vector<T, N> {
        #[inline(always)]
        fn product<I: Iterator<Item = &'a Self>>(vectors: I) -> Self {
            vectors.copied().product()
        }
    }
}
