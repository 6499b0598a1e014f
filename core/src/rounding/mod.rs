//! Arithmetic and elementary functions in the rounding mode that you name, for half, float and double at every width.
//!
//! Each result is the exact one rounded once, as IEEE 754 defines it, subnormals, signed zeros and
//! overflow included. No mode is left set, and no Rust code runs under a changed one.
//!
//! | Suffix | Type | Rounds |
//! |---|---|---|
//! | `_rte` | [`Rte`] | to nearest, ties to even |
//! | `_rtz` | [`Rtz`] | toward zero |
//! | `_rtp` | [`Rtp`] | upward |
//! | `_rtn` | [`Rtn`] | downward |
//!
//! The functions with a suffix are in the prelude. [`add_rounded`], [`exp_rounded`] and their siblings take the mode
//! as an argument, and [`slice`](crate::slice) works on whole slices.
//!
//! ```
//! use gentype::prelude::*;
//! use gentype::rounding::{Rounding, Rtn, Rtp, div_rounded};
//!
//! assert_eq!(add_rtp(1.0f32, 1e-30), 1.0f32.next_up());
//! assert_eq!(exp_rtn(1.0f64).next_up(), exp_rtp(1.0f64));
//!
//! fn third<V: GenFloat>(mode: impl Rounding) -> V {
//!     div_rounded(V::literal(1), V::literal(3), mode)
//! }
//! assert_eq!(third::<f64>(Rtn).next_up(), third(Rtp));
//! ```

mod arithmetic;
pub(crate) mod elementary;
pub(crate) mod functions;
pub(crate) mod named;

pub use self::arithmetic::*;
pub use self::functions::*;
pub use self::named::{functions::*, traits::*};
pub use crate::types::mode::{Mode, Rounding, Rte, Rtn, Rtp, Rtz};
