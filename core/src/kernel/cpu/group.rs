//! A running group: which of its items are active.
//!
//! An item that leaves the common path, by a branch, `break`, `continue` or `return`, is parked at
//! the label where it will join again. While none is parked, no per-item state is touched.

use core::ops::Range;
use core::panic::Location;

use super::slots::Private;
use crate::dispatch;
use crate::kernel::builtins::sync::MemoryScope;
use crate::kernel::item::{Place, local_id};
use crate::kernel::watch::{Observation, observe};
use crate::kernel::{Fault, LaunchError, MAX_GROUP_SIZE};

/// The label of an item that is not parked.
pub(super) const ACTIVE: u32 = 0;

pub struct Group<'a> {
    pub(super) kernel: &'static str,
    pub(super) place: Place,
    /// Each item's label. All are `ACTIVE` while `parked` is zero.
    pub(super) labels: &'a mut [u32; MAX_GROUP_SIZE],
    /// How many of the labels are not `ACTIVE`.
    pub(super) parked: usize,
    /// Where all the items marked `ACTIVE` are in fact waiting, if they left together.
    pub(super) together_at: u32,
    pub(super) local_bytes: usize,
}

impl Group<'_> {
    /// Whether no item is active.
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.together_at != ACTIVE || (self.parked != 0 && self.parked == self.place.count())
    }

    /// Parks the active items, if there are any.
    #[inline(always)]
    pub fn park(&mut self, label: u32) {
        if !self.is_idle() {
            self.together_at = label;
        }
    }

    /// Makes the items at a label active, beside any that are.
    #[inline(always)]
    pub fn resume(&mut self, label: u32) {
        if self.parked != 0 {
            self.parked = relabel(&mut self.labels[..self.place.count()], self.together_at, label);
            self.together_at = ACTIVE;
        } else if self.together_at == label {
            self.together_at = ACTIVE;
        }
    }

    /// Parks each active item at `first_label` plus its choice.
    ///
    /// # Safety
    ///
    /// Each active item must have set its choice.
    #[inline(always)]
    pub unsafe fn branch(&mut self, choices: &Private<u32>, first_label: u32) {
        let count = self.place.count();
        if self.parked == 0 {
            // SAFETY: all the items are active.
            let choices = unsafe { choices.values(0..count) };
            if all_equal(choices) {
                self.together_at = first_label + choices[0];
                return;
            }
        }
        // SAFETY: the caller promises it.
        unsafe { scatter(&mut self.labels[..count], choices, first_label) };
        self.parked = count;
    }

    /// The region before it has run for all the items, so it has only to see that none is missing.
    #[inline(always)]
    #[track_caller]
    pub fn barrier(&self) -> Result<(), LaunchError> {
        let count = self.meet()?;
        if self.place.watch.is_on() {
            observe(Observation::Barrier(0..count, MemoryScope::WorkGroup));
        }
        Ok(())
    }

    /// The number of items, if all are active.
    #[inline(always)]
    #[track_caller]
    pub(super) fn meet(&self) -> Result<usize, LaunchError> {
        let count = self.place.count();
        if self.parked != 0 {
            self.meet_among(0..count)?;
        }
        Ok(count)
    }

    /// Whether these items are all active, or else none of them. Anything between is a fault.
    #[inline(always)]
    #[track_caller]
    pub(super) fn meet_among(&self, items: Range<usize>) -> Result<bool, LaunchError> {
        if self.parked == 0 {
            return Ok(true);
        }
        let (reached, absent) = roll_call(&self.labels[items.clone()]);
        if reached != 0 && reached != items.len() {
            let fault = Fault::Divergence { reached, of: items.len() };
            return Err(self.fault(fault, Some(items.start + absent)));
        }
        Ok(reached != 0)
    }

    /// An error at the caller's place in the source, for the item with this linear id.
    #[inline(always)]
    #[track_caller]
    pub(super) fn fault(&self, fault: Fault, item: Option<usize>) -> LaunchError {
        #[cold]
        #[inline(never)]
        #[track_caller]
        fn error(
            kernel: &'static str,
            fault: Fault,
            [id, size]: [[usize; 3]; 2],
            item: Option<usize>,
        ) -> LaunchError {
            let item = item.map(|linear| local_id(linear, size));
            LaunchError::in_group(kernel, fault, id, item, Location::caller())
        }
        // A reference to the group would keep all of it out of registers.
        error(self.kernel, fault, [self.place.id, self.place.size], item)
    }
}

// These loops are the same for every kernel, so they are compiled once.

#[dispatch]
#[inline(never)]
fn all_equal(choices: &[u32]) -> bool {
    choices.iter().fold(true, |agree, &choice| agree & (choice == choices[0]))
}

/// # Safety
///
/// Each active item must have set its choice.
#[inline(never)]
unsafe fn scatter(labels: &mut [u32], choices: &Private<u32>, first_label: u32) {
    for (linear, label) in labels.iter_mut().enumerate() {
        if *label == ACTIVE {
            // SAFETY: this item is active.
            *label = first_label + unsafe { choices.values(linear..linear + 1) }[0];
        }
    }
}

/// How many are active, and the position of the first that is not.
#[inline(never)]
fn roll_call(labels: &[u32]) -> (usize, usize) {
    let active = || labels.iter().map(|&label| label == ACTIVE);
    (active().filter(|&is| is).count(), active().take_while(|&is| is).count())
}

/// Moves the active items to `leaving`, and then activates those at `resumed`. Returns how many
/// are parked.
#[dispatch]
#[inline(never)]
fn relabel(labels: &mut [u32], leaving: u32, resumed: u32) -> usize {
    let mut parked = 0u32;
    for label in labels {
        let at = if *label == ACTIVE { leaving } else { *label };
        *label = if at == resumed { ACTIVE } else { at };
        parked += u32::from(*label != ACTIVE);
    }
    parked as usize
}
