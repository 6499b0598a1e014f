//! A test for each function: its accuracy, its special values, and the same bits in every form.

use gentype::{Vector, f16, prelude};

use crate::math_call;
use crate::subject::Subject;

macro_rules! subject {
    ($name:ident, $T:ty, $shape:ident, $width:literal) => {
        Subject {
            name: stringify!($name),
            scalar: math_call!(outside, prelude::$name, $T, $shape),
            others: vec![
                ("inside", math_call!(inside, prelude::$name, $T, $shape)),
                ("outside", math_call!(outside, prelude::$name, Vector<$T, 3>, $shape)),
                ("inside", math_call!(inside, prelude::$name, Vector<$T, $width>, $shape)),
            ],
        }
    };
}

/// Every width of every function would take minutes to compile. So each type has the scalar, three
/// lanes, and the width given here.
macro_rules! functions {
    ($($name:ident($shape:ident): $($T:ident $width:literal),+;)*) => {
        mod subjects {
            use super::*;

            $(pub fn $name() -> Vec<Subject> {
                vec![$(subject!($name, $T, $shape, $width)),+]
            })*
        }

        /// Each function, at each of its element types.
        pub const ALL: &[fn() -> Vec<Subject>] = &[$(subjects::$name),*];

        $(#[test]
        fn $name() {
            check(&subjects::$name());
        })*
    };
}

fn check(subjects: &[Subject]) {
    let mut report = Vec::new();
    for faults in subjects.iter().map(Subject::faults).filter(|faults| !faults.is_empty()) {
        report.push(format!("{} wrong results, such as:", faults.len()));
        report.extend(faults.into_iter().take(8));
    }
    assert!(report.is_empty(), "{}", report.join("\n"));
}

functions! {
    exp2(x): f16 2, f32 16, f64 4;
    log2(x): f16 4, f32 8, f64 2;
    rsqrt(x): f16 8, f32 4, f64 16;
    erfc(x): f16 2, f32 16, f64 4;
    tgamma(x): f16 4, f32 8, f64 2;
    lgamma(x): f16 16, f32 2, f64 8;
    lgamma_r(x_pair): f16 8, f32 4, f64 2;
    degrees(x): f16 2, f32 8, f64 4;
    radians(x): f16 4, f32 16, f64 2;
}
