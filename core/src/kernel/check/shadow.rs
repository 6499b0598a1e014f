//! The earlier accesses to each place of an array.

use core::iter::repeat_n;
use core::ops::Range;
use std::vec;
use std::vec::Vec;

use super::order::Clocks;
use super::stamp::{Space, Stamp};
use crate::kernel::watch::{Action, Sharing, Source};

#[derive(Clone, Copy)]
pub struct Record {
    pub source: Source,
    pub stamp: Stamp,
}

const ACTIONS: [Action; 6] = {
    use Action::{AtomicRead, AtomicWrite, CopyRead, CopyWrite, Read, Write};
    [Read, Write, AtomicRead, AtomicWrite, CopyRead, CopyWrite]
};

impl Action {
    #[inline]
    fn is_exclusive(self) -> bool {
        matches!(self, Self::Write | Self::CopyWrite)
    }

    #[inline]
    fn conflicts_with(self, other: Self) -> bool {
        let is_atomic = |action| matches!(action, Self::AtomicRead | Self::AtomicWrite);
        self.is_exclusive()
            || other.is_exclusive()
            || (self == Self::AtomicWrite || other == Self::AtomicWrite)
                && is_atomic(self) != is_atomic(other)
    }

    /// How many records a place keeps. Of any number of accesses that no barrier separates, the two
    /// by the items farthest apart stand for all: what barriers put after both is after the rest.
    #[inline]
    fn records(self) -> usize {
        if self.is_exclusive() { 1 } else { 2 }
    }
}

/// An earlier access that nothing orders before the one at hand.
pub struct Conflict {
    pub index: usize,
    pub action: Action,
    pub record: Record,
}

pub struct Shadow {
    pub name: &'static str,
    pub sharing: Sharing,
    pub addresses: Range<usize>,
    element_bytes: usize,
    /// A place is a whole element, until an access shows that it has parts.
    place_bytes: usize,
    /// The records of each action, which are none until it first occurs.
    records: [Vec<Option<Record>>; ACTIONS.len()],
}

#[inline]
fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

impl Shadow {
    #[inline]
    pub fn new(
        name: &'static str,
        sharing: Sharing,
        addresses: Range<usize>,
        element_bytes: usize,
    ) -> Self {
        let records = Default::default();
        Self { name, sharing, addresses, element_bytes, place_bytes: element_bytes, records }
    }

    #[inline]
    pub fn space(&self) -> Space {
        if self.sharing == Sharing::Local { Space::Local } else { Space::Global }
    }

    #[inline]
    pub fn has_had_atomics(&self) -> bool {
        !self.records[Action::AtomicWrite as usize].is_empty()
    }

    /// The places at these addresses. It makes places smaller if it must.
    #[inline]
    fn places(&mut self, addresses: Range<usize>) -> Range<usize> {
        let (start, length) = (addresses.start - self.addresses.start, addresses.len());
        if !start.is_multiple_of(self.place_bytes) || !length.is_multiple_of(self.place_bytes) {
            let bytes = [start, length].into_iter().fold(self.place_bytes, greatest_common_divisor);
            for (action, records) in ACTIONS.iter().zip(&mut self.records) {
                let places = records.chunks(action.records());
                *records = places
                    .flat_map(|place| repeat_n(place, self.place_bytes / bytes))
                    .flatten()
                    .copied()
                    .collect();
            }
            self.place_bytes = bytes;
        }
        start / self.place_bytes..(start + length) / self.place_bytes
    }

    /// Checks an access by the item or copy at hand, and records it.
    #[inline]
    pub fn access(
        &mut self,
        action: Action,
        addresses: Range<usize>,
        source: Source,
        clocks: &Clocks,
    ) -> Result<(), Conflict> {
        let (places, space) = (self.places(addresses), self.space());
        let is_unordered = |record: &Record| !clocks.is_after(record.stamp, space);
        for (&earlier, records) in ACTIONS.iter().zip(&self.records) {
            if records.is_empty() || !action.conflicts_with(earlier) {
                continue;
            }
            let count = earlier.records();
            for (at, record) in
                (places.start * count..).zip(&records[places.start * count..places.end * count])
            {
                if let Some(record) = record.filter(is_unordered) {
                    let index = at / count * self.place_bytes / self.element_bytes;
                    return Err(Conflict { index, action: earlier, record });
                }
            }
        }
        let (count, records) = (action.records(), &mut self.records[action as usize]);
        if records.is_empty() {
            *records = vec![None; self.addresses.len() / self.place_bytes * count];
        }
        let may_be_unordered = |record: &Record| !clocks.is_plainly_after(record.stamp, space);
        let new = Record { source, stamp: clocks.now() };
        for place in places {
            match &mut records[place * count..][..count] {
                [only] => *only = Some(new),
                [first, second] => {
                    match (first.filter(may_be_unordered), second.filter(may_be_unordered)) {
                        (Some(a), Some(b))
                            if clocks.distance(a.stamp, b.stamp)
                                > clocks.distance(a.stamp, new.stamp) => {}
                        (a, b) => (*first, *second) = (a.or(b), Some(new)),
                    }
                }
                _ => unreachable!("a place keeps one record or two"),
            }
        }
        Ok(())
    }
}
