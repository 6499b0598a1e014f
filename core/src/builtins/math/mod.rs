//! Math functions.
//!
//! Each is within OpenCL's limit on its error over the whole range, and has C99's special values.
//!
//! ```
//! use gentype::prelude::*;
//!
//! // The product is not rounded, so its last digits survive the subtraction.
//! let x = 1.0 + f32::EPSILON;
//! assert_eq!(fma(x, x, -(x * x)), f32::EPSILON * f32::EPSILON);
//! assert_eq!(floor(sqrt(Double2::new(2.0, 99.0))), Double2::new(1.0, 9.0));
//!
//! let x = Float3::new(0.0, 1.0, 2.0);
//! assert_eq!(log10(exp10(x)), x);
//! assert_eq!(pow(x, 3.0), Float3::new(0.0, 1.0, 8.0));
//! assert_eq!(cospi(x), Float3::new(1.0, -1.0, 1.0));
//!
//! // What OpenCL writes through a pointer comes second in a tuple.
//! assert_eq!(fract(-1.25f32), (0.75, -2.0));
//! assert_eq!(remquo(Float2::new(7.0, -9.0), 2.0), (Float2::new(-1.0, -1.0), Int2::new(4, -4)));
//! ```

mod elementary;
mod exponent;
pub(crate) mod format;
mod fraction;
mod fused;
mod integral;
mod nan;
mod order;
mod remainders;
mod root;
mod sign;
mod special;

pub use self::elementary::*;
pub use self::exponent::{Frexp, Ilogb, Ldexp, Logb, frexp, ilogb, ldexp, logb};
pub use self::fraction::*;
pub(crate) use self::fused::fma_in_mode;
pub use self::fused::{Fma, Mad, fma, mad};
pub use self::integral::*;
pub use self::nan::{Nan, nan};
pub use self::order::*;
pub use self::remainders::*;
pub use self::root::*;
pub use self::sign::*;
pub use self::special::*;
