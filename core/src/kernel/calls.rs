//! What the macro passes the arguments and results of built-ins and helpers through.

#![allow(missing_docs)]

use core::marker::PhantomData;
use core::sync::atomic::{Ordering, fence};

use super::builtins::collective::{BroadcastId, IntegerCollective, Predicate};
use super::builtins::copy::Event;
use super::builtins::sync::{FenceFlags, MemoryScope};
use super::combinable::{SubGroupInteger, SubGroupScalar};
use super::item::Item;
use super::watch::{Observation, observe};
use super::{Element, SUB_GROUP_SIZE};
use crate::types::UInt4;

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
pub fn scalar<T: SubGroupScalar>(value: T) -> T {
    value
}

#[inline(always)]
pub fn scalar_integer<T: SubGroupInteger>(value: T) -> T {
    value
}

#[inline(always)]
pub fn ballot(value: UInt4) -> UInt4 {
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
pub fn bit_of_lane(id: impl TryInto<usize>) -> u32 {
    let id = lane(id);
    if id < SUB_GROUP_SIZE { 1 << id } else { 0 }
}

#[inline(always)]
#[track_caller]
pub fn delta(places: impl TryInto<i64>) -> i64 {
    let Ok(places) = places.try_into() else { panic!("the delta of a rotation must fit an `i64`") };
    places
}

#[inline(always)]
pub fn local_id(id: impl BroadcastId) -> [usize; 3] {
    super::builtins::collective::axes(id)
}

// These four take the arguments of a sync that a group has no need to keep for each item.

#[inline(always)]
pub fn event(item: Item<'_>, event: Event) {
    if item.place.watch.is_on() {
        observe(Observation::Joins(event));
    }
}

#[inline(always)]
pub fn events(item: Item<'_>, events: impl AsRef<[Event]>) {
    if item.place.watch.is_on() {
        events.as_ref().iter().for_each(|&event| observe(Observation::Awaits(event)));
    }
}

#[inline(always)]
pub fn flags(item: Item<'_>, flags: FenceFlags) -> FenceFlags {
    if item.place.watch.is_on() {
        observe(Observation::Flags(flags));
    }
    flags
}

#[inline(always)]
pub fn scope(item: Item<'_>, scope: MemoryScope) -> MemoryScope {
    if item.place.watch.is_on() {
        observe(Observation::Scope(scope));
    }
    // On a CPU one thread runs the group, so its last item's fence stands between the two regions.
    if !cfg!(target_arch = "nvptx64") && scope == MemoryScope::Device {
        fence(Ordering::AcqRel);
    }
    scope
}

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
        collective::functions::*, copy::functions::*, non_uniform::*, sub_group::*, sync::*,
        work_item::*,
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
