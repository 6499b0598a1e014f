//! What `#[kernel]` expands to on a CPU.
//!
//! One thread runs a whole group. The macro splits the body at each barrier or collective into
//! regions, and each region is a loop over the group's items, or over [`strips`] of them.

#![allow(missing_docs)]

mod buffers;
mod collectives;
mod copies;
mod group;
mod launch;
mod non_uniform;
mod regions;
mod same;
mod schedule;
mod slots;
pub mod strips;

pub use self::buffers::{Chunks, LocalRoom, Vec};
pub use self::group::Group;
pub use self::launch::{Batch, Launch, Regrouping};
pub use self::regions::{Flow, apart};
pub use self::same::Same;
pub use self::slots::*;
pub use super::copies::Copies;
pub use super::item::Item;
