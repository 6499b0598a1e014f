//! OpenCL's common functions. Integers have [`min()`], [`max()`] and [`clamp()`] too.
//!
//! In those three a NaN is skipped, and `-0.0` is below `0.0`, on every processor.
//!
//! ```
//! use gentype::prelude::*;
//!
//! assert_eq!(max(Int2::new(-3, 5), 0), Int2::new(0, 5));
//! assert_eq!(min(f32::NAN, 1.0), 1.0);
//! assert_eq!(clamp(Float3::new(-1.0, 0.5, f32::NAN), 0.0, 1.0), Float3::new(0.0, 0.5, 0.0));
//! assert_eq!(mix(Float2::new(0.0, 8.0), 4.0, 0.25), Float2::new(1.0, 7.0));
//! assert_eq!(smoothstep(0.0, 4.0, Float3::new(-1.0, 2.0, 9.0)), Float3::new(0.0, 0.5, 1.0));
//! assert_eq!(degrees(M_PI), 180.0);
//! ```

mod angles;
mod extremes;
mod ramps;

pub use self::angles::*;
pub use self::extremes::*;
pub use self::ramps::*;
