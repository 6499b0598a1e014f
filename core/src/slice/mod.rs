//! Math, sums, rounded arithmetic and conversions on whole slices.
//!
//! These take any length and alignment, pick the instruction set themselves, and give the same bits
//! on each, with [the usual exceptions](crate). Those that work element by element take slices of scalars or of vectors, and give the
//! bits of the built-in of their name. For a function of your own, give
//! [`overload`](crate::overload) the option `slices`.
//!
//! ```
//! use gentype::{f16, slice};
//!
//! let xs = [1.0f32, 2.0, 3.0];
//! let mut ys = [0.0; 3];
//! slice::pow(&xs, 2.0, &mut ys);
//! assert_eq!((slice::sum(&ys), slice::argmax(&ys)), (14.0, Some(2)));
//!
//! slice::add_rtp(&xs, &[1e-30; 3], &mut ys);
//! assert_eq!(ys, xs.map(f32::next_up));
//!
//! let mut halves = [f16::ZERO; 3];
//! slice::convert_rtz(&ys, &mut halves);
//! assert_eq!(halves.map(f32::from), xs);
//! ```
//!
//! The processor's floating-point mode is left as it was found, and no exception flag is cleared.
//!
//! # Panics
//!
//! Every function panics, before it writes anything, if its slices differ in length.

mod conversions;
pub(crate) mod each;
mod elementary;
mod extremes;
pub(crate) mod folds;
pub(crate) mod inputs;
mod math;
mod rounded;
mod sums;

pub use self::conversions::*;
pub use self::elementary::*;
pub use self::extremes::{argmax, argmin, max, min};
pub use self::inputs::SliceOrScalar;
pub use self::math::*;
pub use self::rounded::*;
pub use self::sums::*;

/// Calls a function with the vector that a loop over `T` takes at a time: 64 bytes, but at most 16
/// lanes.
macro_rules! with_step {
    ($element:ty, $function:ident::<Step $(, $generic:ty)*> $arguments:tt) => {
        if const { size_of::<$element>() == 8 } {
            $function::<$crate::Vector<$element, 8> $(, $generic)*> $arguments
        } else {
            $function::<$crate::Vector<$element, 16> $(, $generic)*> $arguments
        }
    };
}
use with_step;

/// As `with_step`, for a float type that only generic code names. The function then gets the vector
/// by its own name, and so with its built-ins.
macro_rules! with_float_step {
    ($element:ty, $function:ident::<Step $(, $generic:ty)*> $arguments:tt) => {
        if const { size_of::<$element>() == 2 } {
            $function::<$crate::types::Half16 $(, $generic)*> $arguments
        } else if const { size_of::<$element>() == 4 } {
            $function::<$crate::types::Float16 $(, $generic)*> $arguments
        } else {
            $function::<$crate::types::Double8 $(, $generic)*> $arguments
        }
    };
}
use with_float_step;

/// `(a, (b, ()))`, as a type, a pattern or an expression.
macro_rules! list {
    () => { () };
    ($first:tt $($rest:tt)*) => { ($first, list!($($rest)*)) };
}
use list;
