//! With the user's own items named like the parts of generated code.

use simd::prelude::*;

macro_rules! take {
    ($($name:ident)*) => {$(
        #[allow(dead_code, non_camel_case_types)]
        struct $name;
    )*};
}

// A unit struct turns a binding of its name into a pattern, whatever the binding's hygiene.
take!(vector right left value scalar packed out0 part0 arg0 arg1 T Add Negation rules);
take!(out inputs Step Zipped);

include!("../../every_macro.rs");

/// Named like the trait that holds the overloads.
pub struct Overloads(pub u8);

/// Named like an anonymous choice.
pub struct Choice1(pub u8);

/// Uses both.
#[must_use]
#[overload(types(u8), widths(2))]
pub fn offset(x: Gen, by: impl OneOf<Gen, u8>, _: Gen, a: &Overloads, b: &Choice1) -> Gen {
    x + by + a.0 + b.0
}
