//! The families that take a whole group to compute.

#[cfg(not(target_arch = "nvptx64"))]
mod host;
pub mod kernels;

#[cfg(not(target_arch = "nvptx64"))]
pub use self::host::{Cpu, Launcher, families};
