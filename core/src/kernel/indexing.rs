//! What the macro turns indexing into.

#![allow(missing_docs)]

use core::ops::{Index, IndexMut};

use super::memory::{Part, report};
use super::watch::Action;
use super::{Element, Memory};
use crate::builtins::load_store::place;

/// The methods that a kernel's body can use without importing them.
pub mod in_kernels {
    pub use super::{IndexAny as _, IndexMemory as _};
    pub use crate::kernel::Memory as _;
    pub use crate::kernel::memory::part::NoVector as _;
}

/// Indexing of a variable that may be memory. Taking `self` by value, this is found first.
pub trait IndexMemory: Memory {
    #[inline(always)]
    #[must_use]
    fn __at(self, start: usize) -> Self {
        self.at(start)
    }

    #[inline(always)]
    #[track_caller]
    fn __load(self, index: usize) -> Self::Element {
        self.load(index)
    }

    #[inline(always)]
    #[track_caller]
    fn __store(self, index: usize, value: Self::Element) {
        self.store(index, value);
    }

    /// `take` copies a part out of the element, and `narrow` says how much of that copy is used.
    #[inline(always)]
    #[track_caller]
    fn __load_part<R>(
        self,
        index: usize,
        take: impl FnOnce(&Self::Element) -> (R, Part) + 'static,
        narrow: impl FnOnce(&R) -> Part,
    ) -> R {
        let (value, taken) = self.load_part(
            index,
            #[inline(always)]
            |element| {
                let (value, taken) = take(element);
                (value, taken.offset_in(element))
            },
        );
        if self.watch_flag().is_on() {
            let used = narrow(&value).offset_in(&raw const value);
            report(
                self,
                Action::Read,
                index,
                taken.map(|taken| used.map_or(taken, |used| used.placed_in(taken))),
            );
        }
        value
    }

    #[inline(always)]
    #[track_caller]
    fn __change_part(
        self,
        index: usize,
        change: impl FnOnce(&mut Self::Element) -> Part + 'static,
    ) {
        let written = self.change_part(
            index,
            #[inline(always)]
            |element| change(element).offset_in(element),
        );
        report(self, Action::Write, index, written);
    }

    /// Runs a `vload` on a copy of the elements that it reads.
    #[inline(always)]
    #[track_caller]
    fn __vload<V>(
        self,
        offset: usize,
        step: usize,
        lanes: usize,
        load: impl FnOnce(&[Self::Element]) -> V,
    ) -> V {
        let mut elements = zeros();
        for (element, index) in elements.iter_mut().zip(place(offset, step, lanes, self.len())) {
            *element = self.load(index);
        }
        load(&elements)
    }

    /// Runs a `vstore` on a copy, and then writes those elements.
    #[inline(always)]
    #[track_caller]
    fn __vstore(
        self,
        offset: usize,
        step: usize,
        lanes: usize,
        store: impl FnOnce(&mut [Self::Element]),
    ) {
        let mut elements = zeros();
        store(&mut elements);
        for (element, index) in elements.into_iter().zip(place(offset, step, lanes, self.len())) {
            self.store(index, element);
        }
    }
}

impl<M: Memory> IndexMemory for M {}

/// Room for the widest vector.
#[inline(always)]
fn zeros<T: Element>() -> [T; 16] {
    // SAFETY: any bits are an element.
    unsafe { core::mem::zeroed() }
}

/// The same for a variable that turns out to be an array, a slice or a vector.
pub trait IndexAny<I>: Index<I, Output: Copy> {
    #[inline(always)]
    #[track_caller]
    fn __load(&self, index: I) -> Self::Output {
        self[index]
    }

    #[inline(always)]
    #[track_caller]
    fn __store(&mut self, index: I, value: Self::Output)
    where
        Self: IndexMut<I>,
    {
        self[index] = value;
    }
}

impl<I, T: Index<I, Output: Copy> + ?Sized> IndexAny<I> for T {}
