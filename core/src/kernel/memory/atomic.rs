//! The two steps that every atomic function is made of.

use core::sync::atomic::Ordering;

use super::{Element, Local, Memory, PerGroup};
use crate::Gentype;
use crate::types::lanewise;

/// A type that has atomic operations: a 32- or 64-bit integer or float. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no atomic operations",
    label = "the element must be a 32- or 64-bit integer or float"
)]
pub trait AtomicScalar: Element + Gentype + PartialOrd + sealed::Sealed {}

mod sealed {
    pub trait Sealed {}
}

macro_rules! atomic_scalars {
    ($($scalar:ty),*) => {$(
        impl sealed::Sealed for $scalar {}
        impl AtomicScalar for $scalar {}
    )*};
}

atomic_scalars!(i32, u32, i64, u64, isize, usize, f32, f64);

/// Acts on the first element, and returns its old value. The defaults suit memory that only one
/// thread can reach.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a place in global or local memory",
    label = "write `&memory[index]` or `memory.at(index)`, of 32- or 64-bit numbers"
)]
pub trait Atomic<T: AtomicScalar>: Memory<Element = T> {
    /// Replaces the element, unless `change` gives `None`.
    #[inline(always)]
    #[track_caller]
    fn update(self, _: Ordering, change: impl Fn(T) -> Option<T>) -> T {
        let old = self.load(0);
        if let Some(new) = change(old) {
            self.store(0, new);
        }
        old
    }

    /// Adds to an integer.
    #[inline(always)]
    #[track_caller]
    fn fetch_add(self, order: Ordering, value: T) -> T {
        self.update(order, |old| Some(lanewise::add(old, value)))
    }
}

impl<T: AtomicScalar> Atomic<T> for Local<'_, T> {}

impl<T: AtomicScalar> Atomic<T> for PerGroup<'_, T> {}

/// The ordering of an operation that reads but turns out not to write.
#[inline(always)]
pub fn load_part(order: Ordering) -> Ordering {
    match order {
        Ordering::Release => Ordering::Relaxed,
        Ordering::AcqRel => Ordering::Acquire,
        other => other,
    }
}
