//! A running thread, and its barriers.

use core::cell::Cell;
use core::hint::assert_unchecked;

use super::Plan;
use super::stop::stop;
use super::warp::Warp;
use crate::arch::target::memory::{SCRATCH_BYTES, dynamic_shared, finish_copies, scratch};
use crate::arch::target::threads::{Block, block_id, block_size, thread_id};
use crate::kernel::item::{Item, Place};
use crate::kernel::range::{DEFAULT_GROUP_SIZE, Geometry};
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
    /// The likeliest count, which is a constant.
    usual_count: u32,
    scratch: *mut u8,
    side: Cell<usize>,
    local_memory: *mut u8,
}

impl Thread {
    /// # Safety
    ///
    /// The plan must be this launch's, checked against `required`, and the promises that the module
    /// names must hold.
    #[inline(always)]
    pub unsafe fn new(plan: &Plan, required: Option<[usize; 3]>) -> Self {
        let (scratch, local_memory) = (scratch(), dynamic_shared());
        let geometry = Geometry { local: required.unwrap_or(plan.geometry.local), ..plan.geometry };
        let (mut local, mut size, mut id) = (thread_id(), block_size(), plan.first_group);
        for axis in 0..3 {
            id[axis] += block_id()[axis] as usize;
            if geometry.local[axis] == 1 && required.is_some() {
                (local[axis], size[axis]) = (0, 1);
            }
            let limit = required.map_or(MAX_GROUP_SIZE, |size| size[axis]) as u32;
            // SAFETY: a block has the size of its group. This spares tests of indices.
            unsafe { assert_unchecked(local[axis] < limit && size[axis] <= limit) };
        }
        let usual_count = required.map_or(DEFAULT_GROUP_SIZE, |[x, y, z]| x * y * z) as u32;
        let [across, down, _] = geometry.groups;
        let place = Place {
            geometry,
            id,
            index: (id[2] * down + id[1]) * across + id[0],
            size: widened(size),
        };
        Self {
            // SAFETY: the caller promises it.
            block: unsafe { Block::new() },
            place,
            local: widened(local),
            linear: (local[2] * size[1] + local[1]) * size[0] + local[0],
            count: size[0] * size[1] * size[2],
            usual_count,
            scratch,
            side: Cell::new(0),
            local_memory,
        }
    }

    #[inline(always)]
    pub fn group(&self) -> Group<'_> {
        Group { thread: self, is_in_loop: false }
    }
}

#[inline(always)]
fn widened([x, y, z]: [u32; 3]) -> [usize; 3] {
    [x as usize, y as usize, z as usize]
}

#[derive(Clone, Copy)]
pub struct Group<'a> {
    thread: &'a Thread,
    is_in_loop: bool,
}

impl<'a> Group<'a> {
    #[inline(always)]
    pub fn item(self) -> Item<'a> {
        let Thread { place, local, linear, .. } = self.thread;
        Item { place, local: *local, linear: *linear as usize }
    }

    /// A thread that faults ends alone, and a loop could wait for its results for ever. So in a loop
    /// each meeting counts those who come, and they all stop if one is missing.
    #[inline(always)]
    #[must_use]
    pub fn in_loop(self) -> Self {
        Self { is_in_loop: true, ..self }
    }

    #[inline(always)]
    #[track_caller]
    pub fn meet(self) {
        if self.is_in_loop {
            all_came(self.thread.block.counting_barrier(), self.count());
        } else {
            self.thread.block.barrier();
        }
    }

    #[inline(always)]
    #[track_caller]
    pub fn meet_after_copies(self) {
        finish_copies();
        self.meet();
    }

    #[inline(always)]
    #[track_caller]
    pub fn meet_in_sub_groups(self) {
        self.sub_group().members.barrier();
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
    pub(super) fn usual_count(self) -> u32 {
        self.thread.usual_count
    }

    /// This thread's warp, which has `size` lanes.
    #[inline(always)]
    pub(super) fn warp_of(self, size: u32) -> Warp {
        let lane = self.linear() % SUB_GROUP_SIZE as u32;
        Warp { members: self.thread.block.warp(size), lane, size }
    }

    #[inline(always)]
    pub(super) fn warp(self) -> Warp {
        let first = self.linear() - self.linear() % SUB_GROUP_SIZE as u32;
        self.warp_of((self.count() - first).min(SUB_GROUP_SIZE as u32))
    }

    /// The warp, for a function of the sub-group alone.
    #[inline(always)]
    #[track_caller]
    pub(super) fn sub_group(self) -> Warp {
        let warp = self.warp();
        if self.is_in_loop {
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
        unsafe { self.thread.scratch.add(side) }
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
