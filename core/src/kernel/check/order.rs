//! OpenCL's happens-before: whether barriers, atomics or waits put an earlier access before the one at hand.
//!
//! One clock serves the launch, and ticks at each group, barrier, release and copy. Barriers need
//! only the time of the latest. Atomics pass [`Knowledge`] from item to item.

use core::ops::Range;
use core::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use std::collections::BTreeMap;
use std::vec::Vec;

use super::knowledge::Knowledge;
use crate::kernel::builtins::copy::Event;
use crate::kernel::builtins::sync::{
    CLK_GLOBAL_MEM_FENCE, CLK_LOCAL_MEM_FENCE, FenceFlags, MemoryScope,
};
use crate::kernel::memory::atomic::Order;
use crate::kernel::watch::Source;
use crate::kernel::{MAX_GROUP_SIZE, SUB_GROUP_SIZE};

/// Local and global memory are ordered apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Local,
    Global,
}

impl Space {
    const BOTH: [Self; 2] = [Self::Local, Self::Global];

    #[inline]
    fn flag(self) -> FenceFlags {
        if self == Self::Local { CLK_LOCAL_MEM_FENCE } else { CLK_GLOBAL_MEM_FENCE }
    }

    #[inline]
    fn each_in(flags: FenceFlags) -> impl Iterator<Item = usize> {
        Self::BOTH
            .into_iter()
            .filter(move |space| flags.contains(space.flag()))
            .map(|space| space as usize)
    }
}

// Within a group, these follow the items' linear ids as the numbers of whatever makes accesses.
const COPIES: usize = MAX_GROUP_SIZE;
const WHOLE_GROUP: usize = COPIES + 1;
const FIRST_SUB_GROUP: usize = WHOLE_GROUP + 1;
const AGENTS: u64 = 2 * MAX_GROUP_SIZE as u64;

/// When an access was made, and by which item of the group that ran then.
#[derive(Clone, Copy)]
pub struct Stamp(u64);

impl Stamp {
    #[inline]
    fn time(self) -> u64 {
        self.0 / AGENTS
    }

    #[inline]
    fn agent(self) -> usize {
        (self.0 % AGENTS) as usize
    }

    /// The linear id. A copy has none.
    #[inline]
    pub fn item(self) -> Option<usize> {
        Some(self.agent()).filter(|&agent| agent != COPIES)
    }
}

/// The scopes that can hold another item, from the narrowest.
const SCOPES: [MemoryScope; 3] =
    [MemoryScope::SubGroup, MemoryScope::WorkGroup, MemoryScope::Device];

/// Knowledge of each space, for those in each of the `SCOPES`.
type Message = [[Knowledge; 2]; 3];

#[inline]
fn merge(into: &mut Message, from: &Message) {
    into.as_flattened_mut()
        .iter_mut()
        .zip(from.as_flattened())
        .for_each(|(own, other)| own.merge(other));
}

/// What releases have left at the addresses of an array. Each entry has the key of its audience.
pub type Releases = BTreeMap<usize, Vec<(u64, [Knowledge; 2])>>;

/// The key of the audience that is the whole launch.
const EVERYONE: u64 = u64::MAX;

#[derive(Clone, Default)]
struct Item {
    known: [Knowledge; 2],
    /// What its release fences have readied for its atomic writes to pass on.
    outgoing: Message,
    /// What its atomic reads have found, for an acquire fence to take in.
    incoming: Message,
}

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
    /// The time of the latest barrier for each space.
    group_barriers: [u64; 2],
    sub_group_barriers: [[u64; 2]; MAX_GROUP_SIZE / SUB_GROUP_SIZE],
    /// It is empty until the group first uses an ordering.
    items: Vec<Item>,
    /// What all the items know, since it reached one of them before a barrier.
    common: [Knowledge; 2],
    /// The copies that have not been waited for, oldest first.
    pub copies: Vec<Copy>,
    has_copied: bool,
}

impl Clocks {
    #[inline]
    fn tick(&mut self) -> u64 {
        self.time += 1;
        self.time
    }

    #[inline]
    pub fn start_group(&mut self) {
        let (time, mut starts) = (self.tick(), core::mem::take(&mut self.starts));
        starts.push(time);
        *self = Self { time, starts, ..Self::default() };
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
        Stamp(self.time * AGENTS + self.agent as u64)
    }

    /// The index of the group that ran then.
    #[inline]
    pub fn group_of(&self, stamp: Stamp) -> usize {
        match self.starts.last() {
            Some(&start) if start <= stamp.time() => self.starts.len() - 1,
            _ => self.starts.partition_point(|&start| start <= stamp.time()) - 1,
        }
    }

    /// Two accesses are farthest apart if they are in different groups, and then in different sub-groups.
    #[inline]
    pub fn distance(&self, a: Stamp, b: Stamp) -> u8 {
        let is_earlier =
            |stamp: Stamp| self.starts.last().is_some_and(|&start| stamp.time() < start);
        if is_earlier(a) || is_earlier(b) {
            2
        } else {
            u8::from(a.agent() / SUB_GROUP_SIZE != b.agent() / SUB_GROUP_SIZE)
        }
    }

    /// Whether what is done now comes after an earlier access.
    #[inline]
    pub fn is_after(&self, earlier: Stamp, space: Space) -> bool {
        let (time, agent, sub_group) =
            (earlier.time(), earlier.agent(), earlier.agent() / SUB_GROUP_SIZE);
        if self.starts.last().is_some_and(|&start| start <= time) {
            if agent == COPIES {
                return self.copies.iter().find(|copy| copy.time == time).is_none_or(|copy| {
                    self.agent == COPIES
                        && (time == self.time || copy.fenced.contains(space.flag()))
                });
            }
            if agent == self.agent
                || time < self.group_barriers[space as usize]
                || sub_group == self.agent / SUB_GROUP_SIZE
                    && time < self.sub_group_barriers[sub_group][space as usize]
            {
                return true;
            }
        }
        if self.items.is_empty() {
            return false;
        }
        let first_key = self.group_of(earlier) as u64 * AGENTS;
        let agents = [agent, WHOLE_GROUP, FIRST_SUB_GROUP + sub_group];
        let own = self.items.get(self.agent).map(|item| &item.known);
        own.into_iter().chain([&self.common]).any(|known| {
            // A barrier does not end a copy.
            let agents = &agents[..if agent == COPIES { 1 } else { 3 }];
            agents
                .iter()
                .any(|&agent| time < known[space as usize].time_of(first_key + agent as u64))
        })
    }

    #[inline]
    fn item(&mut self) -> &mut Item {
        if self.items.len() <= self.agent {
            self.items.resize_with(self.agent + 1, Item::default);
        }
        &mut self.items[self.agent]
    }

    /// The key of an agent of the group at hand.
    #[inline]
    fn key(&self, agent: usize) -> u64 {
        (self.starts.len() as u64 - 1) * AGENTS + agent as u64
    }

    /// All that comes before the item at hand, for those in a scope.
    #[inline]
    fn release(&mut self, flags: FenceFlags, scope: MemoryScope) -> Message {
        let (now, sub_group, mut message) =
            (self.tick(), self.agent / SUB_GROUP_SIZE, Message::default());
        for space in Space::each_in(flags) {
            let mut known = self.item().known[space].clone();
            known.merge(&self.common[space]);
            known.learn(self.key(self.agent), now);
            known.learn(self.key(WHOLE_GROUP), self.group_barriers[space]);
            known.learn(
                self.key(FIRST_SUB_GROUP + sub_group),
                self.sub_group_barriers[sub_group][space],
            );
            if self.has_copied {
                known
                    .learn(self.key(COPIES), self.copies.first().map_or(now, |oldest| oldest.time));
            }
            for (_, heard) in
                SCOPES.iter().zip(&mut message).filter(|(audience, _)| scope.includes(**audience))
            {
                heard[space] = known.clone();
            }
        }
        message
    }

    #[inline]
    fn acquire(&mut self, message: &Message, flags: FenceFlags, scope: MemoryScope) {
        for (_, heard) in
            SCOPES.iter().zip(message).filter(|(audience, _)| scope.includes(**audience))
        {
            Space::each_in(flags).for_each(|space| self.item().known[space].merge(&heard[space]));
        }
    }

    #[inline]
    pub fn fence(&mut self, flags: FenceFlags, Order { ordering, scope }: Order) {
        if matches!(ordering, Acquire | AcqRel | SeqCst) {
            let message = self.item().incoming.clone();
            self.acquire(&message, flags, scope);
        }
        if matches!(ordering, Release | AcqRel | SeqCst) {
            let message = self.release(flags, scope);
            merge(&mut self.item().outgoing, &message);
        }
    }

    /// The keys of the item's own sub-group, group and launch.
    #[inline]
    fn audiences(&self) -> [u64; 3] {
        [self.key(FIRST_SUB_GROUP + self.agent / SUB_GROUP_SIZE), self.key(WHOLE_GROUP), EVERYONE]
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
    pub fn atomic_read(&mut self, releases: &Releases, address: usize, space: Space, order: Order) {
        let Some(left) = releases.get(&address) else { return };
        let message = self.audiences().map(|audience| {
            left.iter()
                .find(|(key, _)| *key == audience)
                .map(|(_, known)| known.clone())
                .unwrap_or_default()
        });
        // The strongest read leaves a fence nothing to add.
        if (order.ordering, order.scope) != (SeqCst, MemoryScope::Device) {
            merge(&mut self.item().incoming, &message);
        }
        if !matches!(order.ordering, Relaxed | Release) {
            self.acquire(&message, Self::flags_of(space, order), order.scope);
        }
    }

    #[inline]
    pub fn atomic_write(
        &mut self,
        releases: &mut Releases,
        address: usize,
        space: Space,
        order: Order,
    ) {
        let mut message = match (order.ordering, self.items.get(self.agent)) {
            (Relaxed | Acquire, None) => return,
            (Relaxed | Acquire, _) => Message::default(),
            _ => self.release(Self::flags_of(space, order), order.scope),
        };
        merge(&mut message, &self.item().outgoing);
        let left = releases.entry(address).or_default();
        left.retain(|&(key, _)| key >= self.key(0));
        for (audience, heard) in self.audiences().into_iter().zip(message) {
            match left.iter_mut().find(|(key, _)| *key == audience) {
                Some((_, known)) => {
                    known.iter_mut().zip(&heard).for_each(|(own, other)| own.merge(other))
                }
                None => left.push((audience, heard)),
            }
        }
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
            let reach =
                if space == Space::Local as usize || scope.includes(among) { among } else { scope };
            if reach == MemoryScope::WorkGroup {
                self.group_barriers[space] = now;
                self.items.iter_mut().for_each(|item| {
                    self.common[space].merge(&core::mem::take(&mut item.known[space]))
                });
            } else if reach == MemoryScope::SubGroup {
                items
                    .clone()
                    .step_by(SUB_GROUP_SIZE)
                    .for_each(|first| self.sub_group_barrier(first, space, now));
            }
        }
        fence_each(self, Release);
    }

    #[inline]
    fn sub_group_barrier(&mut self, first: usize, space: usize, now: u64) {
        self.sub_group_barriers[first / SUB_GROUP_SIZE][space] = now;
        if first < self.items.len() {
            self.items.resize_with(self.items.len().max(first + SUB_GROUP_SIZE), Item::default);
            let (items, mut known) =
                (&mut self.items[first..][..SUB_GROUP_SIZE], Knowledge::default());
            items.iter().for_each(|item| known.merge(&item.known[space]));
            items.iter_mut().for_each(|item| item.known[space] = known.clone());
        }
    }
}
