//! The asynchronous copies. They are done at the call, for the whole group at once.

use super::Group;
use crate::kernel::LaunchError;
use crate::kernel::builtins::copy::Event;
use crate::kernel::copies::{Copies, Transfer};
use crate::kernel::memory::sides::CopyFrom;

impl Group<'_> {
    #[inline(always)]
    #[track_caller]
    pub fn meet_after_copies(&self) -> Result<usize, LaunchError> {
        self.meet()
    }
}

impl Copies for Group<'_> {
    type Outcome = Result<Event, LaunchError>;

    #[inline(always)]
    fn transfer<S, D: CopyFrom<S>>(
        &self,
        target: D,
        source: S,
        transfer: Transfer,
    ) -> Self::Outcome {
        self.meet()?;
        match transfer.check(target.len(), D::source_length(&source)) {
            Ok(true) => {}
            Ok(false) => return Ok(Event::NONE),
            Err(fault) => return Err(self.fault(fault, None)),
        }
        let Transfer { to, from, counts: [count, lines, planes] } = transfer;
        let stride = if D::TO_LOCAL { from.steps[0] } else { to.steps[0] };
        for plane in 0..planes {
            for line in 0..lines {
                let start = [0, line, plane];
                target.copy_line(to.index(start), &source, from.index(start), count, stride);
            }
        }
        Ok(Event::NONE)
    }
}
