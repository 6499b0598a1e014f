//! A running group: which of its items are active, and the loops over them.
//!
//! An item that leaves the common path, by a branch, `break`, `continue` or `return`, is parked at
//! the label where it will join again. While none is parked, no per-item state is touched.

use core::hint::assert_unchecked;
use core::ops::Range;
use core::panic::Location;

use super::item::{Item, Place};
use super::plan::Path;
use super::slots::Private;
use crate::kernel::{Fault, LaunchError, MAX_GROUP_SIZE};

/// The label that an item goes to from a region. It is a type of its own so that a `return` hidden
/// in a macro fails to compile.
#[derive(Clone, Copy)]
pub struct Flow(pub u32);

/// The label of an item that is not parked.
const ACTIVE: u32 = 0;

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
    /// Runs a region for each active item. With `PARKS`, an item may leave it for a label.
    ///
    /// `plan` gets a row's first item and width. It may answer with the items that take the main
    /// path, and the windows of memory that those will index.
    #[inline(always)]
    pub fn each<const PARKS: bool, W: Copy>(
        &mut self,
        plan: impl Fn(Item<'_>, usize) -> Option<(Range<usize>, W)>,
        mut body: impl FnMut(Item<'_>, Path<W>) -> Flow,
    ) {
        let (place, none_parked) = (self.place, self.parked == 0);
        let [width, height, depth] = place.size;
        // Otherwise LLVM must allow for a uniform variable that no item has set.
        // SAFETY: a group that runs has at least one item.
        unsafe { assert_unchecked((width > 0) & (height > 0) & (depth > 0)) };
        let mut row = 0;
        for z in 0..depth {
            for y in 0..height {
                let [widest, most_rows, most_planes] = place.geometry.local;
                // SAFETY: a group is no larger than was asked for, and has at most that many items.
                unsafe { assert_unchecked(width <= widest && y < most_rows && z < most_planes) };
                // SAFETY: as above.
                let labels = unsafe { self.labels.get_unchecked_mut(row..row + width) };
                let item = |x: usize| Item { place: &place, local: [x, y, z], linear: row + x };
                macro_rules! run {
                    ($x:expr, $path:expr) => {{
                        // SAFETY: each loop below keeps `x` under `width`.
                        unsafe { assert_unchecked($x < width) };
                        let Flow(label) = body(item($x), $path);
                        if PARKS {
                            labels[$x] = label;
                            self.parked += usize::from(label != ACTIVE);
                        }
                    }};
                }
                let planned = if none_parked { plan(item(0), width) } else { None };
                if let Some((main, windows)) = planned {
                    assert!(main.start <= main.end && main.end <= width);
                    // The `min` changes nothing, but tells LLVM how far to unroll.
                    for offset in 0..(main.end - main.start).min(widest) {
                        run!(main.start + offset, Path::Main(offset, windows));
                    }
                    for rest in [0..main.start, main.end..width] {
                        for x in rest {
                            run!(x, Path::Beside(windows));
                        }
                    }
                } else {
                    #[allow(clippy::needless_range_loop, reason = "`run!` writes the labels")]
                    for x in 0..width {
                        // Vectorising this rare loop would cost the common one its registers.
                        core::hint::black_box(());
                        if none_parked || labels[x] == ACTIVE {
                            run!(x, Path::Unknown);
                        }
                    }
                }
                row += width;
            }
        }
    }

    /// Runs a region that is the same for all items, on behalf of all.
    #[inline(always)]
    pub fn once(&mut self, body: impl FnOnce(Item<'_>, Path<()>) -> Flow) {
        self.together_at = body(self.place.item(0), Path::Unknown).0;
    }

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
            if choices.iter().fold(true, |agree, &choice| agree & (choice == choices[0])) {
                self.together_at = first_label + choices[0];
                return;
            }
        }
        for (linear, label) in self.labels[..count].iter_mut().enumerate() {
            if *label == ACTIVE {
                // SAFETY: this item is active.
                *label = first_label + unsafe { choices.values(linear..linear + 1) }[0];
            }
        }
        self.parked = count;
    }

    /// Succeeds if every item is active. This is all that a barrier has to do, since the region
    /// before it has run for all of them.
    #[inline(always)]
    #[track_caller]
    pub fn meet(&self) -> Result<usize, LaunchError> {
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
        let labels = &self.labels[items.clone()];
        let reached = labels.iter().filter(|&&label| label == ACTIVE).count();
        if reached != 0 && reached != labels.len() {
            let absent =
                labels.iter().position(|&label| label != ACTIVE).map(|at| items.start + at);
            return Err(self.fault(Fault::Divergence { reached, of: labels.len() }, absent));
        }
        Ok(reached != 0)
    }

    /// An error at the caller's place in the source, for the item with this linear id.
    #[inline(always)]
    #[track_caller]
    pub(super) fn fault(&self, fault: Fault, item: Option<usize>) -> LaunchError {
        let item = item.map(|linear| self.place.item(linear).local);
        LaunchError::in_group(self.kernel, fault, self.place.id, item, Location::caller())
    }
}

/// Moves the active items to `leaving`, and then activates those at `resumed`. Returns how many
/// are parked.
#[inline]
fn relabel(labels: &mut [u32], leaving: u32, resumed: u32) -> usize {
    let mut parked = 0u32;
    for label in labels {
        let at = if *label == ACTIVE { leaving } else { *label };
        *label = if at == resumed { ACTIVE } else { at };
        parked += u32::from(*label != ACTIVE);
    }
    parked as usize
}
