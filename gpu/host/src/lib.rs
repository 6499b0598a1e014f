//! Runs the kernels of [gentype](https://docs.rs/gentype) on an NVIDIA GPU.
//!
//! The kernels live in a `no_std` crate, which `gentype-gpu-build` compiles from a build script.
//! A program needs only the driver, and looks for it when it runs.
//!
//! ```no_run
//! use gentype::prelude::*;
//! use gentype_gpu::Gpu;
//!
//! // In the kernel crate.
//! #[kernel]
//! pub fn saxpy(a: f32, x: &[f32], y: &mut f32) {
//!     *y = fma(a, x[get_global_id(0)], *y);
//! }
//!
//! # macro_rules! include_ptx { ($name:literal) => { "" } }
//! let gpu = Gpu::new()?;
//! let module = gpu.load(include_ptx!("kernels"))?;
//! let (x, mut y) = (gpu.upload(&[1.0, 2.0])?, gpu.upload(&[0.5, 0.5])?);
//! // SAFETY: the kernel has no barrier and no local memory.
//! unsafe { saxpy::launch_on(&module, NdRange::new([2]), 3.0, &x, &mut y)? };
//! assert_eq!(gpu.download(&y)?, [3.5, 6.5]);
//! # Ok::<(), gentype_gpu::Error>(())
//! ```
//!
//! A [`Gpu`] and a [`Module`] wait for the card in every call. A [`Queue`] does not, and can run on
//! a stream and on buffers that the program has from [`cudarc`].

#[cfg(not(target_pointer_width = "64"))]
compile_error!("a host must have the GPU's 64-bit pointers");

mod buffer;
mod context;
mod driver;
mod error;
mod gpu;
mod image;
mod jit;
mod launcher;
mod module;
mod pieces;
mod pinned;
mod queue;
mod stop;
mod timer;
mod view;

pub use cudarc;

pub use self::buffer::{Buffer, Slice};
pub use self::error::Error;
pub use self::gpu::Gpu;
pub use self::module::Module;
pub use self::pinned::Pinned;
pub use self::queue::Queue;
pub use self::stop::{Cause, Stop};
pub use self::view::{View, ViewMut};

/// The PTX that the build script has made of the kernel crate in the folder with this name.
#[macro_export]
macro_rules! include_ptx {
    ($folder:literal) => {
        ::core::include_str!(::core::concat!(
            ::core::env!("OUT_DIR", "call `gentype_gpu_build::ptx` in this crate's build.rs"),
            "/",
            $folder,
            ".ptx"
        ))
    };
}
