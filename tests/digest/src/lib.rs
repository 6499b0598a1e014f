//! One digest for each family of built-ins that promise the same bits everywhere.
//!
//! The inputs are fixed, and a computed NaN counts as one value. A digest does not depend on the
//! width at which the functions run, so every entry of [`SUITES`] must give the pinned ones.
//! Without the feature `std`, this needs neither the standard library nor an allocator.

#![no_std]

#[cfg(all(feature = "std", not(target_arch = "nvptx64")))]
extern crate std;

mod families;
#[cfg(feature = "std")]
pub mod groups;
#[path = "../../tests/math/rounded/hard.rs"]
#[allow(dead_code, reason = "the digests take only its doubles")]
mod hard;
mod inputs;
mod lanes;
#[cfg(all(feature = "std", not(target_arch = "nvptx64")))]
pub mod large_launch;
mod recorder;
#[cfg(target_family = "wasm")]
mod wasm;
mod widths;

pub use self::families::Family;
pub use self::recorder::Part;
pub use self::widths::{SUITES, Suite};
