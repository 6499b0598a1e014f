//! The examples' kernels. Being `no_std`, this crate builds for a GPU as well as for the CPU.

#![no_std]

pub mod compact;
pub mod equalise;
pub mod prefix_sum;
pub mod product;
