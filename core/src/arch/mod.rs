//! Instruction sets: finding the best one, running code on it, and each one's fast paths.

// The assembly takes a pointer to fill its register.
#[cfg(all(
    target_arch = "x86_64",
    target_feature = "sse2",
    target_pointer_width = "64",
    not(any(miri, target_env = "sgx"))
))]
#[path = "x86/mod.rs"]
pub mod target;
#[cfg(all(
    target_arch = "aarch64",
    target_feature = "neon",
    target_pointer_width = "64",
    target_endian = "little",
    not(miri)
))]
#[path = "aarch64/mod.rs"]
pub mod target;
#[cfg(target_arch = "nvptx64")]
#[path = "ptx/mod.rs"]
pub mod target;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128", not(miri)))]
#[path = "wasm/mod.rs"]
pub mod target;
#[cfg(any(
    miri,
    not(any(
        all(
            target_arch = "x86_64",
            target_feature = "sse2",
            target_pointer_width = "64",
            not(target_env = "sgx")
        ),
        all(
            target_arch = "aarch64",
            target_feature = "neon",
            target_pointer_width = "64",
            target_endian = "little"
        ),
        all(target_arch = "wasm32", target_feature = "simd128"),
        target_arch = "nvptx64",
    ))
))]
#[path = "portable.rs"]
pub mod target;

mod backend;
mod dispatch;
#[cfg(all(feature = "std", not(target_arch = "nvptx64")))]
mod environment;
#[allow(dead_code, unused_imports, unused_macros, reason = "a target may have no tables")]
pub mod instructions;
mod isa;
mod pieces;
#[allow(dead_code, reason = "a target may have no backend")]
mod registers;
#[cfg(all(feature = "std", not(target_arch = "nvptx64")))]
pub mod runners;
mod simd;
mod steer;
#[allow(dead_code, reason = "a target may have no backend")]
mod tail;

pub(crate) use self::backend::{
    Backend, HAS_ONLY_SCALARS, SATURATES_TO_INTEGERS, accelerate, rounded,
};
pub use self::dispatch::{
    IS_OPTIMISED, dispatch_closure, enter_runner, inline_late, is_in_use, never, on_baseline,
};
pub use self::isa::{CapError, Isa, ParseIsaError};
pub use self::pieces::InPieces;
pub(crate) use self::simd::simd;
pub use self::steer::in_registers;
pub(crate) use self::steer::{
    SIGN_INSTRUCTIONS_SPOIL_NANS, bulky, read_in_registers, sign_bit, write_in_registers,
};
pub use self::target::is_in_runner;
