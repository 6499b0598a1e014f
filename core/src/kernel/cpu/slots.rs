//! Where a variable lives between regions.
//!
//! A slot starts uninitialised. The macro reads one only where its variable is in scope, and so
//! only for items that have run the `let` that set it.

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut, Range};
use std::boxed::Box;
use std::vec::Vec;

use super::Item;
use crate::kernel::MAX_GROUP_SIZE;

#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be kept across a barrier or collective",
    label = "only a `Copy` value can",
    note = "finish with it before the statement that has the barrier, or make it again afterwards"
)]
pub trait Kept: Copy {}

#[diagnostic::do_not_recommend]
impl<T: Copy> Kept for T {}

/// A parameter, which each region reads again.
#[inline(always)]
pub fn kept<T: Kept>(value: T) -> T {
    value
}

/// Room for `BYTES` bytes in place, where LLVM can tell it from all other memory.
#[repr(C, align(128))]
pub struct Room<const BYTES: usize>(MaybeUninit<[u8; BYTES]>);

impl<const BYTES: usize> Room<BYTES> {
    pub const EMPTY: Self = Self(MaybeUninit::uninit());

    pub const fn fits<T>(count: usize) -> bool {
        align_of::<T>() <= align_of::<Self>() && size_of::<T>().saturating_mul(count) <= BYTES
    }
}

/// Unoptimised code keeps several copies of each variable on the stack, so it uses the heap.
pub(super) const fn in_place(bytes: usize) -> usize {
    if cfg!(debug_assertions) { 0 } else { bytes }
}

type PrivateRoom = Room<{ in_place(8 * MAX_GROUP_SIZE) }>;

/// A value for each item.
pub struct Private<T> {
    room: PrivateRoom,
    /// Empty if the values fit the room.
    heap: Box<[MaybeUninit<T>]>,
}

impl<T> Private<T> {
    const IN_PLACE: bool = PrivateRoom::fits::<T>(MAX_GROUP_SIZE);

    #[inline(always)]
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Self {
            room: Room::EMPTY,
            heap: Box::new_uninit_slice(if Self::IN_PLACE { 0 } else { MAX_GROUP_SIZE }),
        }
    }

    /// For a kernel that has so many that they could overflow the stack.
    #[inline(never)]
    pub fn boxed() -> Boxed<T> {
        Boxed(Box::new(Self::new()))
    }

    /// Valid for `MAX_GROUP_SIZE` values.
    #[inline(always)]
    pub(super) fn first(&self) -> *const T {
        if Self::IN_PLACE { (&raw const self.room).cast() } else { self.heap.as_ptr().cast() }
    }

    #[inline(always)]
    pub(super) fn first_mut(&mut self) -> *mut T {
        if Self::IN_PLACE { (&raw mut self.room).cast() } else { self.heap.as_mut_ptr().cast() }
    }

    #[inline(always)]
    pub fn set(&mut self, item: Item<'_>, value: T)
    where
        T: Kept,
    {
        // SAFETY: an item's linear id is below `MAX_GROUP_SIZE`.
        unsafe { self.first_mut().add(item.linear).write(value) }
    }

    /// # Safety
    ///
    /// The item must have set its value, which also shows that `T` is `Copy`.
    #[inline(always)]
    pub unsafe fn get(&self, item: Item<'_>) -> T {
        // SAFETY: as in `set`, and the caller promises the rest.
        unsafe { self.first().add(item.linear).read() }
    }

    /// # Safety
    ///
    /// The items with these linear ids must have set their values.
    #[inline(always)]
    pub(super) unsafe fn values(&self, items: Range<usize>) -> &[T] {
        // SAFETY: the caller promises it.
        unsafe {
            core::slice::from_raw_parts(self.first().add(items.start), items.end - items.start)
        }
    }

    /// # Safety
    ///
    /// As for `values`.
    #[inline(always)]
    pub(super) unsafe fn values_mut(&mut self, items: Range<usize>) -> &mut [T] {
        // SAFETY: the caller promises it.
        unsafe {
            core::slice::from_raw_parts_mut(
                self.first_mut().add(items.start),
                items.end - items.start,
            )
        }
    }
}

/// With a bare `Box` in a generic kernel, rustc 1.95 crashes.
pub struct Boxed<T>(Box<Private<T>>);

impl<T> Deref for Boxed<T> {
    type Target = Private<T>;

    #[inline]
    fn deref(&self) -> &Private<T> {
        &self.0
    }
}

impl<T> DerefMut for Boxed<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Private<T> {
        &mut self.0
    }
}

/// The argument of a helper or a collective: one value for all the active items, or a slot.
pub enum Argument<'a, T> {
    Uniform(T),
    Private(&'a Private<T>),
}

impl<T: Copy> Argument<'_, T> {
    /// # Safety
    ///
    /// The item must have set its value.
    #[inline(always)]
    pub unsafe fn get(&self, item: Item<'_>) -> T {
        // SAFETY: the caller promises it.
        unsafe { self.at(item.linear) }
    }

    /// # Safety
    ///
    /// The item with this linear id must have set its value.
    #[inline(always)]
    pub(super) unsafe fn at(&self, linear: usize) -> T {
        match self {
            Self::Uniform(value) => *value,
            // SAFETY: the caller promises it.
            Self::Private(values) => unsafe { values.first().add(linear).read() },
        }
    }
}

/// Each item's iterator, for a `for` loop around a barrier.
pub struct Iterators<I>(Vec<Option<I>>);

impl<I: Iterator> Iterators<I> {
    #[inline(always)]
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Self(Vec::new())
    }

    #[inline(always)]
    pub fn start(&mut self, item: Item<'_>, values: impl IntoIterator<IntoIter = I>) {
        self.0.resize_with(item.place.count(), || None);
        self.0[item.linear] = Some(values.into_iter());
    }

    #[inline(always)]
    pub fn next(&mut self, item: Item<'_>) -> Option<I::Item> {
        self.0[item.linear].as_mut()?.next()
    }
}
