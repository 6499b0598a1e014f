//! An item that did not finish.

use std::fmt;

use gentype::kernel::Fault;

/// Where and why an item stopped. Of several, it is the one that was quickest to say so.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// The kernel's name.
    pub kernel: &'static str,
    /// The id of the item's group.
    pub group: [usize; 3],
    /// The item's local id.
    pub item: [usize; 3],
    /// The place in the source, as `file:line:column`.
    pub location: Option<String>,
    /// What happened there.
    pub cause: Cause,
    /// Other kernels and groups that it may have been, though `location` is certain.
    ///
    /// A queue tells apart the launches since its last wait only by their sizes. For a launch on a
    /// module this is empty.
    pub alternatives: Vec<(&'static str, [usize; 3])>,
}

/// Why an item stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text explains its fields")]
pub enum Cause {
    /// An index is out of the bounds of a buffer or a local array.
    Index { index: usize, length: usize },
    /// The item panicked. A GPU formats nothing, so only a plain message reaches the host.
    Panic { message: Option<String> },
    /// A collective or a copy was misused, in a way that the CPU reports too.
    Fault(Fault),
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kernel, group, item, location, cause, alternatives } = self;
        write!(f, "kernel `{kernel}`")?;
        location.iter().try_for_each(|location| write!(f, " at {location}"))?;
        write!(f, ", group {group:?}, item {item:?}: {cause}")?;
        alternatives.iter().try_for_each(|(kernel, group)| {
            write!(f, "; or it was kernel `{kernel}`, group {group:?}, queued with the same sizes")
        })
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index { index, length } => {
                write!(f, "index out of bounds: the len is {length} but the index is {index}")
            }
            Self::Panic { message: Some(message) } => write!(f, "panicked: {message}"),
            Self::Panic { message: None } => {
                f.write_str("panicked; launch it on the CPU to see the message")
            }
            Self::Fault(Fault::Divergence { reached, of }) => {
                write!(f, "only {reached} of {of} items reach this barrier or collective")
            }
            Self::Fault(fault) => write!(f, "{fault}"),
        }
    }
}
