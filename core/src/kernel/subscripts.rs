//! Lets an index be of any integer type.
//!
//! The macro passes an index through `position(subscript(base, &index).__conversion(), index)`.
//! Rust's search for that method converts only what would otherwise be a type error, so an index
//! whose type is still being inferred becomes a `usize`, and a user's own `Index` is left alone.

#![allow(missing_docs)]

use core::marker::PhantomData;
use core::ops::Deref;
use core::slice::SliceIndex;

use super::Memory;
use crate::{Lanes, Scalar, Vector, Width, overload};

/// For a base that is known to take a `usize`.
pub const SEQUENCE: PhantomData<[()]> = PhantomData;

#[inline(always)]
pub fn type_of<T: ?Sized>(_: *const T) -> PhantomData<T> {
    PhantomData
}

/// Code after a call of this is only type-checked.
pub fn never() -> ! {
    unreachable!("this code is only type-checked")
}

/// A type that takes no other integer as an index than a `usize`.
pub trait Sequence {}

impl<T> Sequence for [T] {}
impl<T, const N: usize> Sequence for [T; N] {}
#[cfg(not(target_arch = "nvptx64"))]
impl<T> Sequence for std::vec::Vec<T> {}
impl<T: Scalar, const N: usize> Sequence for Vector<T, N> where Lanes<N>: Width {}

pub struct Subscript<B: ?Sized, I>(PhantomData<I>, PhantomData<B>);

#[inline(always)]
pub fn subscript<B: ?Sized, I>(_: PhantomData<B>, _: &I) -> Subscript<B, I> {
    Subscript(PhantomData, PhantomData)
}

pub struct Keep;

pub struct ToSize;

/// Declares the places where Rust looks for the method, each behind the one before.
macro_rules! candidates {
    ($($name:ident$(: [$($bounds:tt)*])? => $conversion:ident $(, else $next:ident)?;)*) => {$(
        impl<B: ?Sized, I> $name<B, I> $(where $($bounds)*)? {
            #[inline(always)]
            pub fn __conversion(&self) -> $conversion {
                $conversion
            }
        }

        $(
            pub struct $next<B: ?Sized, I>(PhantomData<I>, PhantomData<B>);

            impl<B: ?Sized, I> Deref for $name<B, I> {
                type Target = $next<B, I>;

                #[inline(always)]
                fn deref(&self) -> &$next<B, I> {
                    &$next(PhantomData, PhantomData)
                }
            }
        )?
    )*};
}

candidates! {
    Subscript: [B: Sequence, I: SliceIndex<[()]>] => Keep, else OfSequence;
    OfSequence: [B: Sequence, I: Integer] => ToSize, else SizeOfReference;
    SizeOfReference: [B: Deref<Target: Sequence>, I: SliceIndex<[()]>] => Keep, else OfReference;
    OfReference: [B: Deref<Target: Sequence>, I: Integer] => ToSize, else SizeOfMemory;
    SizeOfMemory: [B: Memory, I: SliceIndex<[()]>] => Keep, else OfMemory;
    OfMemory: [B: Memory, I: Integer] => ToSize, else OfAnything;
    OfAnything => Keep;
}

pub trait Integer: Copy + TryInto<usize> + core::fmt::Display {}

#[overload(types(integers, isize, i128, u128), widths(scalar))]
impl Integer for Gen {}

pub trait Conversion<I> {
    type Position;

    #[track_caller]
    fn convert(index: I) -> Self::Position;
}

impl<I> Conversion<I> for Keep {
    type Position = I;

    #[inline(always)]
    fn convert(index: I) -> I {
        index
    }
}

impl<I: Integer> Conversion<I> for ToSize {
    type Position = usize;

    #[inline(always)]
    fn convert(index: I) -> usize {
        match index.try_into() {
            Ok(position) => position,
            // A GPU cannot format a message, and nothing is this long.
            Err(_) if cfg!(target_arch = "nvptx64") => usize::MAX,
            Err(_) => no_position(index),
        }
    }
}

#[cold]
#[track_caller]
fn no_position(index: impl Integer) -> ! {
    panic!("index out of bounds: the index is {index}")
}

#[inline(always)]
#[track_caller]
pub fn position<C: Conversion<I>, I>(_: C, index: I) -> C::Position {
    C::convert(index)
}
