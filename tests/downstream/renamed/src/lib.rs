//! Generated code in a strict `no_std` crate that knows the library by another name.
//! The test is that it compiles, and that clippy has nothing to say.

#![no_std]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, unreachable_pub, unused_results)]
#![deny(clippy::pedantic)]

pub mod by_path;
pub mod lookalikes;
pub mod no_prelude;
pub mod shadowed;

/// With nothing but the prelude.
pub mod by_prelude {
    use simd::prelude::*;

    include!("../../every_macro.rs");
}
