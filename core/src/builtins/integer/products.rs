//! Products.

use crate::arch::{instructions, simd};
use crate::builtins::relational::select;
use crate::overload;
use crate::types::lanewise::{add, zip3};

/// The high half of the full product `a * b`.
#[must_use]
#[overload(types(integers), any_width)]
pub fn mul_hi(a: Gen, b: Gen) -> Gen {
    simd(instructions::MulHi, [a, b], |a: Gen::Elem, b: Gen::Elem, _| {
        // An unsigned product may wrap into the sign bit, which changes none of the bits kept.
        let product = match Gen {
            i64 | u64 => i128::from(a).wrapping_mul(b.into()),
            i32 | u32 => i64::from(a).wrapping_mul(b.into()),
            _ => i32::from(a).wrapping_mul(b.into()),
        };
        product.wrapping_shr(Gen::LANE_BITS) as Gen::Elem
    })
}

/// `mul_hi(a, b) + c`, which wraps.
#[must_use]
#[overload(types(integers), any_width)]
pub fn mad_hi(a: Gen, b: Gen, c: Gen) -> Gen {
    add(mul_hi(a, b), c)
}

/// The exact `a * b + c`, clamped to the type's range.
#[must_use]
#[overload(types(integers), any_width)]
pub fn mad_sat(a: Gen, b: Gen, c: Gen) -> Gen {
    zip3(a, b, c, |a, b, c| {
        let wide = match Gen {
            i8 => i16::from,
            u8 => u16::from,
            i16 => i32::from,
            u16 => u32::from,
            i32 => i64::from,
            u32 => u64::from,
            i64 => i128::from,
            u64 => u128::from,
        };
        let exact = wide(a).wrapping_mul(wide(b)).wrapping_add(wide(c));
        match Gen {
            // Clamping 128 bits would take two branches.
            i64 => select(
                i64::MAX ^ exact.wrapping_shr(127) as i64,
                exact as i64,
                wide(exact as i64) == exact,
            ),
            _ => exact.max(wide(Gen::Elem::MIN)).min(wide(Gen::Elem::MAX)) as Gen::Elem,
        }
    })
}

/// `a * b`, which wraps. OpenCL defines it only for operands of 24 bits; here all 32 count.
#[must_use]
#[overload(types(i32, u32), any_width)]
pub fn mul24(a: Gen, b: Gen) -> Gen {
    a * b
}

/// `mul24(a, b) + c`, which wraps.
#[must_use]
#[overload(types(i32, u32), any_width)]
pub fn mad24(a: Gen, b: Gen, c: Gen) -> Gen {
    a * b + c
}
