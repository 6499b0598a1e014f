//! The low-level operations that GPU math libraries are written in.
//!
//! They follow the `BUILTIN_*` layer of the ROCm device libraries, take every width, and give the
//! same bits on every processor, except that [`mad`] on floats may or may not fuse. Where the
//! hardware approximates or flushes subnormals, these do not. A function that OpenCL has too is
//! the one from [`builtins`](crate::builtins).
//!
//! ```
//! use gentype::intrinsics::{self, Class};
//! use gentype::prelude::*;
//!
//! let x = Float4::new(-1.25, 0.0, 12.0, f32::INFINITY);
//! assert_eq!(intrinsics::fraction(x), Float4::new(0.75, 0.0, 0.0, 0.0));
//! assert_eq!(intrinsics::frexp_exp(x), Int4::new(1, 0, 4, 0));
//! assert_eq!(intrinsics::class(x, Class::ZERO | Class::INFINITE), Int4::new(0, -1, 0, -1));
//! ```
//!
//! This module is not in the prelude. Its [`mad`] takes `u32` too and its [`abs`] takes floats, so
//! they are not the prelude's: import them by name if you import both with `*`.

mod arithmetic;
mod bits;
mod class;
mod parts;
mod turns;
mod two_over_pi;

pub use self::arithmetic::*;
pub use self::bits::*;
pub use self::class::*;
pub use self::parts::*;
pub use self::turns::{CosTurns, SinTurns, cos_turns, sin_turns};
pub use self::two_over_pi::*;
#[doc(no_inline)]
pub use crate::builtins::{
    common::{clamp, max, min},
    integer::mul_hi as mulhi,
    math::{ceil, copysign, exp2, fabs as abs, floor, fma, ldexp, log2, rint, rsqrt, sqrt, trunc},
    relational::{isfinite, isinf, isnan},
};
