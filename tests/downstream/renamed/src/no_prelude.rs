//! Without Rust's prelude, which also hides the `diagnostic` attributes.

#![no_implicit_prelude]

use ::simd::prelude::*;

/// Overloaded and dispatched.
#[must_use]
#[dispatch]
#[overload(types(f16, i8), widths(1, 2), alias(unsigned), plain_errors)]
pub fn twice(mut x: Gen, others: [Gen; 1]) -> [Gen; 1] {
    x += -others[0];
    let double = |x| x + x;
    [x].map(double)
}

/// On whole slices.
#[must_use]
#[overload(types(f16), widths(2), slices, plain_errors)]
pub fn product(x: Gen, y: Gen) -> Gen {
    x * y
}

/// A test on whole slices.
#[must_use]
#[overload(types(i8), slices, plain_errors)]
pub fn is_negative(x: Gen) -> Gen::Mask {
    x.cmp_lt(0)
}

/// Lifted.
#[must_use]
#[wrap(i8 = i8::overflowing_abs, plain_errors)]
pub fn magnitude(x: Gen) -> (Gen, Gen::Mask);

/// Derived.
#[derive(::core::clone::Clone, ::core::marker::Copy, Gentype)]
pub struct Pair<T>(pub T, pub T);

for_each_type! {
    types(f16), widths(2);
    /// Repeated.
    pub fn [<swap_ $name>](v: &mut Gen) {
        swizzle!(v.xy = swizzle!(v.yx));
    }
}
