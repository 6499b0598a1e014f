//! Tests of one float.

use crate::builtins::math::fabs;
use crate::overload;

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

/// Which lanes are finite, and neither zero nor subnormal.
#[must_use]
#[overload(types(floats), any_width)]
pub fn isnormal(x: Gen) -> Gen::Mask {
    const LOWEST: Gen::Elem::Unsigned = Gen::Elem::MIN_POSITIVE.to_bits();
    const COUNT: Gen::Elem::Unsigned = Gen::Elem::INFINITY.to_bits() - LOWEST;
    (fabs(x).as_unsigned() - LOWEST).cmp_lt(COUNT)
}

/// Which lanes have their sign bit set, as `-0.0` does and a NaN may.
#[must_use]
#[overload(types(floats), any_width)]
pub fn signbit(x: Gen) -> Gen::Mask {
    x.as_signed().cmp_lt(0)
}
