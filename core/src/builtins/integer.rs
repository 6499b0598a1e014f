//! Integer functions.
//!
//! ```
//! use gentype::prelude::*;
//!
//! assert_eq!(mul_hi(UChar2::new(200, 15), 128), UChar2::new(100, 7));
//! assert_eq!(mul_hi(i64::MIN, 6), -3);
//! ```

use crate::overload;
use crate::types::lanewise::zip;

/// The high half of the full product `a * b`.
#[must_use]
#[overload(types(integers), any_width)]
pub fn mul_hi(a: Gen, b: Gen) -> Gen {
    zip(a, b, |a: Gen::Elem, b: Gen::Elem| {
        // An unsigned product may wrap into the sign bit, which changes none of the bits kept.
        let product = match Gen {
            i64 | u64 => i128::from(a).wrapping_mul(b.into()),
            i32 | u32 => i64::from(a).wrapping_mul(b.into()),
            _ => i32::from(a).wrapping_mul(b.into()),
        };
        product.wrapping_shr(Gen::LANE_BITS) as Gen::Elem
    })
}
