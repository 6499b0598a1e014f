//! A fault, and where it happened.

use core::error::Error;
use core::fmt;
use core::panic::Location;
use std::boxed::Box;

use super::Fault;
use super::watch::Action;

/// A launch that was refused, or that stopped at a fault.
///
/// A refused launch has written nothing. After a fault, other groups may or may not have run; of
/// several faults, the one in the first group is reported.
#[derive(Clone, PartialEq, Eq)]
pub struct LaunchError(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kernel: &'static str,
    fault: Fault,
    group: Option<[usize; 3]>,
    item: Option<[usize; 3]>,
    location: Option<&'static Location<'static>>,
    race: Option<Race>,
}

/// One side of a race.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Access {
    pub action: Action,
    pub group: [usize; 3],
    /// A copy has none.
    pub item: Option<[usize; 3]>,
    pub location: &'static Location<'static>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Race {
    /// The one that found the race, and then the earlier one.
    accesses: [Access; 2],
    is_local: bool,
}

impl LaunchError {
    pub(super) fn refused(kernel: &'static str, fault: Fault) -> Self {
        Self(Box::new(Details {
            kernel,
            fault,
            group: None,
            item: None,
            location: None,
            race: None,
        }))
    }

    #[cold]
    pub(super) fn in_group(
        kernel: &'static str,
        fault: Fault,
        group: [usize; 3],
        item: Option<[usize; 3]>,
        location: &'static Location<'static>,
    ) -> Self {
        Self(Box::new(Details {
            kernel,
            fault,
            group: Some(group),
            item,
            location: Some(location),
            race: None,
        }))
    }

    #[inline]
    pub(super) fn race(
        kernel: &'static str,
        array: &'static str,
        index: usize,
        is_local: bool,
        accesses @ [this, other]: [Access; 2],
    ) -> Self {
        let fault = if other.item.is_none() && other.group == this.group {
            Fault::CopyInProgress { array, index }
        } else {
            Fault::Race { array, index }
        };
        let mut error = Self::in_group(kernel, fault, this.group, this.item, this.location);
        error.0.race = Some(Race { accesses, is_local });
        error
    }

    /// The kernel's name.
    #[must_use]
    pub fn kernel(&self) -> &'static str {
        self.0.kernel
    }

    /// What went wrong.
    #[must_use]
    pub fn fault(&self) -> Fault {
        self.0.fault
    }

    /// The id of the group that was running.
    #[must_use]
    pub fn group(&self) -> Option<[usize; 3]> {
        self.0.group
    }

    /// The local id of the first item at fault, where one stands out from its group.
    #[must_use]
    pub fn item(&self) -> Option<[usize; 3]> {
        self.0.item
    }

    /// The call in the kernel's source that failed.
    #[must_use]
    pub fn location(&self) -> Option<&'static Location<'static>> {
        self.0.location
    }

    /// For a race, the group that made the other access.
    #[must_use]
    pub fn other_group(&self) -> Option<[usize; 3]> {
        self.0.race.map(|race| race.accesses[1].group)
    }

    /// For a race, the local id of the item that made the other access, unless a copy did.
    #[must_use]
    pub fn other_item(&self) -> Option<[usize; 3]> {
        self.0.race?.accesses[1].item
    }

    /// For a race, the other access in the kernel's source.
    #[must_use]
    pub fn other_location(&self) -> Option<&'static Location<'static>> {
        self.0.race.map(|race| race.accesses[1].location)
    }
}

impl fmt::Display for LaunchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { kernel, fault, group, item, location, race } = &*self.0;
        write!(f, "kernel `{kernel}`")?;
        location.iter().try_for_each(|location| write!(f, " at {location}"))?;
        group.iter().try_for_each(|group| write!(f, ", group {group:?}"))?;
        item.iter().try_for_each(|item| write!(f, ", item {item:?}"))?;
        write!(f, ": {fault}")?;
        race.iter().try_for_each(|race| race.fmt(f))
    }
}

impl fmt::Display for Access {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.item {
            Some(item) => write!(f, "item {item:?}")?,
            None => f.write_str("a copy")?,
        }
        let verb = match self.action {
            Action::Read | Action::CopyRead => "reads",
            Action::Write | Action::CopyWrite => "writes",
            Action::AtomicRead => "atomically reads",
            Action::AtomicWrite => "atomically writes",
        };
        write!(f, " of group {:?} {verb} it at {}", self.group, self.location)
    }
}

impl fmt::Display for Race {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [this, other] = self.accesses;
        let flag = if self.is_local { "CLK_LOCAL_MEM_FENCE" } else { "CLK_GLOBAL_MEM_FENCE" };
        write!(f, "\n  {other}\n  {this}\n  help: ")?;
        match (this.item, other.item) {
            _ if this.group != other.group => f.write_str(
                "no barrier orders two groups; use atomics for both accesses, or two launches",
            ),
            (Some(_), None) => f.write_str("give the copy's event to `wait_group_events` first"),
            (None, None) => write!(
                f,
                "put `wait_group_events` or `async_work_group_copy_fence({flag})` between the two"
            ),
            _ if this.location == other.location && this.action == other.action => write!(
                f,
                "give each item its own element, use an atomic, or put `barrier({flag})` between their turns"
            ),
            _ => write!(
                f,
                "put `barrier({flag})` between the two; the flag matters. For a counter, use an atomic"
            ),
        }
    }
}

/// The same as `Display`, since this is what `unwrap` and `main` print.
impl fmt::Debug for LaunchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for LaunchError {}
