//! OpenCL's happens-before: whether barriers, atomics or waits put an earlier access before the one at hand.
//!
//! One clock serves the launch, and ticks at each group, barrier, release and copy. Barriers need
//! only the time of the latest. What atomics add is left to [`Messages`].

use core::cell::RefCell;
use core::ops::Range;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::vec::Vec;

use super::messages::{Messages, Moment, Step};
use super::stamp::{COPIES, Space, Stamp};
use crate::kernel::builtins::copy::Event;
use crate::kernel::builtins::sync::{
    CLK_GLOBAL_MEM_FENCE, CLK_LOCAL_MEM_FENCE, FenceFlags, MemoryScope,
};
use crate::kernel::memory::atomic::Order;
use crate::kernel::watch::Source;
use crate::kernel::{MAX_GROUP_SIZE, SUB_GROUP_SIZE};

pub struct Copy {
    time: u64,
    pub event: Event,
    pub source: Source,
    pub is_awaited: bool,
    /// The kinds of memory in which later copies come after it.
    pub fenced: FenceFlags,
}

#[derive(Default)]
pub struct Clocks {
    time: u64,
    /// When each group so far started.
    starts: Vec<u64>,
    /// The item at hand, or `COPIES`.
    agent: usize,
    /// The time of the latest barrier for each space, or zero if the group has had none.
    group_barriers: [u64; 2],
    sub_group_barriers: [[u64; 2]; MAX_GROUP_SIZE / SUB_GROUP_SIZE],
    /// The copies that have not been waited for, oldest first.
    pub copies: Vec<Copy>,
    has_copied: bool,
    /// There are none until something releases.
    messages: Option<RefCell<Messages>>,
}

impl Clocks {
    #[inline]
    fn tick(&mut self) -> u64 {
        self.time += 1;
        self.time
    }

    #[inline]
    fn log(&mut self, step: Step) {
        self.messages.iter_mut().for_each(|messages| messages.get_mut().log(step.clone()));
    }

    #[inline]
    pub fn start_group(&mut self) {
        let (time, mut starts) = (self.tick(), core::mem::take(&mut self.starts));
        starts.push(time);
        *self = Self { time, starts, messages: self.messages.take(), ..Self::default() };
        self.log(Step::Group);
    }

    #[inline]
    pub fn turn_to(&mut self, item: usize) {
        self.agent = item;
    }

    #[inline]
    pub fn start_copy(&mut self, event: Event, source: Source) {
        let time = self.tick();
        self.copies.push(Copy {
            time,
            event,
            source,
            is_awaited: false,
            fenced: FenceFlags::default(),
        });
        (self.agent, self.has_copied) = (COPIES, true);
    }

    #[inline]
    pub fn now(&self) -> Stamp {
        Stamp::new(self.time, self.agent)
    }

    #[inline]
    fn is_in_this_group(&self, stamp: Stamp) -> bool {
        self.starts.last().is_some_and(|&start| start <= stamp.time())
    }

    /// The index of the group that ran then.
    #[inline]
    pub fn group_of(&self, stamp: Stamp) -> usize {
        self.starts.partition_point(|&start| start <= stamp.time()) - 1
    }

    /// Two accesses are farthest apart if they are in different groups, and then in different sub-groups.
    #[inline]
    pub fn distance(&self, a: Stamp, b: Stamp) -> u8 {
        if self.is_in_this_group(a) && self.is_in_this_group(b) {
            u8::from(a.sub_group() != b.sub_group())
        } else {
            2
        }
    }

    /// Whether what is done now comes after an earlier access, with no help from atomics.
    #[inline]
    pub fn is_plainly_after(&self, earlier: Stamp, space: Space) -> bool {
        let (time, sub_group) = (earlier.time(), earlier.sub_group());
        match earlier.item() {
            _ if !self.is_in_this_group(earlier) => false,
            None => self.copies.iter().find(|copy| copy.time == time).is_none_or(|copy| {
                self.agent == COPIES && (time == self.time || copy.fenced.contains(space.flag()))
            }),
            Some(item) => {
                item == self.agent
                    || time < self.group_barriers[space as usize]
                    || sub_group == self.now().sub_group()
                        && time < self.sub_group_barriers[sub_group][space as usize]
            }
        }
    }

    #[inline]
    pub fn is_after(&self, earlier: Stamp, space: Space) -> bool {
        self.is_plainly_after(earlier, space)
            || self.messages.as_ref().is_some_and(|messages| {
                messages.borrow_mut().has_reached(
                    self.agent,
                    self.group_of(earlier),
                    earlier,
                    space,
                )
            })
    }

    /// It starts the messages if this is the first release.
    #[inline]
    fn moment(&mut self, order: Order) -> Moment {
        if !matches!(order.ordering, Relaxed | Acquire) {
            self.messages.get_or_insert_default();
            self.tick();
        }
        Moment {
            group: self.starts.len() - 1,
            now: self.now(),
            group_barriers: self.group_barriers,
            sub_group_barriers: self.sub_group_barriers[self.now().sub_group()],
            copies_done: if self.has_copied {
                self.copies.first().map_or(self.time, |oldest| oldest.time)
            } else {
                0
            },
        }
    }

    #[inline]
    pub fn fence(&mut self, flags: FenceFlags, order: Order) {
        let at = self.moment(order);
        self.log(Step::Fence { at, flags, order });
    }

    /// An atomic orders its own kind of memory, or both if it is sequentially consistent.
    #[inline]
    fn flags_of(space: Space, order: Order) -> FenceFlags {
        if order.ordering == SeqCst {
            CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE
        } else {
            space.flag()
        }
    }

    #[inline]
    pub fn atomic_read(&mut self, address: usize, space: Space, order: Order) {
        let at = self.moment(Order { ordering: Relaxed, ..order });
        self.log(Step::Read {
            at,
            place: (space, address),
            flags: Self::flags_of(space, order),
            order,
        });
    }

    #[inline]
    pub fn atomic_write(&mut self, address: usize, space: Space, order: Order) {
        let at = self.moment(order);
        self.log(Step::Write {
            at,
            place: (space, address),
            flags: Self::flags_of(space, order),
            order,
        });
    }

    /// Only a write that also reads passes earlier releases on.
    #[inline]
    pub fn overwrite(&mut self, addresses: Range<usize>, space: Space) {
        self.log(Step::Overwrite(space, addresses));
    }

    /// A barrier of these items, which are all of the scope `among`.
    #[inline]
    pub fn barrier(
        &mut self,
        items: Range<usize>,
        among: MemoryScope,
        flags: FenceFlags,
        scope: MemoryScope,
    ) {
        let fence_each = |clocks: &mut Self, ordering| {
            for item in items.clone().filter(|_| !among.includes(scope)) {
                clocks.turn_to(item);
                clocks.fence(flags, Order { ordering, scope });
            }
        };
        fence_each(self, Acquire);
        let now = self.tick();
        for space in Space::each_in(flags) {
            // A scope narrows only what is done for global memory.
            let reach = if space == Space::Local || scope.includes(among) { among } else { scope };
            if reach == MemoryScope::WorkGroup {
                self.group_barriers[space as usize] = now;
                self.log(Step::GroupBarrier(space));
            } else if reach == MemoryScope::SubGroup {
                for first in items.clone().step_by(SUB_GROUP_SIZE) {
                    self.sub_group_barriers[first / SUB_GROUP_SIZE][space as usize] = now;
                    self.log(Step::SubGroupBarrier(space, first));
                }
            }
        }
        fence_each(self, Release);
    }
}
