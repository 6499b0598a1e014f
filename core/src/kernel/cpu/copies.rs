//! The asynchronous copies. They are done at the call, for the whole group at once.

use super::Group;
use crate::kernel::LaunchError;
use crate::kernel::builtins::copy::Event;
use crate::kernel::copies::{Copies, Layout, Transfer};
use crate::kernel::memory::Part;
use crate::kernel::memory::sides::CopyFrom;
use crate::kernel::watch::{self, Action, Observation, Watch, observe};

impl Group<'_> {
    #[inline(always)]
    #[track_caller]
    fn meet_for(&self, observation: Observation) -> Result<(), LaunchError> {
        self.meet()?;
        if self.place.watch.is_on() {
            observe(observation);
        }
        Ok(())
    }

    #[inline(always)]
    #[track_caller]
    pub fn wait(&self) -> Result<(), LaunchError> {
        self.meet_for(Observation::Wait)
    }

    #[inline(always)]
    #[track_caller]
    pub fn copy_fence(&self) -> Result<(), LaunchError> {
        self.meet_for(Observation::CopyFence)
    }
}

/// Tells `check` of each element on one side of a copy.
#[cold]
#[track_caller]
fn report(
    action: Action,
    first: usize,
    size: usize,
    layout: Layout,
    [count, lines, planes]: [usize; 3],
) {
    for element in 0..count * lines * planes {
        let index =
            layout.index([element % count, element / count % lines, element / count / lines]);
        watch::access(action, Part::of_bytes(first + index * size, size));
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
        let has_elements = match transfer.check(target.len(), D::source_length(&source)) {
            Ok(has_elements) => has_elements,
            Err(fault) => return Err(self.fault(fault, None)),
        };
        let Transfer { to, from, counts } = transfer;
        let counts @ [count, lines, planes] = if has_elements { counts } else { [0; 3] };
        let mut event = Event::NONE;
        if self.place.watch.is_on() {
            event = watch::start_copy();
            let size = size_of::<D::Element>();
            report(Action::CopyRead, D::source_pointer(&source).addr(), size, from, counts);
            report(Action::CopyWrite, target.first_byte().addr(), size, to, counts);
        }
        let (target, stride) = (
            target.with_watch_flag(Watch::OFF),
            if D::TO_LOCAL { from.steps[0] } else { to.steps[0] },
        );
        for plane in 0..planes {
            for line in 0..lines {
                let start = [0, line, plane];
                target.copy_line(to.index(start), &source, from.index(start), count, stride);
            }
        }
        Ok(event)
    }
}
