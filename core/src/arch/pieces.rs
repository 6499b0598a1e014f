//! Passing a wide vector to code that is compiled for wider registers than its caller.

#![allow(missing_docs, reason = "only generated code uses it")]

use core::marker::PhantomData;

use crate::Primitive;
use crate::types::layout::zeroed;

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
        let mut joined: V = zeroed();
        let mut at = 0;
        while at < size_of::<V>() {
            let vector = if (at / PIECE).is_multiple_of(2) { self.even } else { self.odd };
            let (from, to) = (vector.cast::<u8>(), (&raw mut joined).cast::<u8>());
            let bytes = const { if size_of::<V>() < PIECE { size_of::<V>() } else { PIECE } };
            // SAFETY: the vector is still borrowed, and its size is a multiple of `bytes`.
            unsafe { from.add(at).copy_to_nonoverlapping(to.add(at), bytes) };
            at += PIECE;
        }
        super::in_registers(joined)
    }
}
