//! What the macro passes the arguments and results of built-ins and helpers through.

#![allow(missing_docs)]

use core::marker::PhantomData;

use super::Element;
use super::builtins::collective::{BroadcastId, IntegerCollective, Predicate};
use super::builtins::copy::Event;
use super::builtins::sync::{FenceFlags, MemoryScope};

/// The bound that nothing meets, on each function that must be rewritten.
#[diagnostic::on_unimplemented(
    message = "this function can be called only in a `#[kernel]`, by its own name",
    label = "`#[kernel]` has not rewritten this call",
    note = "mark a function that calls it `#[kernel(helper)]`, and list that one in its caller's \
            attribute, as in `#[kernel(uses(my_helper))]`",
    note = "a call inside a macro other than the standard ones cannot be seen"
)]
pub trait InKernel {}

/// Remembers which kind of predicate a logical collective was given, to answer in that kind.
pub struct Truth<P>(PhantomData<P>);

impl<P: Predicate> Truth<P> {
    #[inline(always)]
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Self(PhantomData)
    }

    #[inline(always)]
    pub fn bit(&self, predicate: P) -> u32 {
        (predicate != P::from(false)).into()
    }

    #[inline(always)]
    pub fn answer(&self, bits: u32) -> P {
        P::from(bits & 1 == 1)
    }
}

#[inline(always)]
pub fn any_value<T>(value: T) -> T {
    value
}

#[inline(always)]
pub fn element<T: Element>(value: T) -> T {
    const { T::CHECK_LAYOUT };
    value
}

#[inline(always)]
pub fn integer<T: IntegerCollective>(value: T) -> T {
    value
}

#[inline(always)]
pub fn size(value: usize) -> usize {
    value
}

#[inline(always)]
pub fn length<T>(slice: &[T]) -> usize {
    slice.len()
}

/// An id that is negative or huge names no item.
#[inline(always)]
pub fn lane(id: impl TryInto<usize>) -> usize {
    id.try_into().unwrap_or(usize::MAX)
}

#[inline(always)]
pub fn local_id(id: impl BroadcastId) -> [usize; 3] {
    super::builtins::collective::axes(id)
}

#[inline(always)]
pub fn event(_: Event) {}

#[inline(always)]
pub fn events(_: impl AsRef<[Event]>) {}

#[inline(always)]
pub fn flags(_: FenceFlags) {}

#[inline(always)]
pub fn scope(_: MemoryScope) {}

/// Which lane each kind of shuffle reads, given the item's own, its operand and how many there are.
pub mod shuffle {
    #[inline(always)]
    pub fn index(_: usize, id: usize, _: usize) -> usize {
        id
    }

    #[inline(always)]
    pub fn xor(lane: usize, mask: usize, _: usize) -> usize {
        lane ^ mask
    }

    #[inline(always)]
    pub fn up(lane: usize, delta: usize, _: usize) -> usize {
        lane.checked_sub(delta).unwrap_or(lane)
    }

    #[inline(always)]
    pub fn down(lane: usize, delta: usize, size: usize) -> usize {
        if delta < size - lane { lane + delta } else { lane }
    }
}

/// The functions that the macro rewrites, for it to check that their names mean no others.
pub mod built_ins {
    pub use crate::kernel::builtins::{
        collective::functions::*, copy::functions::*, sub_group::*, sync::*, work_item::*,
    };
}

/// The type beside a `#[kernel(helper)]` function.
///
/// # Safety
///
/// Its methods must be what the macro writes: they set the result of each active item, and leave
/// the same items active.
pub unsafe trait Helper {}

#[inline(always)]
pub fn must_be_helper<H: Helper>() {}
