//! Memory that every item of a launch can reach.
//!
//! Groups run on different threads, so each access is made of relaxed atomics. All accesses to one
//! type have one size, because Rust does not allow atomics of different sizes to race.

use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::NonNull;
#[cfg(target_has_atomic = "64")]
use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;
use core::sync::atomic::{AtomicU8, AtomicU16, AtomicU32};

use super::{Access, Element, Memory, Part, Reach, out_of_bounds, report};
use crate::kernel::watch::{Action, Watch};

/// A kernel parameter: a whole buffer, any element of which any item may read or write.
///
/// Index it in a kernel, or use the methods of [`Memory`]. A race on it is no undefined behaviour,
/// but an element wider than its alignment or than eight bytes may end up with parts of each value.
#[derive(Clone, Copy)]
pub struct Global<'a, T> {
    /// Valid for `length` elements during `'a`, and reached only by atomics of its unit.
    first: NonNull<T>,
    length: usize,
    watch: Watch,
    buffer: PhantomData<&'a Cell<T>>,
}

/// Shows the length, since reading the elements could be a race.
impl<T> core::fmt::Debug for Global<'_, T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Global").field("len", &self.length).finish_non_exhaustive()
    }
}

// SAFETY: every access through a handle is atomic, and an element has no pointer to share.
unsafe impl<T: Element> Send for Global<'_, T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Element> Sync for Global<'_, T> {}

#[cfg(not(target_has_atomic = "64"))]
use {AtomicU32 as WidestAtomic, u32 as Widest};
#[cfg(target_has_atomic = "64")]
use {AtomicU64 as WidestAtomic, u64 as Widest};

/// Evaluates the expression with `$Atomic` and `$Unit` as the types that `$T` is accessed in.
/// Their size divides its alignment, and so its size and address too.
macro_rules! in_units {
    ($T:ty, |$Atomic:ident, $Unit:ident| $body:expr) => {
        in_units!($T, $Atomic, $Unit, $body; WidestAtomic Widest, AtomicU32 u32, AtomicU16 u16, AtomicU8 u8)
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
    /// # Safety
    ///
    /// The elements must be valid during `'a`, and nothing but such handles may reach them.
    #[inline(always)]
    pub(in crate::kernel) unsafe fn from_raw_parts(first: *mut T, length: usize) -> Self {
        const { T::CHECK_LAYOUT };
        // SAFETY: a pointer to valid elements is not null.
        let first = unsafe { NonNull::new_unchecked(first) };
        Self { first, length, watch: Watch::OFF, buffer: PhantomData }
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
        report(self, Action::Read, index, None);
        let mut value = MaybeUninit::<T>::uninit();
        #[cfg(target_arch = "nvptx64")]
        if const { align_of::<T>() >= 16 } {
            // SAFETY: the units are those of `T`, in global memory, and so aligned that they pair up.
            unsafe {
                for (at, pair) in
                    self.units::<AtomicU64>(index).as_chunks::<2>().0.iter().enumerate()
                {
                    let words = crate::arch::target::memory::load_pair(pair.as_ptr().cast());
                    value.as_mut_ptr().cast::<[u64; 2]>().add(at).write(words);
                }
                return value.assume_init();
            }
        }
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
        report(self, Action::Write, index, None);
        #[cfg(target_arch = "nvptx64")]
        if const { align_of::<T>() >= 16 } {
            // SAFETY: as in `load`.
            unsafe {
                for (at, pair) in
                    self.units::<AtomicU64>(index).as_chunks::<2>().0.iter().enumerate()
                {
                    let words = [unit(&value, 2 * at), unit(&value, 2 * at + 1)];
                    crate::arch::target::memory::store_pair(pair.as_ptr().cast_mut().cast(), words);
                }
            }
            return;
        }
        // SAFETY: the units are those of `T`, and `value` has as many.
        unsafe {
            in_units!(T, |Shared, Unit| {
                for (at, target) in self.units::<Shared>(index).iter().enumerate() {
                    target.store(unit::<T, Unit>(&value, at), Relaxed);
                }
            });
        }
    }
}

impl<T: Element> Access<T> for Global<'_, T> {
    const REACH: Reach = Reach::Launch;

    #[inline(always)]
    fn first_byte(self) -> *mut u8 {
        self.first.as_ptr().cast()
    }

    #[inline(always)]
    fn watch_flag(self) -> Watch {
        self.watch
    }

    #[inline(always)]
    fn with_watch_flag(self, watch: Watch) -> Self {
        Self { watch, ..self }
    }

    #[inline(always)]
    fn load_part<R>(self, index: usize, read: impl FnOnce(&T) -> R + 'static) -> R {
        read(&self.with_watch_flag(Watch::OFF).load(index))
    }

    #[inline(always)]
    fn change_part(
        self,
        index: usize,
        change: impl FnOnce(&mut T) -> Option<Part> + 'static,
    ) -> Option<Part> {
        let old = self.with_watch_flag(Watch::OFF).load(index);
        let mut new = old;
        let part = change(&mut new);
        // SAFETY: the units are those of `T`, and both values have as many.
        unsafe {
            in_units!(T, |Shared, Unit| {
                for (at, target) in self.units::<Shared>(index).iter().enumerate() {
                    let bits = unit::<T, Unit>(&new, at);
                    let named = part
                        .map_or(0, |part| Unit::from_ne_bytes(part.mask(at * size_of::<Unit>())));
                    // An `IndexMut` of the user's may have changed more than the part.
                    let written = named | (unit::<T, Unit>(&old, at) ^ bits);
                    if written == Unit::MAX {
                        target.store(bits, Relaxed);
                    } else if written != 0 {
                        let merge = |current| Some(current & !written | bits & written);
                        let _ = target.fetch_update(Relaxed, Relaxed, merge);
                    }
                }
            });
        }
        part
    }
}

/// Calls `visit` with the address of each unit that `bytes` bytes from `start` overlap, and with
/// where the overlap is in the unit and in those bytes.
#[cfg(not(target_arch = "nvptx64"))]
#[inline(always)]
fn each_unit<T, P>(
    start: *mut u8,
    unit: usize,
    mut visit: impl FnMut(*mut u8, core::ops::Range<usize>, usize),
) {
    let mut walk = core::convert::identity(
        #[inline(always)]
        |mut skipped: usize| {
            let mut done = 0;
            while done < size_of::<P>() {
                let length = (unit - skipped).min(size_of::<P>() - done);
                visit(
                    start.wrapping_add(done).wrapping_sub(skipped),
                    skipped..skipped + length,
                    done,
                );
                (done, skipped) = (done + length, 0);
            }
        },
    );
    // Even a field of an aligned type may start within a unit, if its struct is packed.
    match if size_of::<P>() == size_of::<T>() { 0 } else { start.addr() % unit } {
        // Here the lengths are constants.
        0 => walk(0),
        skipped => walk(skipped),
    }
}

/// Reads an element of a `Global<T>`, or a part of one.
///
/// # Safety
///
/// `from` must point to such a part.
#[cfg(not(target_arch = "nvptx64"))]
#[inline(always)]
pub unsafe fn read_racy<T, P>(from: *mut u8) -> MaybeUninit<P> {
    let mut part = MaybeUninit::<P>::uninit();
    let to = part.as_mut_ptr().cast::<u8>();
    in_units!(T, |Shared, Unit| each_unit::<T, P>(
        from,
        size_of::<Unit>(),
        |unit, overlap, done| {
            // SAFETY: the unit is in the element, and the overlap in the part.
            unsafe {
                let bytes = Shared::from_ptr(unit.cast()).load(Relaxed).to_ne_bytes();
                to.add(done)
                    .copy_from_nonoverlapping(bytes.as_ptr().add(overlap.start), overlap.len());
            }
        }
    ));
    part
}

/// Writes such a part, and leaves the rest of each unit to whoever else writes it.
///
/// # Safety
///
/// As for `read_racy`. Every byte of the part must be initialised.
#[cfg(not(target_arch = "nvptx64"))]
#[inline(always)]
pub unsafe fn write_racy<T, P>(to: *mut u8, part: MaybeUninit<P>) {
    let from = part.as_ptr().cast::<u8>();
    in_units!(T, |Shared, Unit| each_unit::<T, P>(to, size_of::<Unit>(), |unit, overlap, done| {
        let merged = |old: Unit| {
            let mut bytes = old.to_ne_bytes();
            // SAFETY: the overlap is in the unit and in the part.
            unsafe {
                from.add(done)
                    .copy_to_nonoverlapping(bytes.as_mut_ptr().add(overlap.start), overlap.len())
            };
            Unit::from_ne_bytes(bytes)
        };
        // SAFETY: the unit is in the element.
        let unit = unsafe { Shared::from_ptr(unit.cast()) };
        if overlap.len() == size_of::<Unit>() {
            unit.store(merged(0), Relaxed);
        } else {
            let _ = unit.fetch_update(Relaxed, Relaxed, |old| Some(merged(old)));
        }
    }));
}
