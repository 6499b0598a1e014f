//! What a host and a GPU say to each other. The crate `gentype-gpu` carries it.

#![allow(missing_docs, reason = "only that crate and generated code use the rest")]

#[cfg(not(target_arch = "nvptx64"))]
mod call;
mod report;

#[cfg(not(target_arch = "nvptx64"))]
pub use self::call::{Call, Device, is_instance};
pub use self::report::*;
use super::range::Geometry;

/// The first argument of every kernel. A launch has groups of one size, so a range may take several.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Plan {
    pub(super) geometry: Geometry,
    /// The id of this launch's first group in the whole range.
    pub(super) first_group: [usize; 3],
}
