//! Math functions.
//!
//! ```
//! use gentype::prelude::*;
//!
//! // The product is not rounded, so its last digits survive the subtraction.
//! let x = 1.0 + f32::EPSILON;
//! assert_eq!(fma(x, x, -(x * x)), f32::EPSILON * f32::EPSILON);
//! assert_eq!(floor(sqrt(Double2::new(2.0, 99.0))), Double2::new(1.0, 9.0));
//! ```

mod elementary;
mod exponent;
mod fused;
mod integral;
mod root;
mod sign;

pub use self::elementary::*;
pub use self::exponent::{Frexp, Ldexp, frexp, ldexp};
pub(crate) use self::fused::fma_in_mode;
pub use self::fused::{Fma, Mad, fma, mad};
pub use self::integral::*;
pub use self::root::*;
pub use self::sign::*;
