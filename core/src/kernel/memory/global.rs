//! Memory that every item of a launch can reach.
//!
//! Groups run on different threads, so each access is made of relaxed atomics. All accesses to one
//! type have one size, because Rust does not allow atomics of different sizes to race.

use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::NonNull;
use core::sync::atomic::Ordering::{self, Relaxed};
use core::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

use super::atomic::{Atomic, AtomicScalar, load_part};
use super::{Access, Element, Memory, out_of_bounds};
use crate::types::layout::reinterpret;

/// A kernel parameter: a whole buffer, any element of which any item may read or write.
///
/// Index it in a kernel, or use the methods of [`Memory`]. A race on it is no undefined behaviour,
/// but an element wider than its alignment or than eight bytes may end up with parts of each value.
#[derive(Clone, Copy)]
pub struct Global<'a, T> {
    /// Valid for `length` elements during `'a`, and reached only by the atomics of this file.
    first: NonNull<T>,
    length: usize,
    buffer: PhantomData<&'a Cell<T>>,
}

// SAFETY: every access through a handle is atomic, and an element has no pointer to share.
unsafe impl<T: Element> Send for Global<'_, T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Element> Sync for Global<'_, T> {}

/// Evaluates the expression with `$Atomic` and `$Unit` as the types that `$T` is accessed in.
/// Their size divides its alignment, and so its size and address too.
macro_rules! in_units {
    ($T:ty, |$Atomic:ident, $Unit:ident| $body:expr) => {
        in_units!($T, $Atomic, $Unit, $body; AtomicU64 u64, AtomicU32 u32, AtomicU16 u16, AtomicU8 u8)
    };
    ($T:ty, $Atomic:ident, $Unit:ident, $body:expr; $($atomic:ident $unit:ident),*) => {
        $(if const { align_of::<$T>() >= size_of::<$unit>() } {
            type $Atomic = $atomic;
            type $Unit = $unit;
            $body
        } else)* {
            unreachable!("every alignment is at least one")
        }
    };
}

impl<'a, T: Element> Global<'a, T> {
    pub(in crate::kernel) fn new(buffer: &'a mut [T]) -> Self {
        const { T::CHECK_LAYOUT };
        Self { length: buffer.len(), first: NonNull::from(buffer).cast(), buffer: PhantomData }
    }

    /// One element as atomics.
    ///
    /// # Safety
    ///
    /// `A` must be the atomic that `in_units` gives for `T`.
    #[inline(always)]
    #[track_caller]
    unsafe fn units<A>(self, index: usize) -> &'a [A] {
        if index >= self.length {
            out_of_bounds(index, self.length);
        }
        // SAFETY: the element exists, is initialised, and is a whole number of aligned `A`s. The
        // buffer is borrowed exclusively, so all access to it is through such atomics.
        unsafe {
            core::slice::from_raw_parts(
                self.first.add(index).cast().as_ptr(),
                size_of::<T>() / size_of::<A>(),
            )
        }
    }

    /// Fills the cells from the first elements, which must exist.
    #[inline(always)]
    pub(in crate::kernel) fn copy_to(self, cells: &[Cell<T>]) {
        assert!(cells.len() <= self.length);
        // SAFETY: both are valid for that many bytes, and cells are never part of a `Global`.
        let copied = unsafe {
            crate::arch::target::racy_copy(
                self.first.as_ptr().cast(),
                cells.as_ptr().cast_mut().cast(),
                size_of_val(cells),
            )
        };
        if !copied {
            cells.iter().enumerate().for_each(|(index, cell)| cell.set(self.load(index)));
        }
    }

    /// The reverse of [`copy_to`](Self::copy_to).
    #[inline(always)]
    pub(in crate::kernel) fn copy_from(self, cells: &[Cell<T>]) {
        assert!(cells.len() <= self.length);
        // SAFETY: as in `copy_to`.
        let copied = unsafe {
            crate::arch::target::racy_copy(
                cells.as_ptr().cast(),
                self.first.as_ptr().cast(),
                size_of_val(cells),
            )
        };
        if !copied {
            cells.iter().enumerate().for_each(|(index, cell)| self.store(index, cell.get()));
        }
    }
}

/// One unit of a value.
///
/// # Safety
///
/// `U` must be an integer that is no more aligned than `T`, and `index` must be within the value.
#[inline(always)]
unsafe fn unit<T: Element, U>(value: &T, index: usize) -> U {
    // SAFETY: the caller promises the place, and an element has no uninitialised byte.
    unsafe { (&raw const *value).cast::<U>().add(index).read() }
}

impl<T: Element> Memory for Global<'_, T> {
    type Element = T;

    #[inline(always)]
    fn len(self) -> usize {
        self.length
    }

    #[inline(always)]
    fn at(self, start: usize) -> Self {
        let start = start.min(self.length);
        // SAFETY: this is within the buffer, or just past its end.
        Self { first: unsafe { self.first.add(start) }, length: self.length - start, ..self }
    }

    #[inline(always)]
    fn load(self, index: usize) -> T {
        let mut value = MaybeUninit::<T>::uninit();
        // SAFETY: the units are those of `T`, they cover `value`, and any bits are a valid element.
        unsafe {
            in_units!(T, |Shared, Unit| {
                for (at, source) in self.units::<Shared>(index).iter().enumerate() {
                    value.as_mut_ptr().cast::<Unit>().add(at).write(source.load(Relaxed));
                }
            });
            value.assume_init()
        }
    }

    #[inline(always)]
    fn store(self, index: usize, value: T) {
        // SAFETY: the units are those of `T`, and `value` has as many.
        unsafe {
            in_units!(T, |Shared, Unit| {
                for (at, target) in self.units::<Shared>(index).iter().enumerate() {
                    target.store(unit::<T, Unit>(&value, at), Relaxed);
                }
            });
        }
    }

    /// Another group may be writing another field of the same element.
    #[inline(always)]
    fn __store_changes(self, index: usize, old: T, new: T) {
        // SAFETY: the units are those of `T`, and both values have as many.
        unsafe {
            in_units!(T, |Shared, Unit| {
                for (at, target) in self.units::<Shared>(index).iter().enumerate() {
                    let bits = unit::<T, Unit>(&new, at);
                    let changes = unit::<T, Unit>(&old, at) ^ bits;
                    if changes != 0 {
                        // Not a flip of the bits, which two groups writing one value would undo.
                        let merge = |current| Some(current & !changes | bits & changes);
                        let _ = target.fetch_update(Relaxed, Relaxed, merge);
                    }
                }
            });
        }
    }
}

/// Evaluates the expression with `$atomic` as the first element, which is one unit.
macro_rules! with_atomic {
    ($global:ident: $T:ty, |$atomic:ident| $body:expr) => {{
        const { assert!(align_of::<$T>() == size_of::<$T>(), "this target cannot align such an atomic") };
        if const { size_of::<$T>() == 8 } {
            // SAFETY: the type is aligned to eight bytes, so this is its unit.
            let $atomic = &unsafe { $global.units::<AtomicU64>(0) }[0];
            from_unit($body)
        } else {
            // SAFETY: an atomic scalar that does not have eight bytes has four, and that alignment.
            let $atomic = &unsafe { $global.units::<AtomicU32>(0) }[0];
            from_unit($body)
        }
    }};
}

#[inline(always)]
fn from_unit<T: AtomicScalar>(bits: impl crate::Primitive) -> T {
    T::from_vector(reinterpret(bits))
}

impl<T: Element> Access for Global<'_, T> {
    #[inline(always)]
    fn address(self) -> usize {
        self.first.addr().get()
    }

    #[inline(always)]
    fn window(self, start: usize, length: usize) -> Option<Self> {
        (length <= self.length.checked_sub(start)?).then(|| Self { length, ..self.at(start) })
    }
}

impl<T: AtomicScalar> Atomic<T> for Global<'_, T> {
    #[inline(always)]
    fn update(self, order: Ordering, change: impl Fn(T) -> Option<T>) -> T {
        with_atomic!(self: T, |atomic| {
            let step = |bits| change(from_unit(bits)).map(|new| reinterpret(new.into_vector()));
            atomic.fetch_update(order, load_part(order), step).unwrap_or_else(|old| old)
        })
    }

    #[inline(always)]
    fn fetch_add(self, order: Ordering, value: T) -> T {
        with_atomic!(self: T, |atomic| atomic.fetch_add(reinterpret(value.into_vector()), order))
    }
}
