//! What `#[kernel]` expands to on a CPU. None of it is public interface.
//!
//! One thread runs a whole group. The macro cuts the body at each barrier or collective into
//! regions, and each region is a loop over the group's items.

#![allow(missing_docs)]

mod access;
mod angles;
mod buffers;
mod collectives;
mod copies;
mod group;
mod item;
mod launch;
mod plan;
mod regions;
mod schedule;
mod slots;
mod trees;

pub use self::access::*;
pub use self::angles::{Cosines, Sines, SinesAndCosines, Tangents};
pub use self::buffers::{Chunks, LocalRoom, Vec};
pub use self::copies::{CopyFrom, GlobalSide, Same};
pub use self::group::Group;
pub use self::item::Item;
pub use self::launch::{Batch, Launch};
pub use self::plan::*;
pub use self::regions::{Flow, apart};
pub use self::slots::*;
pub use self::trees::{Collective, IntegerCollective, operator};
