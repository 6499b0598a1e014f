//! The OpenCL C built-in functions, one module for each family.
//!
//! The [`prelude`](crate::prelude) has the functions. Beside most of them here is a trait, named
//! after the function, that its types implement.

pub(crate) mod bfloat;
pub mod common;
pub mod constants;
pub mod convert;
pub mod geometric;
pub mod integer;
pub mod lanes;
pub mod load_store;
pub mod math;
pub mod reinterpret;
pub mod relational;
pub mod shuffle;
