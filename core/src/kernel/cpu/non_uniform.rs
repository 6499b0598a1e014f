//! The functions of the active items of each sub-group.
//!
//! Each function here is `unsafe` for one reason: every active item must have set its arguments.

#![allow(clippy::missing_safety_doc)]

use core::iter::from_fn;

use super::collectives::{reduce, scan};
use super::group::ACTIVE;
use super::{Argument, Group, Private};
use crate::kernel::clusters::{Clusters, readable};
use crate::kernel::combinable::SubGroupScalar;
use crate::kernel::trees::operator::Operator;
use crate::kernel::{Fault, LaunchError, SUB_GROUP_SIZE};

/// Some active items of a sub-group, one at least.
#[derive(Clone, Copy)]
struct Active {
    /// The linear id of the sub-group's first item.
    first: usize,
    size: usize,
    /// A bit for each.
    lanes: u32,
}

impl Active {
    #[inline(always)]
    fn leader(self) -> usize {
        self.lanes.trailing_zeros() as usize
    }

    #[inline(always)]
    fn each_lane(mut self) -> impl Iterator<Item = usize> {
        from_fn(move || {
            let lane = (self.lanes != 0).then(|| self.leader());
            self.lanes &= self.lanes.wrapping_sub(1);
            lane
        })
    }

    /// Lets `step` change their values, side by side.
    #[inline(always)]
    unsafe fn packed<T: Copy>(self, values: &mut Private<T>, step: impl FnOnce(&mut [T])) {
        let (start, count) = (self.first + self.leader(), self.lanes.count_ones() as usize);
        let is_one_run = (self.lanes >> self.leader()).trailing_ones() as usize == count;
        // SAFETY: only the values of these items are touched, and they are active.
        unsafe {
            if is_one_run {
                return step(values.values_mut(start..start + count));
            }
            let (all, mut block) = (
                values.first_mut().add(self.first),
                [values.values(start..start + 1)[0]; SUB_GROUP_SIZE],
            );
            self.each_lane()
                .zip(&mut block)
                .for_each(|(lane, value)| *value = all.add(lane).read());
            step(&mut block[..count]);
            self.each_lane()
                .zip(&block)
                .for_each(|(lane, value)| values.first_mut().add(self.first + lane).write(*value));
        }
    }
}

impl Group<'_> {
    /// The active items of each sub-group that has any.
    #[inline(always)]
    fn active(&self) -> impl Iterator<Item = Active> {
        let sub_groups = self.labels[..self.place.count()].chunks(SUB_GROUP_SIZE).enumerate();
        let all = sub_groups.map(|(index, labels)| {
            let lanes = match self.parked {
                0 => u32::MAX >> (SUB_GROUP_SIZE - labels.len()),
                _ => bits(labels.iter().map(|&label| label == ACTIVE)),
            };
            Active { first: index * SUB_GROUP_SIZE, size: labels.len(), lanes }
        });
        all.filter(|active| active.lanes != 0)
    }

    /// The value that these items all give.
    #[inline(always)]
    #[track_caller]
    unsafe fn agreed_by<T: Copy + PartialEq>(
        &self,
        active: Active,
        argument: &'static str,
        given: &Argument<'_, T>,
    ) -> Result<T, LaunchError> {
        if let Argument::Uniform(value) = given {
            return Ok(*value);
        }
        // SAFETY: the lanes are active.
        let of = |lane| unsafe { given.at(active.first + lane) };
        match active.each_lane().find(|&lane| of(lane) != of(active.leader())) {
            None => Ok(of(active.leader())),
            Some(odd) => {
                Err(self.fault(Fault::ArgumentsDiffer { argument }, Some(active.first + odd)))
            }
        }
    }

    #[inline(always)]
    #[track_caller]
    unsafe fn clusters(
        &self,
        active: Active,
        sizes: &Argument<'_, usize>,
    ) -> Result<Clusters, LaunchError> {
        // SAFETY: see the module.
        match Clusters::of(unsafe { self.agreed_by(active, "cluster_size", sizes) }?) {
            Ok(clusters) => Ok(clusters),
            Err(fault) => Err(self.fault(fault, Some(active.first + active.leader()))),
        }
    }

    /// Gives each of these items the value of the lane that `source` names for its own.
    #[inline(always)]
    #[track_caller]
    unsafe fn exchange<T: Copy>(
        &self,
        active: Active,
        values: &mut Private<T>,
        source: impl Fn(usize) -> usize,
    ) -> Result<(), LaunchError> {
        for lane in active.each_lane() {
            if let Err(fault) = readable(source(lane), active.lanes, active.size) {
                return Err(self.fault(fault, Some(active.first + lane)));
            }
        }
        let rank = |lane: usize| (active.lanes & !(u32::MAX << lane)).count_ones() as usize;
        let step = |values: &mut [T]| {
            let mut before = [values[0]; SUB_GROUP_SIZE];
            before[..values.len()].copy_from_slice(values);
            active
                .each_lane()
                .zip(values)
                .for_each(|(lane, value)| *value = before[rank(source(lane))]);
        };
        // SAFETY: see the module.
        unsafe { active.packed(values, step) };
        Ok(())
    }

    /// Each value is 0 or 1, and becomes the ballot.
    #[inline(always)]
    pub unsafe fn ballot(&self, values: &mut Private<u32>) -> Result<(), LaunchError> {
        for active in self.active() {
            let step = |values: &mut [u32]| {
                let ballot = match <&[u32; SUB_GROUP_SIZE]>::try_from(&*values) {
                    Ok(all) => bits(all.iter().map(|&bit| bit != 0)),
                    Err(_) => active
                        .each_lane()
                        .zip(&*values)
                        .fold(0, |ballot, (lane, bit)| ballot | bit << lane),
                };
                values.fill(ballot);
            };
            // SAFETY: see the module.
            unsafe { active.packed(values, step) };
        }
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn broadcast_first<T: Copy>(
        &self,
        values: &mut Private<T>,
    ) -> Result<(), LaunchError> {
        // SAFETY: see the module.
        self.active()
            .for_each(|active| unsafe { active.packed(values, |values| values.fill(values[0])) });
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub unsafe fn non_uniform_broadcast<T: Copy>(
        &self,
        values: &mut Private<T>,
        ids: Argument<'_, usize>,
    ) -> Result<(), LaunchError> {
        for active in self.active() {
            // SAFETY: see the module.
            unsafe {
                let id = self.agreed_by(active, "id", &ids)?;
                self.exchange(active, values, |_| id)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub unsafe fn clustered_rotate<T: Copy>(
        &self,
        values: &mut Private<T>,
        deltas: Argument<'_, i64>,
        sizes: Argument<'_, usize>,
    ) -> Result<(), LaunchError> {
        for active in self.active() {
            // SAFETY: see the module.
            unsafe {
                let (delta, clusters) =
                    (self.agreed_by(active, "delta", &deltas)?, self.clusters(active, &sizes)?);
                self.exchange(active, values, |lane| clusters.rotated(lane, delta, active.size))?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub unsafe fn clustered_reduce<O: Operator, T: SubGroupScalar>(
        &self,
        values: &mut Private<T>,
        sizes: Argument<'_, usize>,
    ) -> Result<(), LaunchError> {
        for mut rest in self.active() {
            // SAFETY: see the module.
            let clusters = unsafe { self.clusters(rest, &sizes) }?;
            while rest.lanes != 0 {
                let cluster = Active { lanes: rest.lanes & clusters.around(rest.leader()), ..rest };
                let step = |values: &mut [T]| {
                    let result = reduce::<O, T>(values);
                    values.fill(result);
                };
                // SAFETY: see the module.
                unsafe { cluster.packed(values, step) };
                rest.lanes ^= cluster.lanes;
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub unsafe fn non_uniform_scan<O: Operator, const INCLUSIVE: bool, T: SubGroupScalar>(
        &self,
        values: &mut Private<T>,
    ) -> Result<(), LaunchError> {
        // SAFETY: see the module.
        self.active().for_each(|active| unsafe { active.packed(values, scan::<O, INCLUSIVE, T>) });
        Ok(())
    }
}

/// The first is the lowest.
#[inline(always)]
fn bits(each: impl Iterator<Item = bool>) -> u32 {
    each.enumerate().fold(0, |bits, (lane, is_set)| bits | u32::from(is_set) << lane)
}
