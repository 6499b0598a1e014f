//! Kernels that the tests run on both the CPU and a GPU.

#![no_std]
#![allow(missing_docs)]

pub mod collectives;
pub mod faults;
pub mod functions;
pub mod memory;
pub mod non_uniform;
pub mod queues;
pub mod ranges;
