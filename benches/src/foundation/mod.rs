//! Operators, the first built-ins and the macros.

mod intrinsics;
mod libraries;

use gentype::prelude::*;

pub(crate) use self::intrinsics::row;

pub fn run(report: &mut crate::report::Report) {
    intrinsics::run(report);
    libraries::run(report);
}

/// The coefficients of the test polynomial, highest first.
const COEFFICIENTS: [i32; 8] = [3, 7, 2, 9, 5, 11, 6, 13];

#[overload(types(f32, f64, i32, u8, u16), widths(4, 8, 16))]
fn polynomial(x: Gen) -> Gen {
    let mut total = Gen::literal(COEFFICIENTS[0]);
    for &coefficient in &COEFFICIENTS[1..] {
        total = match Gen {
            floats => fma(total, x, Gen::literal(coefficient)),
            integers => total * x + Gen::literal(coefficient),
        };
    }
    total
}
