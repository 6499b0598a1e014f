//! Kernels: per-work-item code that runs on all cores, vectorised.
//!
//! Start at [`#[kernel]`](macro@crate::kernel). This module has what a kernel and its launch use.

pub mod builtins;
#[doc(hidden)]
pub mod cpu;
mod error;
mod memory;
mod range;

pub use self::error::{Fault, LaunchError};
pub use self::memory::{Element, Global, Local, Memory, PerGroup};
pub use self::range::{Grid, NdRange};

/// The most work-items that a group can have.
pub const MAX_GROUP_SIZE: usize = 1024;

/// The number of consecutive items in a sub-group. The last one of a group may have fewer.
pub const SUB_GROUP_SIZE: usize = 32;

/// The most local memory that a group can declare, in bytes.
pub const MAX_LOCAL_BYTES: usize = 256 * 1024;
