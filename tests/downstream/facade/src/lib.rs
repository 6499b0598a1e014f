//! A crate that re-exports the library, and offers overloads of its own.

pub use gentype as simd;

/// The library's prelude, and this crate's additions.
pub mod prelude {
    pub use gentype::prelude::*;

    pub use crate::{Halve, halve};
}

/// Re-exports the library under its own name, beside the prelude's hidden one.
#[deny(warnings)]
pub mod by_name {
    pub use ::gentype;
    use gentype::prelude::*;

    /// Made with the prelude.
    pub const UP: Float2 = Float2::new(0.0, 1.0);
}

use gentype::overload;

/// Declared with no prelude in scope.
#[must_use]
#[overload(types(f16, f32), widths(1, 2))]
pub fn halve(x: Gen) -> Gen {
    x * Gen::splat(0.5)
}
