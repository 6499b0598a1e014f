//! Math functions.
//!
//! ```
//! use gentype::prelude::*;
//!
//! // The product is not rounded, so its last digits survive the subtraction.
//! let x = 1.0 + f32::EPSILON;
//! assert_eq!(fma(x, x, -(x * x)), f32::EPSILON * f32::EPSILON);
//! ```

use crate::arch::{accelerate, bulky};
use crate::{overload, soft, wrap};

#[wrap(f16 = soft::fma::half, f32 = soft::fma::float, f64 = soft::fma::double)]
fn portable_fma(a: Gen, b: Gen, c: Gen) -> Gen;

/// `a * b + c`, rounded once, whether or not the processor has an instruction for it.
#[must_use]
#[overload(types(floats), any_width)]
pub fn fma(a: Gen, b: Gen, c: Gen) -> Gen {
    accelerate!(fma(a, b, c) else { bulky(move || portable_fma(a, b, c)) })
}

/// `a * b + c`, as fast as it can be done.
///
/// It is [`fma`] where the processor has that instruction for the type, and otherwise rounds the
/// product and then the sum. So **its bits may differ between processors**, though not between
/// widths.
#[must_use]
#[overload(types(floats), any_width)]
pub fn mad(a: Gen, b: Gen, c: Gen) -> Gen {
    match Gen {
        f16 => a * b + c,
        _ => accelerate!(fma(a, b, c) else { a * b + c }),
    }
}
