//! With `crate = path`, and nothing imported.

/// Overloaded and dispatched.
#[must_use]
#[simd::overload(types(f16, i8), widths(1, 2), alias(unsigned), crate = simd)]
#[simd::dispatch(crate = simd)]
pub fn double(x: Gen) -> Gen {
    x + x * Gen::ONE
}

/// On whole slices.
#[must_use]
#[simd::overload(types(f16), widths(2), slices, crate = simd)]
pub fn product(x: Gen, y: Gen) -> Gen {
    x * y
}

/// Lifted.
#[must_use]
#[simd::wrap(i8 = i8::wrapping_abs, crate = ::simd)]
pub fn magnitude(x: Gen) -> Gen;

/// Derived.
#[derive(Clone, Copy, simd::Gentype)]
#[gentype(crate = simd)]
pub struct Pair(pub i8, pub i8);

simd::for_each_type! {
    types(f16), widths(2), crate = simd;
    /// Repeated.
    #[must_use]
    pub fn [<swap_ $name>](v: Gen) -> [Gen; Gen::LANES] {
        [simd::swizzle!(v.yx); Gen::LANES]
    }
}
