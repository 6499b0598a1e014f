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
//! assert_eq!(isfinite(Float3::new(1.0, f32::INFINITY, f32::NAN)), Int3::new(-1, 0, 0));
//! ```

use super::math::fabs;
use crate::overload;
use crate::types::lanewise::zip3;

/// `b` where the condition `c` holds, and `a` elsewhere. Every bit of the chosen value is kept.
///
/// A scalar `c` holds if it is `true` or not zero. A lane of a vector holds if its top bit is set.
#[must_use]
#[overload(types(all), any_width)]
pub fn select<M: OneOf<Gen::Mask, Gen::Signed, Gen::Unsigned>>(a: Gen, b: Gen, c: M) -> Gen {
    match Gen {
        scalar => {
            if c == M::default() {
                a
            } else {
                b
            }
        }
        vector => zip3(a, b, c.as_signed(), |a, b, c| if c < 0 { b } else { a }),
    }
}

/// Each bit from `b` where `c` has a one, and from `a` where it has a zero.
#[must_use]
#[overload(types(signed, floats), alias(unsigned), any_width)]
pub fn bitselect(a: Gen, b: Gen, c: Gen) -> Gen {
    let (a, b, c) = (a.as_signed(), b.as_signed(), c.as_signed());
    Gen::from_signed(a & !c | b & c)
}

/// Whether the top bit of any lane is set. A `bool` is returned as it is.
#[must_use]
#[overload(types(signed, bool), any_width)]
pub fn any(mask: Gen) -> bool {
    match Gen {
        bool => mask,
        _ => mask.lanes().iter().fold(false, |found, &lane| found | (lane < 0)),
    }
}

/// Whether the top bit of every lane is set. A `bool` is returned as it is.
#[must_use]
#[overload(types(signed, bool), any_width)]
pub fn all(mask: Gen) -> bool {
    !any(!mask)
}

/// Which lanes are NaNs, quiet or signalling.
#[must_use]
#[overload(types(floats), any_width)]
pub fn isnan(x: Gen) -> Gen::Mask {
    x.cmp_ne(x)
}

/// Which lanes are infinite, with either sign.
#[must_use]
#[overload(types(floats), any_width)]
pub fn isinf(x: Gen) -> Gen::Mask {
    fabs(x).cmp_eq(Gen::Elem::INFINITY)
}

/// Which lanes are neither infinite nor NaNs.
#[must_use]
#[overload(types(floats), any_width)]
pub fn isfinite(x: Gen) -> Gen::Mask {
    fabs(x).cmp_lt(Gen::Elem::INFINITY)
}
