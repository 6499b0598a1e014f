//! What generated code calls. None of it is public interface.

#![allow(missing_docs)]

pub mod lift;
pub mod rules;
mod stand_in;

pub use self::stand_in::{Counts, ElemOf, IntegerLanes, Lent, Operand};
pub use crate::__dispatcher as dispatcher;
pub use crate::arch::{
    IS_OPTIMISED, InPieces, enter_runner, in_registers, inline_late, is_in_runner, is_in_use,
    never, on_baseline,
};

/// What `#[kernel]` expands to, for the target at hand.
#[cfg(feature = "std")]
pub mod kernel {
    #[cfg(not(target_arch = "nvptx64"))]
    pub use crate::kernel::cpu::*;
    #[cfg(target_arch = "nvptx64")]
    pub use crate::kernel::gpu::*;
    pub use crate::kernel::memory::part::{Located, Named, Part};
    pub use crate::kernel::trees::operator;
    pub use crate::kernel::{calls::*, indexing::*, subscripts::*};

    pub mod device {
        pub use crate::kernel::device::*;
    }
}

/// What the option `slices` expands to.
pub mod slices {
    pub use crate::slice::each::{map, update};
    pub use crate::slice::folds::{count, position, sum};
    pub use crate::slice::inputs::Zipped;

    #[inline(always)]
    pub fn copy_for_each_call<T: Copy>(argument: &T) -> T {
        *argument
    }
}

/// The traits whose methods and constants an `#[overload]` body can use without importing them.
pub mod in_bodies {
    pub use super::rules::NegateAny as _;
    pub use super::rules::with_lone_integers::LoneInteger as _;
    pub use crate::types::{Gentype as _, LoadStore as _, Primitive as _};
}

pub mod lanewise {
    pub use crate::types::lanewise::{add, div, mul, neg, product, sub, sum};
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

/// Zero, provided that the function compiles: only then has its result a size.
pub const fn result_exists<A, R>(_: fn(A) -> R) -> usize {
    size_of::<[R; 0]>()
}

/// Makes a closure one that may give away what it borrows, as the body of a method may.
pub fn once<R>(_: impl FnOnce() -> R) {}

/// Its type is in error, if the gate that it is reached through is.
pub struct Gated;

impl Gated {
    #[inline(always)]
    pub fn pass<T>(value: T) -> T {
        value
    }
}

/// An argument for a body that is only type-checked.
pub fn placeholder<T>() -> T {
    unreachable!("this closure is never called")
}
