//! The functions of the active items of a sub-group, and how those are found.
//!
//! A card may run the threads of one path apart, so which of them happen to be together says
//! nothing. Instead a function that needs to know has its threads take [`Turns`].

use super::group::Group;
use super::stop::stop;
use super::warp::Warp;
use crate::arch::target::threads::Members;
use crate::kernel::clusters::{Clusters, readable};
use crate::kernel::combinable::SubGroupScalar;
use crate::kernel::trees::operator::Operator;
use crate::kernel::{Element, SUB_GROUP_SIZE};

/// Has the threads of a warp go through one call of a function in the order of its source, as the
/// items of a CPU do. They meet before each sync, at each turn of a loop around one, and at the end.
pub struct Turns<'a> {
    group: Group<'a>,
    is_needed: bool,
}

impl<'a> Turns<'a> {
    #[inline(always)]
    pub fn new(group: Group<'a>, is_needed: bool) -> Self {
        Self { group, is_needed }
    }

    /// Waits until no thread is at an earlier position. Those at this one are then the active ones.
    #[inline(always)]
    pub fn take(&self, position: u32) -> Group<'a> {
        if !self.is_needed {
            return self.group;
        }
        let members = self.group.active();
        loop {
            let is_first = members.min(position) == position;
            let first = members.ballot(is_first);
            if is_first {
                return self.group.narrowed_to(members.among(first));
            }
        }
    }
}

impl Drop for Turns<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.take(u32::MAX);
    }
}

impl Group<'_> {
    /// These threads of the warp, as a shorter one.
    #[inline(always)]
    fn packed(self, members: Members) -> Warp {
        let before = members.lanes() & !(u32::MAX << self.warp().lane);
        Warp {
            members,
            lane: before.count_ones(),
            size: members.lanes().count_ones(),
            has_gaps: true,
        }
    }

    #[inline(always)]
    #[track_caller]
    fn clusters(size: usize) -> Clusters {
        match Clusters::of(size) {
            Ok(clusters) => clusters,
            Err(fault) => stop(fault),
        }
    }

    #[inline(always)]
    pub fn ballot(self, bit: u32) -> u32 {
        self.active().ballot(bit != 0)
    }

    #[inline(always)]
    pub fn broadcast_first<T: Element>(self, value: T) -> T {
        let members = self.active();
        Warp { members, ..self.warp() }.read(value, members.lanes().trailing_zeros())
    }

    #[inline(always)]
    #[track_caller]
    pub fn non_uniform_broadcast<T: Element>(self, value: T, id: usize) -> T {
        let warp = Warp { members: self.active(), ..self.warp() };
        if let Err(fault) = readable(id, warp.members.lanes(), warp.size as usize) {
            stop(fault);
        }
        warp.read(value, id as u32)
    }

    #[inline(always)]
    #[track_caller]
    pub fn clustered_rotate<T: Element>(self, value: T, delta: i64, size: usize) -> T {
        let Warp { lane, size: lanes, .. } = self.warp();
        self.non_uniform_broadcast(
            value,
            Self::clusters(size).rotated(lane as usize, delta, lanes as usize),
        )
    }

    #[inline(always)]
    #[track_caller]
    pub fn clustered_reduce<O: Operator, T: SubGroupScalar>(self, value: T, size: usize) -> T {
        let cluster = Self::clusters(size).around(self.warp().lane as usize);
        // Where all are there, a lane needs no looking up.
        match self.active().among(cluster) {
            members if size == SUB_GROUP_SIZE && members.lanes() == u32::MAX => {
                self.warp_of(SUB_GROUP_SIZE as u32).reduce::<O, T>(value)
            }
            members => self.packed(members).reduce::<O, T>(value),
        }
    }

    #[inline(always)]
    pub fn non_uniform_scan<O: Operator, const INCLUSIVE: bool, T: SubGroupScalar>(
        self,
        value: T,
    ) -> T {
        match self.active() {
            members if members.lanes() == u32::MAX => {
                self.warp_of(SUB_GROUP_SIZE as u32).scan::<O, INCLUSIVE, T>(value)
            }
            members => self.packed(members).scan::<O, INCLUSIVE, T>(value),
        }
    }
}
