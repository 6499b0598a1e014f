//! How a running kernel tells `check` what it does.
//!
//! Memory has the same types under `launch` and `check`, since ordinary functions name them. So each
//! handle and group has a flag. `launch` makes it a constant, and the optimiser drops what it guards.

#![allow(missing_docs, reason = "only generated code uses what has none")]

use core::ops::Range;
use core::panic::Location;

use super::builtins::copy::Event;
use super::builtins::sync::{FenceFlags, MemoryScope};
use super::memory::Part;
use super::memory::atomic::Order;

/// It is a whole word, so that a handle has no padding. A GPU has no use for it.
#[derive(Clone, Copy)]
pub struct Watch(#[cfg(not(target_arch = "nvptx64"))] usize);

impl Watch {
    pub const OFF: Self = Self::new(false);

    #[inline(always)]
    pub const fn new(_is_on: bool) -> Self {
        Self(
            #[cfg(not(target_arch = "nvptx64"))]
            (_is_on as usize),
        )
    }

    #[inline(always)]
    pub fn is_on(self) -> bool {
        #[cfg(target_arch = "nvptx64")]
        return false;
        #[cfg(not(target_arch = "nvptx64"))]
        return self.0 != 0;
    }
}

/// What is done to a place in memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Read,
    Write,
    AtomicRead,
    AtomicWrite,
    CopyRead,
    CopyWrite,
}

/// The three kinds of memory that items share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    Global,
    PerGroup,
    Local,
}

pub type Source = &'static Location<'static>;

pub enum Observation {
    /// The group can now reach this array.
    Array {
        name: &'static str,
        sharing: Sharing,
        addresses: Range<usize>,
        element_bytes: usize,
    },
    /// What follows is done by the item with this linear id.
    Item(usize),
    Access(Action, Part, Source),
    /// An exchange both reads and writes.
    Atomic {
        part: Part,
        reads: bool,
        writes: bool,
        order: Order,
        source: Source,
    },
    Fence(FenceFlags, Order),
    /// These four are the item's arguments for the sync that comes next.
    Flags(FenceFlags),
    Scope(MemoryScope),
    Joins(Event),
    Awaits(Event),
    /// The items with these linear ids meet, at a barrier for this scope.
    Barrier(Range<usize>, MemoryScope),
    /// The accesses up to the next `Item` are a new copy's.
    Copy(Source),
    CopyFence,
    Wait,
}

/// Tells of a plain access.
#[cold]
#[inline(never)]
#[track_caller]
pub fn access(action: Action, part: Part) {
    observe(Observation::Access(action, part, Location::caller()));
}

#[cfg(target_arch = "nvptx64")]
#[inline(always)]
pub fn observe(_: Observation) {}

#[cfg(not(target_arch = "nvptx64"))]
pub use self::on_this_thread::{Watching, is_checking, observe, start_copy};

#[cfg(not(target_arch = "nvptx64"))]
mod on_this_thread {
    use core::cell::Cell;
    use std::boxed::Box;

    use super::{Event, Observation};

    /// It answers with the event of the latest copy.
    type Observer = Box<dyn Fn(Observation) -> Event>;

    std::thread_local! {
        static OBSERVER: Cell<Option<Observer>> = const { Cell::new(None) };
        static IS_CHECKING: Cell<bool> = const { Cell::new(false) };
    }

    /// For a fence, which has no handle to ask.
    #[inline(always)]
    pub fn is_checking() -> bool {
        IS_CHECKING.get()
    }

    #[inline(never)]
    pub fn observe(observation: Observation) {
        let _ = ask(observation);
    }

    #[inline(never)]
    #[track_caller]
    pub fn start_copy() -> Event {
        ask(Observation::Copy(core::panic::Location::caller()))
    }

    #[inline(always)]
    fn ask(observation: Observation) -> Event {
        let observer = OBSERVER.take();
        let event = observer.as_ref().map_or(Event::NONE, |observe| observe(observation));
        OBSERVER.set(observer);
        event
    }

    /// Gives this thread an observer, and puts back the earlier one when it is dropped.
    pub struct Watching(Option<Observer>);

    impl Watching {
        #[inline]
        pub fn start(observer: Observer) -> Self {
            IS_CHECKING.set(true);
            Self(OBSERVER.replace(Some(observer)))
        }
    }

    impl Drop for Watching {
        #[inline]
        fn drop(&mut self) {
            IS_CHECKING.set(self.0.is_some());
            OBSERVER.set(self.0.take());
        }
    }
}
