//! What `#[kernel]` expands to on a CPU. None of it is public interface.
//!
//! One thread runs a whole group. The macro cuts the body at each barrier or collective into
//! regions, and each region is a loop over the group's items.

#![allow(missing_docs)]

mod access;
mod buffers;
mod collectives;
mod copies;
mod group;
mod item;
mod launch;
mod plan;
mod schedule;
mod slots;
mod trees;

pub use self::access::*;
pub use self::buffers::{Chunks, LocalArray};
pub use self::copies::{CopyFrom, GlobalSide, Same};
pub use self::group::{Flow, Group};
pub use self::item::Item;
pub use self::launch::Launch;
pub use self::plan::*;
pub use self::slots::*;
pub use self::trees::{Collective, IntegerCollective, operator};
