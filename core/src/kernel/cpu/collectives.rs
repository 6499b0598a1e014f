//! The collectives, on the values that a group's items have left in a slot.
//!
//! Each function here is `unsafe` for one reason: every active item must have set its arguments.

#![allow(clippy::missing_safety_doc)]

use core::ops::Range;

use super::{Argument, Group, Item, Private, Same};
use crate::dispatch;
use crate::kernel::builtins::sync::MemoryScope;
use crate::kernel::combinable::{Collective, SubGroupScalar};
use crate::kernel::trees::operator::Operator;
use crate::kernel::trees::{Absent, Block, absent, carry_into, identity, running_totals, total};
use crate::kernel::watch::{Observation, observe};
use crate::kernel::{Fault, LaunchError, SUB_GROUP_SIZE};

/// A block of up to a sub-group's values, with the missing items filled in.
#[inline(always)]
fn padded<O: Operator, T: Absent + Copy>(values: &[T]) -> Block<T> {
    let mut block = [absent::<T, O>(); SUB_GROUP_SIZE];
    block[..values.len()].copy_from_slice(values);
    block
}

/// Runs `step` on each sub-group's block, with its index.
#[inline(always)]
fn each_block<O: Operator, T: Absent + Copy>(
    values: &mut [T],
    mut step: impl FnMut(usize, &mut Block<T>),
) {
    let (blocks, rest) = values.as_chunks_mut();
    for (index, block) in blocks.iter_mut().enumerate() {
        step(index, block);
    }
    if !rest.is_empty() {
        let mut block = padded::<O, T>(rest);
        step(blocks.len(), &mut block);
        rest.copy_from_slice(&block[..rest.len()]);
    }
}

/// Leaves the result in the first value.
#[dispatch]
#[inline(never)]
pub(super) fn reduce<O: Operator, T: SubGroupScalar>(values: &mut [T]) -> T {
    let lanes = T::as_lanes(values);
    let mut totals = padded::<O, T::Lane>(&[]);
    each_block::<O, _>(
        lanes,
        #[inline(always)]
        |index, block| totals[index] = total::<_, O>(block),
    );
    lanes[0] = if lanes.len() > SUB_GROUP_SIZE { total::<_, O>(&totals) } else { totals[0] };
    values[0]
}

#[inline(always)]
pub(super) fn scan<O: Operator, const INCLUSIVE: bool, T: SubGroupScalar>(values: &mut [T]) {
    inclusive_scan::<O, T>(values);
    if !INCLUSIVE {
        let lanes = T::as_lanes(values);
        lanes.copy_within(..lanes.len() - 1, 1);
        lanes[0] = identity::<_, O>();
    }
}

#[dispatch]
#[inline(never)]
fn inclusive_scan<O: Operator, T: SubGroupScalar>(values: &mut [T]) {
    let lanes = T::as_lanes(values);
    let mut totals = padded::<O, T::Lane>(&[]);
    each_block::<O, _>(
        lanes,
        #[inline(always)]
        |index, block| {
            running_totals::<_, O>(block);
            totals[index] = block[SUB_GROUP_SIZE - 1];
        },
    );
    if let Some(later) = lanes.get_mut(SUB_GROUP_SIZE..) {
        running_totals::<_, O>(&mut totals);
        each_block::<O, _>(
            later,
            #[inline(always)]
            |index, block| carry_into::<_, O>(block, totals[index]),
        );
    }
}

impl Group<'_> {
    /// The value that all these items, which must be active, give.
    #[inline(always)]
    #[track_caller]
    unsafe fn agreed_among<T: Same>(
        &self,
        items: Range<usize>,
        name: &'static str,
        given: &Argument<'_, T>,
    ) -> Result<T, LaunchError> {
        let values = match given {
            Argument::Uniform(value) => return Ok(*value),
            // SAFETY: the items are active.
            Argument::Private(values) => unsafe { values.values(items.clone()) },
        };
        match values.iter().position(|value| !value.same(&values[0])) {
            None => Ok(values[0]),
            Some(odd) => {
                Err(self.fault(Fault::ArgumentsDiffer { argument: name }, Some(items.start + odd)))
            }
        }
    }

    /// The value of an argument that the whole group must agree on.
    #[inline(always)]
    #[track_caller]
    pub unsafe fn agreed<T: Same>(
        &self,
        name: &'static str,
        given: Argument<'_, T>,
    ) -> Result<T, LaunchError> {
        // SAFETY: `meet` shows that all the items are active.
        unsafe { self.agreed_among(0..self.meet()?, name, &given) }
    }

    /// The first item's value.
    #[inline(always)]
    #[track_caller]
    pub unsafe fn first<T: Copy>(&self, given: Argument<'_, T>) -> Result<T, LaunchError> {
        self.meet()?;
        // SAFETY: all the items are active.
        Ok(unsafe { given.get(self.place.first_item()) })
    }

    /// Every item's value.
    #[inline(always)]
    #[track_caller]
    unsafe fn all_of<'a, T>(&self, values: &'a mut Private<T>) -> Result<&'a mut [T], LaunchError> {
        // SAFETY: `meet` shows that all the items are active.
        Ok(unsafe { values.values_mut(0..self.meet()?) })
    }

    /// The linear ids of each sub-group that is active.
    #[inline(always)]
    #[track_caller]
    fn sub_groups(&self) -> Result<impl Iterator<Item = Range<usize>>, LaunchError> {
        let count = self.place.count();
        let items =
            move |index: usize| index * SUB_GROUP_SIZE..count.min((index + 1) * SUB_GROUP_SIZE);
        let mut active = 0u32;
        for index in 0..count.div_ceil(SUB_GROUP_SIZE) {
            active |= u32::from(self.meet_among(items(index))?) << index;
        }
        Ok((0..count.div_ceil(SUB_GROUP_SIZE))
            .filter(move |index| active >> index & 1 == 1)
            .map(items))
    }

    #[inline(always)]
    #[track_caller]
    pub fn sub_group_barrier(&self) -> Result<(), LaunchError> {
        let sub_groups = self.sub_groups()?;
        if self.place.watch.is_on() {
            sub_groups
                .for_each(|items| observe(Observation::Barrier(items, MemoryScope::SubGroup)));
        }
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub unsafe fn reduce<O: Operator, T: Collective>(
        &self,
        values: &mut Private<T>,
    ) -> Result<T, LaunchError> {
        // SAFETY: see the module.
        Ok(reduce::<O, T>(unsafe { self.all_of(values) }?))
    }

    #[inline(always)]
    #[track_caller]
    pub unsafe fn scan<O: Operator, const INCLUSIVE: bool, T: Collective>(
        &self,
        values: &mut Private<T>,
    ) -> Result<(), LaunchError> {
        // SAFETY: see the module.
        scan::<O, INCLUSIVE, T>(unsafe { self.all_of(values) }?);
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub unsafe fn broadcast<T: Copy>(
        &self,
        values: &mut Private<T>,
        id: [usize; 3],
    ) -> Result<T, LaunchError> {
        let [x, y, z] = id;
        self.meet()?;
        let size @ [width, height, depth] = self.place.size;
        if x >= width || y >= height || z >= depth {
            return Err(self.fault(Fault::IdOutOfRange { id, size }, None));
        }
        // SAFETY: the group has this item, and all are active.
        Ok(unsafe {
            values.get(Item { place: &self.place, local: id, linear: x + width * (y + height * z) })
        })
    }

    #[inline(always)]
    #[track_caller]
    pub unsafe fn sub_group_reduce<O: Operator, T: Collective>(
        &self,
        values: &mut Private<T>,
    ) -> Result<(), LaunchError> {
        for items in self.sub_groups()? {
            // SAFETY: these items are active.
            let values = unsafe { values.values_mut(items) };
            let result = reduce::<O, T>(values);
            values.fill(result);
        }
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub unsafe fn sub_group_scan<O: Operator, const INCLUSIVE: bool, T: Collective>(
        &self,
        values: &mut Private<T>,
    ) -> Result<(), LaunchError> {
        for items in self.sub_groups()? {
            // SAFETY: these items are active.
            scan::<O, INCLUSIVE, T>(unsafe { values.values_mut(items) });
        }
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub unsafe fn sub_group_broadcast<T: Copy>(
        &self,
        values: &mut Private<T>,
        ids: Argument<'_, usize>,
    ) -> Result<(), LaunchError> {
        for items in self.sub_groups()? {
            // SAFETY: these items are active.
            let (id, values) = unsafe {
                (self.agreed_among(items.clone(), "id", &ids)?, values.values_mut(items.clone()))
            };
            let Some(&value) = values.get(id) else { return Err(self.no_such_lane(id, &items, 0)) };
            values.fill(value);
        }
        Ok(())
    }

    /// `source` gets an item's lane, its operand and its sub-group's size, and names a lane to read.
    #[inline(always)]
    #[track_caller]
    pub unsafe fn sub_group_shuffle<T: Copy>(
        &self,
        values: &mut Private<T>,
        operands: Argument<'_, usize>,
        source: impl Fn(usize, usize, usize) -> usize,
    ) -> Result<(), LaunchError> {
        for items in self.sub_groups()? {
            // SAFETY: these items are active.
            let values = unsafe { values.values_mut(items.clone()) };
            let mut before = [values[0]; SUB_GROUP_SIZE];
            before[..values.len()].copy_from_slice(values);
            for (lane, value) in values.iter_mut().enumerate() {
                // SAFETY: these items are active.
                let operand = unsafe { operands.at(items.start + lane) };
                let id = source(lane, operand, items.len());
                let Some(&read) = before[..items.len()].get(id) else {
                    return Err(self.no_such_lane(id, &items, lane));
                };
                *value = read;
            }
        }
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    fn no_such_lane(&self, id: usize, items: &Range<usize>, lane: usize) -> LaunchError {
        self.fault(
            Fault::IdOutOfRange { id: [id, 0, 0], size: [items.len(), 1, 1] },
            Some(items.start + lane),
        )
    }
}
