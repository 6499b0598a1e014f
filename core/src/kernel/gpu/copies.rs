//! The asynchronous copies. Each item moves its share.

use super::Group;
use super::stop::stop;
use crate::arch::target::memory::{is_global, start_copy};
use crate::kernel::builtins::copy::Event;
use crate::kernel::copies::{Copies, Transfer};
use crate::kernel::memory::sides::CopyFrom;

/// The most bytes that one instruction moves.
const WIDEST: usize = 16;

impl Copies for Group<'_> {
    type Outcome = Event;

    #[inline(always)]
    fn transfer<S, D: CopyFrom<S>>(&self, target: D, source: S, transfer: Transfer) -> Event {
        match transfer.check(target.len(), D::source_length(&source)) {
            Ok(true) => self.move_share(target, source, transfer),
            Ok(false) => {}
            Err(fault) => stop(fault),
        }
        Event::NONE
    }
}

impl Group<'_> {
    /// The transfer must have been checked.
    #[inline(always)]
    fn move_share<S, D: CopyFrom<S>>(self, target: D, source: S, transfer: Transfer) {
        let Transfer { to, from, counts: [count, lines, _] } = transfer;
        let (size, unit) = (size_of::<D::Element>(), align_of::<D::Element>().min(WIDEST));
        let (origin, goal) = (D::source_pointer(&source), target.first_byte());
        let is_asynchronous = D::TO_LOCAL && is_global(origin);
        let first = (origin.wrapping_add(from.first * size), goal.wrapping_add(to.first * size));
        // The local side has every element, so their number fits.
        let elements = (count * lines * transfer.counts[2]) as u32;
        let is_one_run = elements == count as u32 && from.steps[0] == 1;
        let is_aligned = (first.0.addr() | first.1.addr() | count * size).is_multiple_of(WIDEST);
        if is_asynchronous && is_one_run && is_aligned {
            return self.share((count * size / WIDEST) as u32, |piece| {
                let at = piece as usize * WIDEST;
                // SAFETY: the run is in bounds and aligned, and the items do not race with a copy.
                unsafe { start_copy(first.0.add(at), first.1.add(at), WIDEST) }
            });
        }
        self.share(elements, |element| {
            let (line, column) = match (lines, transfer.counts[2]) {
                (1, 1) => (0, element),
                _ => (element / count as u32, element % count as u32),
            };
            let position = [column, line % lines as u32, line / lines as u32];
            let position = position.map(|part| part as usize);
            let (to, from) = (to.index(position), from.index(position));
            if is_asynchronous && unit >= 4 {
                for at in (0..size).step_by(unit) {
                    // SAFETY: as above, for an element, whose alignment divides its size.
                    unsafe {
                        start_copy(origin.add(from * size + at), goal.add(to * size + at), unit)
                    }
                }
            } else {
                target.store(to, D::read(&source, from));
            }
        });
    }

    /// Runs `step` on this item's share of the numbers below `count`.
    #[inline(always)]
    pub(super) fn share(self, count: u32, step: impl Fn(u32)) {
        let mut number = self.linear();
        while number < count {
            step(number);
            number += self.count();
        }
    }
}
