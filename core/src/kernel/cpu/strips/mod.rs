//! What a kernel's regions call to run for strips of 16 items, as masked SIMD.
//!
//! The macro sees no types, so every function here type-checks for any [`Class`]. It is run only
//! for those that meet the [`rule`]s which the macro has put to them; [`choose`] sees to that.
//!
//! # Safety
//!
//! The `unsafe` functions share one contract: the caller is code that the macro has written, under
//! a verdict that holds. So a class is that of the value's real type, the mask has only lanes of
//! active items, and the live lanes of a value hold what those items have computed.

#![allow(clippy::missing_safety_doc, reason = "the module has the contract")]

/// Runs an expression as a function of its own, for the target's instruction set. LLVM optimises
/// that once for each combination of types, which keeps the time for a long kernel down.
macro_rules! on {
    ($target:ident => $code:expr) => {
        $crate::kernel::cpu::strips::Target::run(
            $target,
            #[inline(always)]
            move || $code,
        )
    };
}

mod addresses;
mod class;
mod consecutive;
pub mod count;
mod division;
mod geometric;
mod indexed;
mod mask;
mod operators;
mod parts;
mod places;
mod probes;
mod runs;
mod scalars;
mod strip;
mod target;
mod values;
mod varying;
mod verdict;
pub mod wide;

pub use self::addresses::*;
pub use self::class::Class;
pub use self::consecutive::Consecutive;
pub use self::indexed::Indexed;
pub use self::mask::*;
pub use self::operators::*;
pub use self::parts::*;
pub use self::places::*;
pub use self::probes::*;
pub use self::scalars::*;
pub use self::strip::*;
pub use self::target::*;
pub use self::values::*;
pub use self::varying::{Block, Varying, blend};
pub use self::verdict::*;
pub use self::wide::selections as select;
pub use crate::__with_target as with_target;
pub use crate::kernel::subscripts::{never, type_of};

/// The number of items in a strip.
pub const LANES: usize = 16;

/// One number from each lane.
type Plane<E> = crate::Vector<E, LANES>;

/// Tells LLVM that the branch at hand is rarely taken.
#[cold]
#[inline]
fn unlikely() {}

/// What the macro's table of built-ins names.
pub mod library {
    pub use core::cmp;
    pub use core::convert::From;
    pub use core::ops::{Add, Mul, Sub};
    pub use core::primitive::{f32, f64, i8, i16, i32, i64, isize, u8, u16, u32, u64, usize};

    pub use crate::prelude::*;

    /// The types of the table's sample calls.
    pub mod sample {
        pub type A = [f32; 4];
        pub type B = bool;
        pub type C = &'static [crate::bf16];
        pub type F = f32;
        pub type H = &'static [crate::f16];
        pub type I = i32;
        pub type N = usize;
        pub type S = &'static [f32];
        pub type V = crate::types::Float4;

        pub fn takes_its_result<T>(_: impl Fn(T) -> T) {}
    }
}
