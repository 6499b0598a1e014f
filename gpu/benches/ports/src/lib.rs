//! The untuned kernels of the CPU's benchmark, as PTX. The program has its own copy for the host.

#![no_std]

#[cfg(target_arch = "nvptx64")]
#[path = "../../../../benches/src/bin/ports/kernels/mod.rs"]
mod kernels;
