//! Attributes on an overload have their effect, once.

#![deny(deprecated, missing_docs, unused)]

use gentype::prelude::*;

/// Documented.
#[must_use = "the argument is unchanged"]
#[overload(types(floats))]
pub fn needed(x: Gen) -> Gen {
    x
}

/// Documented.
#[overload(types(floats))]
#[deprecated = "use `needed`"]
pub fn old(x: Gen, forgotten: Gen) -> Gen {
    x
}

#[overload(types(floats))]
pub fn undocumented(x: Gen) -> Gen {
    x
}

fn main() {
    needed(old(1.0f32, 1.0));
}
