//! Portable scalar definitions of operations that some processors have instructions for.
//!
//! They avoid branches where they can, so that LLVM can vectorise loops that call them.

pub mod fma;
pub mod half;
pub mod odd;
