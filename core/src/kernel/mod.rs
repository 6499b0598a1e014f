//! Kernels: per-work-item code that runs on all cores, vectorised.
//!
//! Start at [`#[kernel]`](macro@crate::kernel). This module has what a kernel and its launch use.
//!
//! ```
//! use gentype::kernel::Fault;
//! use gentype::prelude::*;
//!
//! #[kernel]
//! fn lopsided() {
//!     if get_local_id(0) < 3 {
//!         barrier(CLK_LOCAL_MEM_FENCE);
//!     }
//! }
//!
//! let error = lopsided::launch(NdRange::new([8])).unwrap_err();
//! assert_eq!(error.fault(), Fault::Divergence { reached: 3, of: 8 });
//! assert_eq!(error.item(), Some([3, 0, 0]));
//! ```

#![cfg_attr(
    target_arch = "nvptx64",
    allow(dead_code, reason = "part of what is shared serves a CPU")
)]

pub mod builtins;
pub(crate) mod calls;
#[cfg(not(target_arch = "nvptx64"))]
mod check;
mod clusters;
mod combinable;
mod copies;
#[cfg(not(target_arch = "nvptx64"))]
pub(crate) mod cpu;
pub(crate) mod device;
#[cfg(not(target_arch = "nvptx64"))]
mod error;
mod fault;
#[cfg(target_arch = "nvptx64")]
pub(crate) mod gpu;
pub(crate) mod indexing;
mod item;
pub(crate) mod memory;
mod range;
pub(crate) mod subscripts;
pub(crate) mod trees;
mod watch;

pub use self::fault::{Fault, Side};
pub use self::memory::{Element, Global, Local, Memory, PerGroup};
pub use self::range::{Grid, NdRange};
#[cfg(not(target_arch = "nvptx64"))]
pub use self::{device::Device, error::LaunchError};

/// The most work-items that a group can have.
pub const MAX_GROUP_SIZE: usize = 1024;

/// The number of consecutive items in a sub-group. The last one of a group may have fewer.
pub const SUB_GROUP_SIZE: usize = 32;

/// The most local memory that a group can declare, in bytes.
pub const MAX_LOCAL_BYTES: usize = 256 * 1024;
