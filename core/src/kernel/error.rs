//! What can go wrong in a launch.

use core::error::Error;
use core::fmt;
use core::panic::Location;
use std::boxed::Box;

use super::{MAX_GROUP_SIZE, MAX_LOCAL_BYTES};

/// Why a launch failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Fault {
    /// A size of the group is zero.
    ZeroLocalSize { local: [usize; 3] },
    /// A group would have more than [`MAX_GROUP_SIZE`] items.
    GroupTooLarge { local: [usize; 3] },
    /// The range gives one size of group, and the kernel's attribute another.
    LocalSizeMismatch { given: [usize; 3], required: [usize; 3] },
    /// The number of items, or an id, does not fit a `usize`.
    RangeOverflow { global: [usize; 3], offset: [usize; 3] },
    /// A buffer does not have one element for each item.
    BufferLength { parameter: &'static str, length: usize, items: usize },
    /// A buffer does not divide into one equal chunk for each item or group.
    UnevenChunks { parameter: &'static str, length: usize, chunks: usize },
    /// A group declares more than [`MAX_LOCAL_BYTES`] of local memory.
    LocalMemoryLimit { bytes: usize },
    /// Only some of the items of a group or sub-group reach a barrier or a collective.
    Divergence { reached: usize, of: usize },
    /// Items give different values for an argument that they must agree on.
    ArgumentsDiffer { argument: &'static str },
    /// A broadcast or a shuffle names an item that the group or sub-group does not have.
    IdOutOfRange { id: [usize; 3], size: [usize; 3] },
    /// A copy would pass the end of its source or destination. It has written nothing.
    CopyOutOfBounds { side: &'static str, needed: usize, length: usize },
    /// A strided copy has a stride of zero. It has written nothing.
    ZeroStride,
    /// The lines or planes of a copy overlap. It has written nothing.
    OverlappingLines { side: &'static str },
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ZeroLocalSize { local } => write!(f, "the local size {local:?} has a zero"),
            Self::GroupTooLarge { local } => {
                write!(f, "the local size {local:?} makes more than {MAX_GROUP_SIZE} items")
            }
            Self::LocalSizeMismatch { given, required } => {
                write!(f, "the local size is {given:?}, but the kernel requires {required:?}")
            }
            Self::RangeOverflow { global, offset } => {
                write!(f, "the global size {global:?} at offset {offset:?} overflows usize")
            }
            Self::BufferLength { parameter, length, items } => {
                write!(
                    f,
                    "`{parameter}` has {length} elements, but needs one for each of {items} items"
                )
            }
            Self::UnevenChunks { parameter, length, chunks } => {
                write!(
                    f,
                    "`{parameter}` has {length} elements, which do not make {chunks} equal chunks"
                )
            }
            Self::LocalMemoryLimit { bytes } => {
                write!(
                    f,
                    "{bytes} bytes of local memory are more than the limit of {MAX_LOCAL_BYTES}"
                )
            }
            Self::Divergence { reached, of } => {
                write!(
                    f,
                    "only {reached} of {of} items reach this barrier or collective, and not this one"
                )
            }
            Self::ArgumentsDiffer { argument } => {
                write!(
                    f,
                    "all items must give the same `{argument}`, but this one differs from the first"
                )
            }
            Self::IdOutOfRange { id, size } => write!(f, "there is no item {id:?} among {size:?}"),
            Self::CopyOutOfBounds { side, needed, length } => {
                write!(f, "the copy needs {needed} elements of its {side}, which has {length}")
            }
            Self::ZeroStride => f.write_str("the stride of the copy is zero"),
            Self::OverlappingLines { side } => {
                write!(f, "the lines or planes of the copy's {side} overlap")
            }
        }
    }
}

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
