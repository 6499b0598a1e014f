//! The OpenCL C built-in library for Rust, and the macros that generate it.
//!
//! Write a function once and get it for every type and width, at the speed of hand-written
//! intrinsics and with the same bits on every processor. The exceptions are
//! [`mad`](builtins::math::mad), the `half_`, `native_` and `fast_` forms, and the sign and payload
//! of a computed NaN.
//!
//! ```
//! use gentype::prelude::*;
//!
//! #[overload(types(f16, f32, f64))]
//! fn lerp(a: Gen, b: Gen, t: Gen) -> Gen {
//!     fma(t, b - a, a)
//! }
//!
//! assert_eq!(lerp(1.0f32, 3.0, 0.5), 2.0);
//! assert_eq!(lerp(Double2::new(0.0, 8.0), 4.0, 0.25), Double2::new(1.0, 7.0));
//! ```
//!
//! | To | See |
//! |---|---|
//! | learn the library | the [`manual`], and its [tutorial](manual::tutorial) |
//! | import everything at once | [`prelude`] |
//! | hold lanes | [`Vector`], and its names in [`types`] |
//! | call an OpenCL function | [`builtins`] |
//! | choose how a result is rounded | [`rounding`] |
//! | work on whole slices | [`slice`](mod@slice), and the option `slices` of [`overload`] |
//! | port code that uses GPU instructions | [`intrinsics`] |
//! | write a function for many types | [`overload`], [`wrap`], [`for_each_type!`] |
//! | write generic code | [`GenFloat`], [`GenInteger`], [`GenNumber`], [`Gentype`](trait@Gentype) |
//! | use your own struct as a vector | [`Gentype`](derive@Gentype) |
//! | run OpenCL-style kernels | [`kernel`](macro@kernel), and the [`kernel`](mod@kernel) module |
//! | run at the processor's full speed | [`dispatch`], [`Isa`] |
//!
//! # Features
//!
//! - `std` (default): kernels, and reading `GENTYPE_ISA` at start-up. Without it the crate is `no_std`.
//! - `rayon` (default): runs the groups of a kernel on all cores.
//! - `bytemuck`: `Pod` and `Zeroable` for every vector type.
//! - `serde`: `Serialize` and `Deserialize`. A vector is a tuple of its lanes.
//! - `mint`: conversions to and from its vectors and points, and so to and from glam and nalgebra.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![cfg_attr(
    target_arch = "nvptx64",
    feature(asm_experimental_arch, link_llvm_intrinsics, stdarch_nvptx),
    allow(internal_features)
)]

// A GPU has kernels, but no standard library.
#[cfg(all(feature = "std", not(target_arch = "nvptx64")))]
extern crate std;

// The library is written with its own macros, whose output names it.
extern crate self as gentype;

#[doc(hidden)]
#[path = "private/mod.rs"]
pub mod __private;
mod arch;
mod bounds;
pub mod builtins;
pub mod intrinsics;
#[cfg(feature = "std")]
pub mod kernel;
mod macros;
// The tests of the workspace run its examples.
#[cfg(all(doc, not(doctest)))]
pub mod manual;
pub mod prelude;
pub mod rounding;
pub mod slice;
mod soft;
pub mod types;

pub use half::{bf16, f16};

pub use crate::arch::{CapError, Isa, ParseIsaError};
#[doc(inline)]
pub use crate::bounds::{GenFloat, GenInteger, GenNumber};
#[doc(inline)]
pub use crate::macros::*;
#[doc(inline)]
pub use crate::types::{
    Arg, FloatScalar, Gentype, IntegerScalar, Lanes, Mask, Primitive, Scalar, Shape, Vector, Width,
    With,
};
