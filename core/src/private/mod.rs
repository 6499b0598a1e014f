//! What generated code calls. None of it is public interface.

#![allow(missing_docs)]

pub mod lift;
pub mod rules;

use crate::Gentype;
pub use crate::arch::{dispatch, dispatch_closure, in_registers};

/// The traits whose methods and constants an `#[overload]` body can use without importing them.
pub mod in_bodies {
    pub use super::rules::NegateAny as _;
    pub use crate::types::{Gentype as _, Primitive as _};
}

pub mod lanewise {
    pub use crate::types::lanewise::{
        add, bitand, bitor, bitxor, div, mul, neg, not, rem, shl, shr, sub,
    };
}

/// The casts of `alias(unsigned)`.
pub mod recast {
    use core::slice::{from_mut, from_ref};

    use crate::Primitive;
    pub use crate::types::layout::{
        reinterpret as value, reinterpret_slice as slice, reinterpret_slice_mut as slice_mut,
    };

    #[inline(always)]
    pub fn reference<A: Primitive, B: Primitive>(value: &A) -> &B {
        &slice(from_ref(value))[0]
    }

    #[inline(always)]
    pub fn reference_mut<A: Primitive, B: Primitive>(value: &mut A) -> &mut B {
        &mut slice_mut(from_mut(value))[0]
    }
}

/// `T`, provided that the constant in `[(); CONSTANT]` compiles.
pub trait Pass<T> {
    type Type;
}

impl<T> Pass<T> for [(); 0] {
    type Type = T;
}

/// The element type of `G`.
pub trait ElemOf<G> {
    fn spread(self) -> G;
}

impl<G: Gentype<Elem = T>, T> ElemOf<G> for T {
    #[inline(always)]
    fn spread(self) -> G {
        G::splat(self)
    }
}

/// An argument for a body that is only type-checked.
pub fn placeholder<T>() -> T {
    unreachable!("this closure is never called")
}

/// A stand-in's value as a vector, written back on drop so that a panic loses no change.
pub struct Lent<'a, G: Gentype> {
    owner: &'a mut G,
    pub vector: G::Vector,
}

impl<'a, G: Gentype> Lent<'a, G> {
    #[inline(always)]
    pub fn new(owner: &'a mut G) -> Self {
        Self { vector: owner.into_vector(), owner }
    }
}

impl<G: Gentype> Drop for Lent<'_, G> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.owner = G::from_vector(self.vector);
    }
}
