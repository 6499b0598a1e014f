//! Tests of two floats. With a NaN, only `isnotequal` and `isunordered` hold.

use crate::overload;

/// Which lanes are equal. The two zeros are.
#[must_use]
#[overload(types(floats), any_width)]
pub fn isequal(x: Gen, y: Gen) -> Gen::Mask {
    x.cmp_eq(y)
}

/// Which lanes are not equal, or hold a NaN.
#[must_use]
#[overload(types(floats), any_width)]
pub fn isnotequal(x: Gen, y: Gen) -> Gen::Mask {
    x.cmp_ne(y)
}

/// Which lanes have `x > y`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn isgreater(x: Gen, y: Gen) -> Gen::Mask {
    x.cmp_gt(y)
}

/// Which lanes have `x >= y`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn isgreaterequal(x: Gen, y: Gen) -> Gen::Mask {
    x.cmp_ge(y)
}

/// Which lanes have `x < y`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn isless(x: Gen, y: Gen) -> Gen::Mask {
    x.cmp_lt(y)
}

/// Which lanes have `x <= y`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn islessequal(x: Gen, y: Gen) -> Gen::Mask {
    x.cmp_le(y)
}

/// Which lanes have `x < y` or `x > y`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn islessgreater(x: Gen, y: Gen) -> Gen::Mask {
    x.cmp_lt(y) | x.cmp_gt(y)
}

/// Which lanes hold no NaN.
#[must_use]
#[overload(types(floats), any_width)]
pub fn isordered(x: Gen, y: Gen) -> Gen::Mask {
    x.cmp_eq(x) & y.cmp_eq(y)
}

/// Which lanes hold a NaN, in `x` or in `y`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn isunordered(x: Gen, y: Gen) -> Gen::Mask {
    !isordered(x, y)
}
