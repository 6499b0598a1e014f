//! Generated code in a crate that reaches the library only through another.
//! The test is that it compiles, and that clippy has nothing to say.

#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, clippy::pedantic)]

/// Through the facade's prelude.
pub mod by_prelude {
    use gentype_facade::prelude::*;

    include!("../../every_macro.rs");

    /// This crate's struct, in the facade's overload.
    #[must_use]
    pub fn quarter<V: Halve>(x: V) -> Wrapper<V>
    where
        Wrapper<V>: Halve,
    {
        halve(Wrapper(halve(x)))
    }

    const _: fn(Float2) -> Wrapper<Float2> = quarter;
}

/// Through a path.
#[must_use]
#[gentype_facade::simd::overload(types(f16), widths(2), crate = gentype_facade::simd)]
pub fn third(x: Gen) -> Gen {
    x / 3.0
}
