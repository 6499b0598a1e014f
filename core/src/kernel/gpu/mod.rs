//! What `#[kernel]` expands to on a GPU, where each item is a thread and the body is not cut.
//!
//! A launch is `unsafe` there. Its caller promises that the items of a group reach each barrier
//! together and do not race on their group's memory, and all of this module relies on that.

#![allow(missing_docs)]

mod arguments;
mod collectives;
mod copies;
mod group;
mod local;
mod non_uniform;
pub(super) mod stop;
mod warp;

pub use self::arguments::*;
pub use self::group::{Group, Thread};
pub use self::local::{Array, Layout};
pub use self::non_uniform::Turns;
pub use super::builtins::sync::MemoryScope;
pub use super::copies::Copies;
pub use super::device::Plan;
pub use super::item::Item;
