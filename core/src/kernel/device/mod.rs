//! What a host and a GPU say to each other. The crate `gentype-gpu` carries it.

#![allow(missing_docs, reason = "only that crate and generated code use the rest")]

#[cfg(not(target_arch = "nvptx64"))]
mod call;
mod description;
mod report;

#[cfg(not(target_arch = "nvptx64"))]
pub use self::call::{Call, Device, Instance, Share, is_instance};
pub use self::description::*;
pub use self::report::*;
use super::SUB_GROUP_SIZE;
use super::range::{Geometry, default_group_size};

/// The most items that a usual launch has.
pub(super) const USUAL_ITEMS: usize = u32::MAX as usize;
/// The most elements that a buffer of a usual launch has.
pub(super) const USUAL_LENGTH: usize = i32::MAX as usize;

/// The first argument of every kernel. A launch has groups of one size, so a range may take several.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Plan {
    pub(super) geometry: Geometry,
    /// The id of this launch's first group in the whole range.
    pub(super) first_group: [usize; 3],
}

/// A launch is *usual* if its groups are full and of the size that the kernel expects, it starts at
/// zero, and it is not huge. An entry of its own then knows that much, which saves a short kernel a tenth of its time.
impl Plan {
    /// `dimensions` is how many the kernel asks about. A group of less than a warp has no speed
    /// to lose, and is spared the second entry.
    #[inline(always)]
    pub(super) fn usual_size(
        required: Option<[usize; 3]>,
        dimensions: usize,
    ) -> Option<[usize; 3]> {
        let size @ [x, y, z] = required.unwrap_or(default_group_size(dimensions));
        (x.saturating_mul(y).saturating_mul(z) >= SUB_GROUP_SIZE).then_some(size)
    }

    /// The plan with constants for all that a usual one with groups of this size is known to have.
    #[inline(always)]
    pub(super) fn as_usual(&self, local: [usize; 3]) -> Self {
        let mut geometry = Geometry { local, offset: [0; 3], ..self.geometry };
        for axis in [1, 2] {
            if local[axis] == 1 {
                (geometry.global[axis], geometry.groups[axis]) = (1, 1);
            }
        }
        Self { geometry, first_group: [0; 3] }
    }
}
