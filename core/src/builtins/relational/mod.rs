//! Tests, and choices between values.
//!
//! A scalar is not a vector of one lane here: a scalar condition holds when it is not zero, and a
//! lane of a vector when its top bit is set.
//!
//! ```
//! use gentype::prelude::*;
//!
//! assert_eq!(select(10, 20, 1), 20);
//! assert_eq!(select(Int2::splat(10), 20, Int2::new(1, -1)), Int2::new(10, 20));
//!
//! let x = Float4::new(1.0, -2.0, 3.0, -4.0);
//! assert!(any(x.cmp_lt(0.0)) && !all(x.cmp_lt(0.0)));
//! assert_eq!(isless(x, 0.0), Int4::new(0, -1, 0, -1));
//! assert_eq!(isfinite(Float3::new(1.0, f32::INFINITY, f32::NAN)), Int3::new(-1, 0, 0));
//! ```

mod choices;
mod classes;
mod comparisons;

pub use self::choices::*;
pub use self::classes::*;
pub use self::comparisons::*;
