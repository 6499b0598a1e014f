//! Takes in what a kernel does, and keeps the first fault.

use std::vec::Vec;

use super::order::Clocks;
use super::shadow::{Conflict, Shadow};
use crate::kernel::builtins::copy::Event;
use crate::kernel::builtins::sync::{FenceFlags, MemoryScope};
use crate::kernel::error::{Access, LaunchError};
use crate::kernel::item::local_id;
use crate::kernel::memory::Part;
use crate::kernel::memory::atomic::Order;
use crate::kernel::range::Geometry;
use crate::kernel::watch::{Action, Observation, Sharing, Source};
use crate::kernel::{Fault, MAX_GROUP_SIZE, SUB_GROUP_SIZE};

pub struct Detector {
    kernel: &'static str,
    geometry: Geometry,
    arrays: Vec<Shadow>,
    clocks: Clocks,
    /// The flags and any scope that each sub-group has given for its next sync.
    arguments: [(FenceFlags, Option<MemoryScope>); MAX_GROUP_SIZE / SUB_GROUP_SIZE],
    sub_group: usize,
    /// The event that the next copy is given, and then the one that it returns.
    event: Event,
    event_count: u32,
    fault: Option<LaunchError>,
}

impl Detector {
    #[inline]
    pub fn new(kernel: &'static str, geometry: Geometry) -> Self {
        Self {
            kernel,
            geometry,
            arrays: Vec::new(),
            clocks: Clocks::default(),
            arguments: Default::default(),
            sub_group: 0,
            event: Event::NONE,
            event_count: 0,
            fault: None,
        }
    }

    #[inline]
    pub fn start_group(&mut self) {
        self.arrays.retain(|array| array.sharing == Sharing::Global);
        self.clocks.start_group();
    }

    /// A race may be the cause of the group's own fault, and so comes first.
    #[inline]
    pub fn finish_group(&mut self, outcome: Result<(), LaunchError>) -> Result<(), LaunchError> {
        self.fault.take().map_or(outcome, Err)?;
        self.clocks.copies.first().map_or(Ok(()), |copy| {
            let group = local_id(self.clocks.group_of(self.clocks.now()), self.geometry.groups);
            Err(LaunchError::in_group(self.kernel, Fault::CopyNotAwaited, group, None, copy.source))
        })
    }

    #[inline]
    pub fn observe(&mut self, observation: Observation) -> Event {
        match observation {
            _ if self.fault.is_some() => {}
            Observation::Array { name, sharing, addresses, element_bytes } => {
                if !addresses.is_empty() && self.array_at(addresses.start).is_none() {
                    self.arrays.push(Shadow::new(name, sharing, addresses, element_bytes));
                }
            }
            Observation::Item(linear) => {
                self.clocks.turn_to(linear);
                self.sub_group = linear / SUB_GROUP_SIZE;
            }
            Observation::Access(action, part, source) => self.access(action, part, source),
            Observation::Atomic { part, reads, writes, order, source } => {
                self.atomic(part, reads, writes, order, source);
            }
            Observation::Fence(flags, order) => self.clocks.fence(flags, order),
            Observation::Flags(flags) => self.arguments[self.sub_group] = (flags, None),
            Observation::Scope(scope) => self.arguments[self.sub_group].1 = Some(scope),
            Observation::Barrier(items, among) => {
                let (flags, scope) = self.arguments[items.start / SUB_GROUP_SIZE];
                self.clocks.barrier(items, among, flags, scope.unwrap_or(among));
            }
            Observation::Joins(event) => self.event = event,
            Observation::Copy(source) => {
                if self.event.0 == Event::NONE.0 {
                    self.event_count = self.event_count % u32::MAX + 1;
                    self.event = Event(self.event_count);
                }
                self.clocks.start_copy(self.event, source);
            }
            Observation::CopyFence => {
                self.clocks.copies.iter_mut().for_each(|copy| copy.fenced |= self.arguments[0].0);
            }
            Observation::Awaits(event) => {
                self.clocks
                    .copies
                    .iter_mut()
                    .for_each(|copy| copy.is_awaited |= copy.event.0 == event.0);
            }
            Observation::Wait => self.clocks.copies.retain(|copy| !copy.is_awaited),
        }
        self.event
    }

    /// There is none for the source of a copy that is a slice, which nothing can write.
    #[inline]
    fn array_at(&self, address: usize) -> Option<usize> {
        self.arrays.iter().position(|array| array.addresses.contains(&address))
    }

    #[inline]
    fn access(&mut self, action: Action, part: Part, source: Source) {
        let Some(index) = self.array_at(part.extent().start) else { return };
        for addresses in part.runs().filter(|addresses| !addresses.is_empty()) {
            let array = &mut self.arrays[index];
            if matches!(action, Action::Write | Action::CopyWrite) && array.has_had_atomics() {
                self.clocks.overwrite(addresses.clone(), array.space());
            }
            if let Err(conflict) = array.access(action, addresses, source, &self.clocks) {
                return self.fault = Some(self.race(&self.arrays[index], action, source, conflict));
            }
        }
    }

    #[inline]
    fn atomic(&mut self, part: Part, reads: bool, writes: bool, order: Order, source: Source) {
        let address = part.extent().start;
        let Some(index) = self.array_at(address) else { return };
        let space = self.arrays[index].space();
        if reads {
            self.clocks.atomic_read(address, space, order);
        } else {
            self.clocks.overwrite(part.extent(), space);
        }
        self.access(if writes { Action::AtomicWrite } else { Action::AtomicRead }, part, source);
        if writes {
            self.clocks.atomic_write(address, space, order);
        }
    }

    #[inline]
    fn race(
        &self,
        array: &Shadow,
        action: Action,
        source: Source,
        earlier: Conflict,
    ) -> LaunchError {
        let Geometry { global, local, groups, .. } = self.geometry;
        let describe = |action, location, stamp| {
            let group = local_id(self.clocks.group_of(stamp), groups);
            let size =
                [0, 1, 2].map(|axis| (global[axis] - group[axis] * local[axis]).min(local[axis]));
            Access {
                action,
                group,
                item: stamp.item().map(|linear| local_id(linear, size)),
                location,
            }
        };
        let accesses = [
            describe(action, source, self.clocks.now()),
            describe(earlier.action, earlier.record.source, earlier.record.stamp),
        ];
        LaunchError::race(
            self.kernel,
            array.name,
            earlier.index,
            array.sharing == Sharing::Local,
            accesses,
        )
    }
}
