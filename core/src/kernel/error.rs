//! A fault, and where it happened.

use core::error::Error;
use core::fmt;
use core::panic::Location;
use std::boxed::Box;

use super::Fault;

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
}

impl LaunchError {
    pub(super) fn refused(kernel: &'static str, fault: Fault) -> Self {
        Self(Box::new(Details { kernel, fault, group: None, item: None, location: None }))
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
        }))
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
}

impl fmt::Display for LaunchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { kernel, fault, group, item, location } = &*self.0;
        write!(f, "kernel `{kernel}`")?;
        location.iter().try_for_each(|location| write!(f, " at {location}"))?;
        group.iter().try_for_each(|group| write!(f, ", group {group:?}"))?;
        item.iter().try_for_each(|item| write!(f, ", item {item:?}"))?;
        write!(f, ": {fault}")
    }
}

/// The same as `Display`, since this is what `unwrap` and `main` print.
impl fmt::Debug for LaunchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for LaunchError {}
