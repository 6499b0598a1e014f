//! The collectives. A group combines its sub-groups' totals through scratch memory.

use core::ptr::copy_nonoverlapping;

use super::group::{Group, SIDE_BYTES};
use super::stop::stop;
use super::warp::{LANES, Warp, lane_of};
use crate::kernel::combinable::{Collective, Combinable};
use crate::kernel::trees::operator::Operator;
use crate::kernel::trees::{absent, combine, identity};
use crate::kernel::{Element, Fault};
use crate::types::lane::Lane;

/// With up to so many sub-groups, each item combines their totals itself, which saves a barrier.
const FEW: u32 = 8;

/// One side of the scratch memory, as 64 values.
#[derive(Clone, Copy)]
struct Slots<T>(*mut T);

impl<T: Combinable> Slots<T> {
    const COUNT: u32 = 2 * LANES;

    #[inline(always)]
    fn of(group: Group<'_>) -> Self {
        const { assert!(Self::COUNT as usize * size_of::<T>() <= SIDE_BYTES) };
        Self(group.next_side().cast())
    }

    #[inline(always)]
    fn set(self, index: u32, value: T) {
        // SAFETY: this file's indices are below the count, since a group has at most 32 sub-groups.
        // One item writes a slot, and a barrier comes before any other reads it.
        unsafe { self.0.add(index as usize).write(value) }
    }

    #[inline(always)]
    fn get(self, index: u32) -> T {
        // SAFETY: as in `set`. If the writer has faulted, the slot holds other bits, which will do.
        unsafe { self.0.add(index as usize).read() }
    }
}

impl Group<'_> {
    /// The number of sub-groups as a constant, if they are few and full.
    #[inline(always)]
    fn few_sub_groups(self) -> Option<u32> {
        let count = self.count();
        (self.is_usual() && count.is_multiple_of(LANES) && count <= FEW * LANES)
            .then_some(count / LANES)
    }

    /// Leaves each sub-group's total in its slot. Then the first sub-group, which is full if there is
    /// another, runs `step` on those, and leaves its results in the later half of the slots.
    #[inline(always)]
    #[track_caller]
    fn across_sub_groups<O: Operator, T: Combinable>(
        self,
        slots: Slots<T>,
        total: T,
        step: impl FnOnce(Warp, T) -> T,
    ) {
        let (warp, index) = (self.warp(), self.linear() / LANES);
        if warp.lane == warp.size - 1 {
            slots.set(index, total);
        }
        self.meet();
        if index == 0 {
            let exists = warp.lane * LANES < self.count();
            let total = if exists { slots.get(warp.lane) } else { absent::<T, O>() };
            slots.set(LANES + warp.lane, step(warp, total));
        }
        self.meet_again();
    }

    #[inline(always)]
    #[track_caller]
    pub fn reduce<O: Operator, T: Collective>(self, mut value: T) -> T {
        let lane = lane_of(&mut value);
        *lane = self.reduce_lane::<O, _>(*lane);
        value
    }

    #[inline(always)]
    #[track_caller]
    fn reduce_lane<O: Operator, T: Combinable>(self, value: T) -> T {
        let slots = Slots::of(self);
        let Some(count) = self.few_sub_groups() else {
            let total = self.warp().total::<O, T>(value);
            self.across_sub_groups::<O, T>(slots, total, Warp::total::<O, T>);
            return slots.get(LANES);
        };
        let warp = self.warp_of(LANES);
        let total = warp.total::<O, T>(value);
        if warp.lane == 0 {
            slots.set(self.linear() / LANES, total);
        }
        self.meet();
        let total = |index| if index < count { slots.get(index) } else { absent::<T, O>() };
        let two = |index| combine::<_, O>(total(index), total(index + 4));
        let four = |index| combine::<_, O>(two(index), two(index + 2));
        combine::<_, O>(four(0), four(1))
    }

    #[inline(always)]
    #[track_caller]
    pub fn scan<O: Operator, const INCLUSIVE: bool, T: Collective>(self, mut value: T) -> T {
        let lane = lane_of(&mut value);
        *lane = self.scan_lane::<O, INCLUSIVE, _>(*lane);
        value
    }

    #[inline(always)]
    #[track_caller]
    fn scan_lane<O: Operator, const INCLUSIVE: bool, T: Combinable>(self, value: T) -> T {
        let (slots, index) = (Slots::of(self), self.linear() / LANES);
        if self.few_sub_groups() != Some(FEW) {
            let warp = self.warp();
            let running = warp.running_total::<O, T>(value);
            self.across_sub_groups::<O, T>(slots, running, Warp::running_total::<O, T>);
            let before =
                |index| if index == 0 { absent::<T, O>() } else { slots.get(LANES + index - 1) };
            return carried::<O, INCLUSIVE, T>(warp, index, running, before, |at| slots.get(at));
        }
        let warp = self.warp_of(LANES);
        let running = warp.running_total::<O, T>(value);
        // Each sub-group has a row with the eight totals before it, so that two wide loads fetch them.
        // This one's goes in each later row, and stands for a missing one in the others.
        let total = warp.read(running, LANES - 1);
        if warp.lane < FEW {
            let place = warp.lane * FEW + index.wrapping_sub(warp.lane) % FEW;
            slots.set(place, if index < warp.lane { total } else { absent::<T, O>() });
        }
        self.meet();
        let two = |first| combine::<_, O>(slots.get(first), slots.get(first + 1));
        let four = |first| combine::<_, O>(two(first), two(first + 2));
        let before = |index| combine::<_, O>(four(index * FEW), four(index * FEW + 4));
        carried::<O, INCLUSIVE, T>(warp, index, running, before, |at| slots.get((at + 2) * FEW - 1))
    }

    #[inline(always)]
    #[track_caller]
    pub fn broadcast<T: Element>(self, mut value: T, id @ [x, y, z]: [usize; 3]) -> T {
        let item = self.item();
        let size @ [width, height, depth] = item.place.size;
        if x >= width || y >= height || z >= depth {
            stop(Fault::IdOutOfRange { id, size });
        }
        let mut at = 0;
        while at < size_of::<T>() {
            let (side, bytes) = (self.next_side(), (size_of::<T>() - at).min(SIDE_BYTES));
            // SAFETY: the bytes are within the value and the side. One item writes them, before the
            // barrier. An element has no padding, and any bits are one.
            unsafe {
                let part = (&raw mut value).cast::<u8>().add(at);
                if item.linear == x + width * (y + height * z) {
                    copy_nonoverlapping(part, side, bytes);
                }
                self.counted().meet();
                copy_nonoverlapping(side, part, bytes);
            }
            at += SIDE_BYTES;
        }
        value
    }

    #[inline(always)]
    #[track_caller]
    pub fn sub_group_reduce<O: Operator, T: Collective>(self, value: T) -> T {
        self.sub_group().reduce::<O, T>(value)
    }

    #[inline(always)]
    #[track_caller]
    pub fn sub_group_scan<O: Operator, const INCLUSIVE: bool, T: Collective>(self, value: T) -> T {
        self.sub_group().scan::<O, INCLUSIVE, T>(value)
    }

    #[inline(always)]
    #[track_caller]
    pub fn sub_group_broadcast<T: Element>(self, value: T, id: usize) -> T {
        self.sub_group_shuffle(value, id, |_, id, _| id)
    }

    /// `source` gets the item's lane, its operand and its sub-group's size, and names a lane to read.
    #[inline(always)]
    #[track_caller]
    pub fn sub_group_shuffle<T: Element>(
        self,
        value: T,
        operand: usize,
        source: impl FnOnce(usize, usize, usize) -> usize,
    ) -> T {
        let warp = self.sub_group();
        let size = warp.size as usize;
        let id = source(warp.lane as usize, operand, size);
        if id >= size {
            stop(Fault::IdOutOfRange { id: [id, 0, 0], size: [size, 1, 1] });
        }
        warp.read(value, id as u32)
    }
}

/// Ends a scan in the sub-group `index`. For a sub-group, `before` combines the totals of all the
/// earlier ones, and `total` gives its own.
#[inline(always)]
fn carried<O: Operator, const INCLUSIVE: bool, T: Combinable>(
    warp: Warp,
    index: u32,
    running: T,
    before: impl Fn(u32) -> T,
    total: impl Fn(u32) -> T,
) -> T {
    let carry = before(index);
    let inclusive = combine::<_, O>(carry, running);
    if INCLUSIVE {
        return inclusive;
    }
    warp.moved_along(inclusive, || match index {
        0 => identity::<T, O>(),
        // The item before has these same terms, but in another order.
        _ if T::Elem::LANE_KIND.is_float() => combine::<_, O>(before(index - 1), total(index - 1)),
        _ => carry,
    })
}
