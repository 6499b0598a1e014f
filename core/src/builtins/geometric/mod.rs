//! Vectors as directions and points.
//!
//! OpenCL has these up to width 4. All but [`cross()`] take 8 and 16 lanes too, so that
//! [`GenFloat`](crate::GenFloat) can include them.
//!
//! ```
//! use gentype::prelude::*;
//!
//! let (x, y) = (Float3::new(3.0, 0.0, 0.0), Float3::new(0.0, 4.0, 0.0));
//! assert_eq!((dot(x, y), distance(x, y)), (0.0, 5.0));
//! assert_eq!(normalize(cross(x, y)), Float3::new(0.0, 0.0, 1.0));
//!
//! // The squares would overflow.
//! assert_eq!(length(Float2::new(0.0, f32::MAX)), f32::MAX);
//! assert_eq!(dot(UChar4::splat(200), Char4::new(1, 1, 1, -1)), 400);
//! ```

pub(crate) mod fast;
pub(crate) mod lengths;
mod products;

pub use self::fast::*;
pub use self::lengths::*;
pub use self::products::{Cross, Dot, DotWith, cross, dot};
