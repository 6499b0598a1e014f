//! Passing a wide vector to code that is compiled for wider registers than its caller.

#![allow(missing_docs, reason = "only generated code uses it")]

use core::marker::PhantomData;

use crate::Primitive;
use crate::types::lanewise::build;

/// The size of the baseline's registers.
const PIECE: usize = 16;

/// A vector that the caller may have just stored in pieces. One load across two of them would have
/// to wait until they reach the cache. LLVM cannot merge or widen loads through two raw pointers,
/// and where the call is inlined, all this folds away.
pub struct InPieces<'a, V> {
    even: *const V,
    odd: *const V,
    vector: PhantomData<&'a V>,
}

impl<'a, V: Primitive> InPieces<'a, V> {
    #[inline(always)]
    pub fn new(vector: &'a V) -> Self {
        Self { even: vector, odd: vector, vector: PhantomData }
    }

    #[inline(always)]
    pub fn join(self) -> V {
        build(
            #[inline(always)]
            |lane| {
                let is_even = (lane * size_of::<V::Elem>() / PIECE).is_multiple_of(2);
                let vector = if is_even { self.even } else { self.odd };
                // SAFETY: the vector is still borrowed, and `build` asks only for its slots.
                unsafe { vector.cast::<V::Elem>().add(lane).read() }
            },
        )
    }
}
