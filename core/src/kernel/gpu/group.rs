//! A running thread, and its barriers.

use core::cell::Cell;
use core::hint::assert_unchecked;
use core::sync::atomic::Ordering::AcqRel;

use super::Plan;
use super::stop::stop;
use super::warp::Warp;
use crate::arch::target::memory::{
    SCRATCH_BYTES, UNUSED_BYTES, dynamic_shared, finish_copies, scratch,
};
use crate::arch::target::threads::{Block, Members, block_id, block_size, thread_id};
use crate::kernel::builtins::sync::{FenceFlags, MemoryScope, atomic_work_item_fence};
use crate::kernel::device::USUAL_ITEMS;
use crate::kernel::item::{Item, Place};
use crate::kernel::watch::Watch;
use crate::kernel::{Fault, MAX_GROUP_SIZE, SUB_GROUP_SIZE};

/// Collectives use the two sides of the scratch memory by turns. Each has a barrier, so by the time
/// that a side is written again, everyone has read it.
pub(super) const SIDE_BYTES: usize = SCRATCH_BYTES / 2;

pub struct Thread {
    block: Block,
    place: Place,
    local: [usize; 3],
    linear: u32,
    count: u32,
    /// Whether the count is a constant.
    is_usual: bool,
    scratch: *mut u8,
    side: Cell<usize>,
    local_memory: *mut u8,
}

impl Thread {
    /// There is none for a usual entry that is never launched.
    ///
    /// # Safety
    ///
    /// The plan must be this launch's, checked against `required`, and usual if that is claimed. The
    /// promises that the module names must hold.
    #[inline(always)]
    pub unsafe fn new(
        plan: &Plan,
        required: Option<[usize; 3]>,
        dimensions: usize,
        is_usual: bool,
    ) -> Option<Self> {
        let (scratch, local_memory) = (scratch(), dynamic_shared());
        let known = if is_usual { Some(Plan::usual_size(required, dimensions)?) } else { required };
        let mut plan = *plan;
        plan.geometry.local = known.unwrap_or(plan.geometry.local);
        let Plan { geometry, first_group } =
            if is_usual { plan.as_usual(plan.geometry.local) } else { plan };
        let (mut local, mut size, mut id) = (thread_id(), block_size(), first_group);
        for axis in [0, 1, 2] {
            id[axis] += block_id()[axis] as usize;
            let limit = known.map_or(MAX_GROUP_SIZE, |size| size[axis]) as u32;
            if is_usual || limit == 1 {
                size[axis] = limit;
            }
            if is_usual {
                // SAFETY: the group is full, and within the range.
                unsafe { assert_unchecked(id[axis] < USUAL_ITEMS / limit as usize) };
            }
            if is_usual && axis > 0 && limit == 1 {
                id[axis] = 0;
            }
            if limit == 1 {
                local[axis] = 0;
            }
            // SAFETY: a block has the size of its group. This spares tests of indices.
            unsafe { assert_unchecked(local[axis] < limit && size[axis] <= limit) };
        }
        let [across, down, _] = geometry.groups;
        let place = Place {
            geometry,
            id,
            index: (id[2] * down + id[1]) * across + id[0],
            size: widened(size),
            watch: Watch::OFF,
        };
        Some(Self {
            // SAFETY: the caller promises it.
            block: unsafe { Block::new() },
            place,
            local: widened(local),
            linear: (local[2] * size[1] + local[1]) * size[0] + local[0],
            count: size[0] * size[1] * size[2],
            is_usual,
            scratch,
            side: Cell::new(0),
            local_memory,
        })
    }

    #[inline(always)]
    pub fn group(&self) -> Group<'_> {
        Group { thread: self, is_counted: false, active: None }
    }
}

#[inline(always)]
fn widened([x, y, z]: [u32; 3]) -> [usize; 3] {
    [x as usize, y as usize, z as usize]
}

#[derive(Clone, Copy)]
pub struct Group<'a> {
    thread: &'a Thread,
    is_counted: bool,
    /// The threads of the warp that are on this path, if turns have shown them.
    active: Option<Members>,
}

impl<'a> Group<'a> {
    #[inline(always)]
    pub fn item(self) -> Item<'a> {
        let Thread { place, local, linear, .. } = self.thread;
        Item { place, local: *local, linear: *linear as usize }
    }

    /// A thread that faults ends alone, and others could wait for its results for ever. So at a
    /// broadcast, and in a loop with no evident end, they count who comes and stop if one is missing.
    #[inline(always)]
    #[must_use]
    pub fn counted(self) -> Self {
        Self { is_counted: true, ..self }
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn meet(self) {
        if self.is_counted {
            all_came(self.thread.block.counting_barrier(), self.count());
        } else {
            self.thread.block.barrier();
        }
    }

    /// A meeting that follows another with nothing between that could fault.
    #[inline(always)]
    pub(super) fn meet_again(self) {
        self.thread.block.barrier();
    }

    #[inline(always)]
    #[track_caller]
    pub fn barrier(self) {
        self.meet();
    }

    #[inline(always)]
    #[track_caller]
    pub fn sub_group_barrier(self) {
        self.sub_group().members.barrier();
    }

    /// Runs a barrier of the items in `among`, between two fences if its scope is wider than that.
    #[inline(always)]
    pub fn fenced(
        among: MemoryScope,
        flags: FenceFlags,
        scope: MemoryScope,
        barrier: impl FnOnce(),
    ) {
        let fence = || {
            if !among.includes(scope) {
                atomic_work_item_fence(flags, AcqRel, scope);
            }
        };
        fence();
        barrier();
        fence();
    }

    #[inline(always)]
    #[track_caller]
    pub fn wait(self) {
        finish_copies();
        self.meet();
    }

    #[inline(always)]
    #[track_caller]
    pub fn copy_fence(self) {
        self.wait();
    }

    #[inline(always)]
    pub(super) fn linear(self) -> u32 {
        self.thread.linear
    }

    #[inline(always)]
    pub(super) fn count(self) -> u32 {
        self.thread.count
    }

    #[inline(always)]
    pub(super) fn is_usual(self) -> bool {
        self.thread.is_usual
    }

    /// This thread's warp, which has `size` lanes.
    #[inline(always)]
    pub(super) fn warp_of(self, size: u32) -> Warp {
        let lane = self.linear() % SUB_GROUP_SIZE as u32;
        Warp { members: self.thread.block.warp(size), lane, size, has_gaps: false }
    }

    #[inline(always)]
    pub(super) fn warp(self) -> Warp {
        if self.is_usual() && self.count().is_multiple_of(SUB_GROUP_SIZE as u32) {
            return self.warp_of(SUB_GROUP_SIZE as u32);
        }
        let first = self.linear() - self.linear() % SUB_GROUP_SIZE as u32;
        self.warp_of((self.count() - first).min(SUB_GROUP_SIZE as u32))
    }

    #[inline(always)]
    pub(super) fn active(self) -> Members {
        self.active.unwrap_or(self.warp().members)
    }

    #[inline(always)]
    pub(super) fn narrowed_to(self, active: Members) -> Self {
        Self { active: Some(active), ..self }
    }

    /// The warp, for a function of the sub-group alone.
    #[inline(always)]
    #[track_caller]
    pub(super) fn sub_group(self) -> Warp {
        let warp = self.warp();
        if self.is_counted {
            all_came(warp.members.count(), warp.size);
        }
        warp
    }

    /// The side of the scratch memory whose turn it is. The caller must then meet the group.
    #[inline(always)]
    pub(super) fn next_side(self) -> *mut u8 {
        let side = self.thread.side.get();
        self.thread.side.set(side ^ SIDE_BYTES);
        // SAFETY: there are two sides.
        unsafe { self.thread.scratch.add(UNUSED_BYTES + side) }
    }

    #[inline(always)]
    pub(super) fn local_memory(self) -> *mut u8 {
        self.thread.local_memory
    }
}

#[inline(always)]
#[track_caller]
fn all_came(reached: u32, of: u32) {
    if reached != of {
        stop(Fault::Divergence { reached: reached as usize, of: of as usize });
    }
}
