//! The overloads that are compared: every element type, as a scalar and at a vector width.

mod common;
mod conversions;
mod geometric;
mod groups;
mod integer;
mod load_store;
mod math;
mod relational;

use crate::case::Case;

type Family = (&'static str, fn() -> Vec<Case>);

pub const ALL: [Family; 14] = [
    ("math", math::full),
    ("half_math", math::half),
    ("native_math", math::native),
    ("integer", integer::arithmetic),
    ("bit_ops", integer::bit_operations),
    ("integer_dot", integer::dot_products),
    ("common", common::cases),
    ("geometric", geometric::cases),
    ("relational", relational::tests_and_choices),
    ("shuffles", relational::shuffles),
    ("conversions", conversions::cases),
    ("load_store", load_store::cases),
    ("atomics", groups::atomics),
    ("collectives", groups::collectives),
];
