//! `local!` arrays, in the shared memory that the launch adds.
//!
//! Only the kernel knows their types and lengths. So it lays them out before anything else, and if
//! the launch has not added just that much, it says how much and ends. The host then launches again.

use core::cell::Cell;
use core::marker::PhantomData;
use core::slice;

use super::Group;
use super::stop::ask_for_local_memory;
use crate::arch::target::memory::UNUSED_BYTES;
use crate::arch::target::threads::{block_id, dynamic_shared_bytes, exit};
use crate::kernel::watch::Watch;
use crate::kernel::{Element, Local};

/// Each array is at least so aligned, for the widest loads and copies.
const ALIGNMENT: usize = 16;

pub struct Layout {
    bytes: usize,
}

impl Default for Layout {
    #[inline(always)]
    fn default() -> Self {
        Self { bytes: UNUSED_BYTES }
    }
}

pub struct Array<T> {
    offset: usize,
    length: usize,
    /// Whether all items evidently give the same first value.
    is_value_uniform: bool,
    element: PhantomData<T>,
}

impl Layout {
    #[inline(always)]
    pub fn add<T: Element>(&mut self, length: usize, is_value_uniform: bool) -> Array<T> {
        const { assert!(align_of::<T>() <= 128, "local memory is aligned to at most 128 bytes") };
        let offset = self.bytes.checked_next_multiple_of(align_of::<T>().max(ALIGNMENT));
        let offset = offset.unwrap_or(usize::MAX);
        self.bytes = offset.saturating_add(size_of::<T>().max(1).saturating_mul(length));
        Array { offset, length, is_value_uniform, element: PhantomData }
    }

    /// Returns only if there is room for the arrays.
    #[inline(always)]
    pub fn claim(self, group: Group<'_>) {
        if self.bytes != dynamic_shared_bytes() as usize {
            let [x, y, z] = block_id();
            if x | y | z | group.linear() == 0 {
                ask_for_local_memory(self.bytes);
            }
            exit();
        }
    }
}

impl<T: Element> Array<T> {
    /// Fills the array with the first item's value.
    ///
    /// # Safety
    ///
    /// The layout that it is from must have been claimed, and be the kernel's only one.
    #[inline(always)]
    #[track_caller]
    pub unsafe fn declare<'a>(self, group: Group<'a>, value: T) -> Local<'a, T> {
        // SAFETY: the room exists and is aligned, any bits are an element, and items do not race.
        let cells: &[Cell<T>] = unsafe {
            slice::from_raw_parts(group.local_memory().add(self.offset).cast(), self.length)
        };
        let value = if self.is_value_uniform { value } else { group.broadcast(value, [0; 3]) };
        // The length fits, since the card has the room.
        group.share(self.length as u32, |index| cells[index as usize].set(value));
        group.meet();
        Local(cells, Watch::OFF)
    }
}
