//! The buffers that a launch deals out to items and groups, and a group's local arrays.

use core::cell::Cell;
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::slice;
pub use std::vec::Vec;

use super::slots::{Room, in_place};
use super::{Group, Item};
use crate::kernel::watch::{Observation, Sharing, Watch, observe};
use crate::kernel::{
    Element, Fault, Global, LaunchError, Local, MAX_LOCAL_BYTES, Memory, PerGroup,
};

/// A buffer in equal chunks, one for each item or each group of a launch.
pub struct Chunks<'a, T> {
    pub(super) first: *mut T,
    pub(super) size: usize,
    buffer: PhantomData<&'a mut [T]>,
}

/// A copy in a local variable is one that LLVM knows no store can change.
impl<T> Copy for Chunks<'_, T> {}

impl<T> Clone for Chunks<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

// SAFETY: each chunk goes to one thread, which is sending it.
unsafe impl<T: Send> Sync for Chunks<'_, T> {}

impl<'a, T> Chunks<'a, T> {
    pub(super) fn new(buffer: &'a mut [T], size: usize) -> Self {
        Self { first: buffer.as_mut_ptr(), size, buffer: PhantomData }
    }

    /// The item's element. It borrows from `item`, and so cannot outlast the region.
    ///
    /// # Safety
    ///
    /// The buffer must be from `Launch::elements` of the item's launch, and this may be called only
    /// once each time that the item runs a region.
    #[inline(always)]
    #[allow(clippy::mut_from_ref)]
    pub unsafe fn element<'r>(&'r self, item: &'r Item<'_>) -> &'r mut T {
        // SAFETY: there is an element for each linear id, and only this item has this one.
        unsafe { &mut *self.first.add(item.get_global_linear_id()) }
    }

    /// # Safety
    ///
    /// As for `element`, with a buffer from `Launch::item_chunks`.
    #[inline(always)]
    #[allow(clippy::mut_from_ref)]
    pub unsafe fn item_chunk<'r>(&'r self, item: &'r Item<'_>) -> &'r mut [T] {
        // SAFETY: there is a chunk for each linear id, and only this item has this one.
        unsafe {
            slice::from_raw_parts_mut(
                self.first.add(item.get_global_linear_id() * self.size),
                self.size,
            )
        }
    }

    /// # Safety
    ///
    /// The buffer must be from `Launch::group_chunks` of the group's launch.
    #[inline(always)]
    pub unsafe fn group_chunk(&self, group: &Group<'_>, name: &'static str) -> PerGroup<'_, T>
    where
        T: Element,
    {
        // SAFETY: there is a chunk for each group, a group runs once, and cells stay on its thread.
        let cells = unsafe {
            slice::from_raw_parts(self.first.add(group.place.index * self.size).cast(), self.size)
        };
        group.watched(name, Sharing::PerGroup, PerGroup(cells, Watch::OFF))
    }
}

/// Holds one `local!` array, if that fits. A larger one goes in a `Vec`, which is a variable of its
/// own because LLVM would clear the whole room along with it.
pub type LocalRoom = Room<{ in_place(16 * 1024) }>;

impl Group<'_> {
    /// The handle for this group's items to use.
    #[inline(always)]
    fn watched<M: Memory>(&self, name: &'static str, sharing: Sharing, memory: M) -> M {
        if self.place.watch.is_on() {
            let (first, element_bytes) = (memory.first_byte().addr(), size_of::<M::Element>());
            let addresses = first..first + memory.len() * element_bytes;
            observe(Observation::Array { name, sharing, addresses, element_bytes });
        }
        memory.with_watch_flag(self.place.watch)
    }

    #[inline(always)]
    pub fn global<'a, T: Element>(
        &self,
        name: &'static str,
        buffer: Global<'a, T>,
    ) -> Global<'a, T> {
        self.watched(name, Sharing::Global, buffer)
    }

    /// Fills an array anew, so that it holds nothing of another group's.
    #[inline(always)]
    #[track_caller]
    pub fn declare<'a, T: Element>(
        &mut self,
        name: &'static str,
        (room, heap): (&'a mut LocalRoom, &'a mut Vec<T>),
        value: T,
        length: usize,
    ) -> Result<Local<'a, T>, LaunchError> {
        const { T::CHECK_LAYOUT };
        self.local_bytes =
            self.local_bytes.saturating_add(size_of::<T>().max(1).saturating_mul(length));
        if self.local_bytes > MAX_LOCAL_BYTES {
            return Err(self.fault(Fault::LocalMemoryLimit { bytes: self.local_bytes }, None));
        }
        let elements = if LocalRoom::fits::<T>(length) {
            // SAFETY: the room is large enough, and aligned enough.
            let room: &mut [MaybeUninit<T>] =
                unsafe { slice::from_raw_parts_mut((&raw mut *room).cast(), length) };
            room.fill(MaybeUninit::new(value));
            // SAFETY: it has just been filled.
            unsafe { room.assume_init_mut() }
        } else {
            *heap = std::vec![value; length];
            &mut heap[..length]
        };
        Ok(self.watched(
            name,
            Sharing::Local,
            Local(Cell::from_mut(elements).as_slice_of_cells(), Watch::OFF),
        ))
    }
}
