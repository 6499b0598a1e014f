//! Portable scalar definitions of operations that some processors have instructions for.
//!
//! They avoid branches where they can, so that LLVM can vectorise loops that call them.

pub mod directed;
pub mod fma;
pub mod half;
pub mod integral;
pub mod odd;
pub mod sqrt;
pub mod wide;
