//! References and helpers for the conformance suites.
//!
//! Values travel as raw bits in a `u64`, so that only a thin shim is compiled for each type.
//! The references share no code with the library.

pub mod check;
pub mod format;
pub mod inputs;
mod lures;
pub mod memory;
pub mod reference;

/// Compiles and runs the Rust blocks of the manual.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../README.md")]
    struct Readme;
    #[doc = include_str!("../../docs/architecture.md")]
    struct Architecture;
    #[doc = include_str!("../../docs/builtins.md")]
    struct Builtins;
    #[doc = include_str!("../../docs/intrinsics.md")]
    struct Intrinsics;
    #[doc = include_str!("../../docs/kernels.md")]
    struct Kernels;
    #[doc = include_str!("../../docs/macros.md")]
    struct Macros;
    #[doc = include_str!("../../docs/performance.md")]
    struct Performance;
    #[doc = include_str!("../../docs/porting.md")]
    struct Porting;
    #[doc = include_str!("../../docs/rounding.md")]
    struct Rounding;
    #[doc = include_str!("../../docs/slices.md")]
    struct Slices;
    #[doc = include_str!("../../docs/tutorial.md")]
    struct Tutorial;
    #[doc = include_str!("../../docs/types.md")]
    struct Types;
}
