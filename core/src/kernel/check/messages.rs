//! What releases and acquires tell items of each other's accesses.
//!
//! Passing [`Knowledge`] on is slow, and a kernel such as a histogram never relies on it. So the
//! steps wait in a log, until an access has to ask.

use core::ops::Range;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::collections::BTreeMap;
use std::vec::Vec;

use super::knowledge::Knowledge;
use super::stamp::{AGENTS, COPIES, FIRST_SUB_GROUP, Space, Stamp, WHOLE_GROUP};
use crate::kernel::SUB_GROUP_SIZE;
use crate::kernel::builtins::sync::{FenceFlags, MemoryScope};
use crate::kernel::memory::atomic::Order;

/// This many steps take about 100 MB.
const LONGEST_LOG: usize = 1 << 20;

/// The scopes that can hold another item, from the narrowest.
const SCOPES: [MemoryScope; 3] =
    [MemoryScope::SubGroup, MemoryScope::WorkGroup, MemoryScope::Device];

/// The key of the audience that is the whole launch.
const EVERYONE: u64 = u64::MAX;

/// Knowledge of each space.
type Known = [Knowledge; 2];

/// That, for those in each of the `SCOPES`.
type Message = [Known; 3];

#[inline]
fn merge(into: &mut [Knowledge], from: &[Knowledge]) {
    into.iter_mut().zip(from).for_each(|(own, other)| own.merge(other));
}

/// An item at a step, and the times before which it comes after others with no help from atomics.
#[derive(Clone, Copy)]
pub struct Moment {
    pub group: usize,
    pub now: Stamp,
    pub group_barriers: [u64; 2],
    pub sub_group_barriers: [u64; 2],
    pub copies_done: u64,
}

#[inline]
fn key(group: usize, agent: usize) -> u64 {
    group as u64 * AGENTS + agent as u64
}

impl Moment {
    /// The keys of the item's own sub-group, group and launch.
    #[inline]
    fn audiences(self) -> [u64; 3] {
        [
            key(self.group, FIRST_SUB_GROUP + self.now.sub_group()),
            key(self.group, WHOLE_GROUP),
            EVERYONE,
        ]
    }
}

#[derive(Clone)]
pub enum Step {
    Group,
    GroupBarrier(Space),
    /// It has the sub-group's first item.
    SubGroupBarrier(Space, usize),
    Fence {
        at: Moment,
        flags: FenceFlags,
        order: Order,
    },
    Read {
        at: Moment,
        place: (Space, usize),
        flags: FenceFlags,
        order: Order,
    },
    Write {
        at: Moment,
        place: (Space, usize),
        flags: FenceFlags,
        order: Order,
    },
    Overwrite(Space, Range<usize>),
}

#[derive(Default)]
struct Item {
    known: Known,
    /// What its release fences have readied for its atomic writes to pass on.
    outgoing: Message,
    /// What its atomic reads have found, for an acquire fence to take in.
    incoming: Message,
}

#[derive(Default)]
pub struct Messages {
    log: Vec<Step>,
    /// Those of the group at hand, up to the last that has taken a step.
    items: Vec<Item>,
    /// What all of them know, since it reached one before a barrier.
    common: Known,
    /// What releases have left at each address of each space, under the key of each audience.
    left: [BTreeMap<usize, Vec<(u64, Known)>>; 2],
}

impl Messages {
    #[inline]
    pub fn log(&mut self, step: Step) {
        if self.log.len() == LONGEST_LOG {
            self.catch_up();
        }
        self.log.push(step);
    }

    /// Whether an agent of the group at hand has learnt of an access.
    #[inline]
    pub fn has_reached(
        &mut self,
        agent: usize,
        group: usize,
        earlier: Stamp,
        space: Space,
    ) -> bool {
        self.catch_up();
        let tellers = [earlier.agent(), WHOLE_GROUP, FIRST_SUB_GROUP + earlier.sub_group()];
        // A barrier does not end a copy.
        let tellers = &tellers[..if earlier.item().is_some() { 3 } else { 1 }];
        let own = self.items.get(agent).map(|item| &item.known);
        own.into_iter().chain([&self.common]).any(|known| {
            tellers
                .iter()
                .any(|&teller| earlier.time() < known[space as usize].time_of(key(group, teller)))
        })
    }

    #[inline]
    fn catch_up(&mut self) {
        for step in core::mem::take(&mut self.log) {
            match step {
                Step::Group => {
                    (self.items, self.common, self.left[Space::Local as usize]) = Default::default()
                }
                Step::GroupBarrier(space) => {
                    for item in &mut self.items {
                        self.common[space as usize]
                            .merge(&core::mem::take(&mut item.known[space as usize]));
                    }
                }
                Step::SubGroupBarrier(space, first) => {
                    self.item(first + SUB_GROUP_SIZE - 1);
                    let (items, mut known) =
                        (&mut self.items[first..][..SUB_GROUP_SIZE], Knowledge::default());
                    items.iter().for_each(|item| known.merge(&item.known[space as usize]));
                    items.iter_mut().for_each(|item| item.known[space as usize] = known.clone());
                }
                Step::Fence { at, flags, order } => {
                    let found = self.item(at.now.agent()).incoming.clone();
                    self.acquire(at, &found, flags, order);
                    let message = self.release(at, flags, order);
                    merge(
                        self.item(at.now.agent()).outgoing.as_flattened_mut(),
                        message.as_flattened(),
                    );
                }
                Step::Read { at, place, flags, order } => self.read(at, place, flags, order),
                Step::Write { at, place, flags, order } => self.write(at, place, flags, order),
                Step::Overwrite(space, addresses) => {
                    self.left[space as usize].extract_if(addresses, |_, _| true).for_each(drop)
                }
            }
        }
    }

    #[inline]
    fn item(&mut self, linear: usize) -> &mut Item {
        if self.items.len() <= linear {
            self.items.resize_with(linear + 1, Item::default);
        }
        &mut self.items[linear]
    }

    /// All that comes before the item, for those in the scope. It is empty unless the order releases.
    #[inline]
    fn release(
        &mut self,
        at: Moment,
        flags: FenceFlags,
        Order { ordering, scope }: Order,
    ) -> Message {
        let (mut message, [sub_group, group, _]) = (Message::default(), at.audiences());
        for space in Space::each_in(flags)
            .filter(|_| !matches!(ordering, Relaxed | Acquire))
            .map(|it| it as usize)
        {
            let mut known = self.item(at.now.agent()).known[space].clone();
            known.merge(&self.common[space]);
            known.learn(key(at.group, at.now.agent()), at.now.time());
            known.learn(key(at.group, COPIES), at.copies_done);
            known.learn(group, at.group_barriers[space]);
            known.learn(sub_group, at.sub_group_barriers[space]);
            for (_, heard) in
                SCOPES.iter().zip(&mut message).filter(|(audience, _)| scope.includes(**audience))
            {
                heard[space] = known.clone();
            }
        }
        message
    }

    /// It does nothing unless the order acquires.
    #[inline]
    fn acquire(
        &mut self,
        at: Moment,
        message: &Message,
        flags: FenceFlags,
        Order { ordering, scope }: Order,
    ) {
        for space in Space::each_in(flags)
            .filter(|_| !matches!(ordering, Relaxed | Release))
            .map(|it| it as usize)
        {
            for (_, heard) in
                SCOPES.iter().zip(message).filter(|(audience, _)| scope.includes(**audience))
            {
                self.item(at.now.agent()).known[space].merge(&heard[space]);
            }
        }
    }

    #[inline]
    fn read(
        &mut self,
        at: Moment,
        (space, address): (Space, usize),
        flags: FenceFlags,
        order: Order,
    ) {
        let Some(left) = self.left[space as usize].get(&address) else { return };
        let message = at.audiences().map(|audience| {
            left.iter()
                .find(|(key, _)| *key == audience)
                .map(|(_, known)| known.clone())
                .unwrap_or_default()
        });
        // The strongest read leaves a fence nothing to add.
        if (order.ordering, order.scope) != (SeqCst, MemoryScope::Device) {
            merge(self.item(at.now.agent()).incoming.as_flattened_mut(), message.as_flattened());
        }
        self.acquire(at, &message, flags, order);
    }

    #[inline]
    fn write(
        &mut self,
        at: Moment,
        (space, address): (Space, usize),
        flags: FenceFlags,
        order: Order,
    ) {
        let mut message = self.release(at, flags, order);
        merge(message.as_flattened_mut(), self.item(at.now.agent()).outgoing.as_flattened());
        let left = self.left[space as usize].entry(address).or_default();
        left.retain(|&(audience, _)| audience >= key(at.group, 0));
        for (audience, heard) in at.audiences().into_iter().zip(message) {
            match left.iter_mut().find(|(key, _)| *key == audience) {
                Some((_, known)) => merge(known, &heard),
                None => left.push((audience, heard)),
            }
        }
    }
}
