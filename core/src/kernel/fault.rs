//! What can go wrong in a launch.

use core::fmt;

use super::{MAX_GROUP_SIZE, MAX_LOCAL_BYTES};

/// Why a launch failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    CopyOutOfBounds { side: Side, needed: usize, length: usize },
    /// A strided copy has a stride of zero. It has written nothing.
    ZeroStride,
    /// The lines or planes of a copy overlap. It has written nothing.
    OverlappingLines { side: Side },
    /// The size of a cluster is not a power of two, or is more than a sub-group has.
    ClusterSize { size: usize },
    /// A broadcast or a rotation names an item of the sub-group that has not made the call.
    InactiveItem { id: usize },
    /// Two accesses to one place conflict, and nothing orders them. Only `check` finds this.
    Race { array: &'static str, index: usize },
    /// An element is used while a copy may still be reading or writing it. Only `check` finds this.
    CopyInProgress { array: &'static str, index: usize },
    /// A group ends without having waited for a copy. Only `check` finds this.
    CopyNotAwaited,
}

/// One end of a copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// What is read.
    Source,
    /// What is written.
    Destination,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Source { "source" } else { "destination" })
    }
}

impl core::error::Error for Fault {}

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
            Self::ClusterSize { size } => {
                write!(f, "a cluster has 1, 2, 4, 8, 16 or 32 items, not {size}")
            }
            Self::InactiveItem { id } => {
                write!(f, "this reads item {id} of the sub-group, which is not on the same path")
            }
            Self::Race { array, index } => write!(f, "a data race on `{array}[{index}]`"),
            Self::CopyInProgress { array, index } => {
                write!(f, "`{array}[{index}]` is in use by a copy")
            }
            Self::CopyNotAwaited => {
                f.write_str("this copy is never waited for; give its event to `wait_group_events`")
            }
        }
    }
}
