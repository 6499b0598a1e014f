//! The runs of a sub-group that the clustered functions work in.

use super::{Fault, SUB_GROUP_SIZE};

/// A size that has been checked.
#[derive(Clone, Copy)]
pub struct Clusters(usize);

impl Clusters {
    #[inline(always)]
    pub fn of(size: usize) -> Result<Self, Fault> {
        if size.is_power_of_two() && size <= SUB_GROUP_SIZE {
            Ok(Self(size))
        } else {
            Err(Fault::ClusterSize { size })
        }
    }

    /// A bit for each lane of the cluster that has this one.
    #[inline(always)]
    pub fn around(self, lane: usize) -> u32 {
        u32::MAX >> (SUB_GROUP_SIZE - self.0) << (lane & !(self.0 - 1))
    }

    /// The lane `delta` places on in the cluster, which a sub-group of `lanes` may cut short.
    #[inline(always)]
    pub fn rotated(self, lane: usize, delta: i64, lanes: usize) -> usize {
        let first = lane & !(self.0 - 1);
        if first + self.0 <= lanes {
            return first | lane.wrapping_add(delta as usize) & (self.0 - 1);
        }
        let size = (lanes - first).max(1);
        first + (lane - first + delta.rem_euclid(size as i64) as usize) % size
    }
}

/// Succeeds if the lane that an item would read is among the active ones of a sub-group of `lanes`.
#[inline(always)]
pub fn readable(id: usize, active: u32, lanes: usize) -> Result<(), Fault> {
    match id {
        _ if id >= lanes => Err(Fault::IdOutOfRange { id: [id, 0, 0], size: [lanes, 1, 1] }),
        _ if active >> id & 1 == 0 => Err(Fault::InactiveItem { id }),
        _ => Ok(()),
    }
}
