//! What the macro turns indexing, and the arguments and results of built-ins, into.

#![allow(missing_docs)]

use core::marker::PhantomData;
use core::ops::{Index, IndexMut};

use crate::builtins::load_store::place;
use crate::kernel::builtins::collective::{BroadcastId, Predicate};
use crate::kernel::builtins::copy::Event;
use crate::kernel::builtins::sync::{FenceFlags, MemoryScope};
use crate::kernel::{Element, Memory};
use crate::{Primitive, Scalar};

use super::trees::IntegerCollective;

/// The methods that a kernel's body can use without importing them.
pub mod in_kernels {
    pub use super::{IndexAny as _, IndexMemory as _};
    pub use crate::kernel::Memory as _;
    pub use crate::kernel::copies::Copies as _;
}

/// Indexing of a variable that may be memory. Taking `self` by value, this is found first.
pub trait IndexMemory: Memory {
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

    /// Runs a `vload` on a copy of the elements that it reads.
    #[inline(always)]
    #[track_caller]
    fn __vload<V>(
        self,
        offset: usize,
        step: usize,
        lanes: usize,
        load: impl FnOnce(&[Self::Element]) -> V,
    ) -> V
    where
        Self::Element: Scalar,
    {
        let mut elements = [Self::Element::ZERO; 16];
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
    ) where
        Self::Element: Scalar,
    {
        let mut elements = [Self::Element::ZERO; 16];
        store(&mut elements);
        for (element, index) in elements.into_iter().zip(place(offset, step, lanes, self.len())) {
            self.store(index, element);
        }
    }
}

impl<M: Memory> IndexMemory for M {}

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
        predicate.holds().into()
    }

    #[inline(always)]
    pub fn __answer(&self, bits: u32) -> P {
        P::from(bits & 1 == 1)
    }
}

#[inline(always)]
pub fn any_value<T>(value: T) -> T {
    value
}

#[inline(always)]
pub fn element<T: Element>(value: T) -> T {
    value
}

#[inline(always)]
pub fn discard<T: Element>(_: T) {}

#[inline(always)]
pub fn integer<T: IntegerCollective>(value: T) -> T {
    value
}

#[inline(always)]
pub fn size(value: usize) -> usize {
    value
}

/// An id that is negative or huge names no item.
#[inline(always)]
pub fn lane(id: impl TryInto<usize>) -> usize {
    id.try_into().unwrap_or(usize::MAX)
}

#[inline(always)]
pub fn local_id(id: impl BroadcastId) -> [usize; 3] {
    id.axes()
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

/// The type beside a `#[kernel(helper)]` function.
///
/// # Safety
///
/// Its `__lowered` must be what the macro writes: it sets the result of each active item, and leaves
/// the same items active.
pub unsafe trait Helper {}

#[inline(always)]
pub fn must_be_helper<H: Helper>() {}
