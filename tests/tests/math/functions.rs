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
    exp(x): f16 2, f32 8, f64 4;
    exp2(x): f16 4, f32 16, f64 2;
    exp10(x): f16 8, f32 4, f64 8;
    expm1(x): f16 2, f32 8, f64 4;
    log(x): f16 16, f32 2, f64 4;
    log2(x): f16 4, f32 8, f64 2;
    log10(x): f16 2, f32 4, f64 16;
    log1p(x): f16 2, f32 8, f64 4;
    pow(xy): f16 4, f32 16, f64 2;
    pown(xn): f16 8, f32 4, f64 8;
    powr(xy): f16 2, f32 8, f64 4;
    rootn(xn): f16 16, f32 2, f64 4;
    cbrt(x): f16 4, f32 8, f64 2;
    rsqrt(x): f16 2, f32 4, f64 16;
    hypot(xy): f16 2, f32 8, f64 4;
    sin(x): f16 4, f32 16, f64 2;
    cos(x): f16 8, f32 4, f64 8;
    sincos(x_pair): f16 2, f32 8, f64 4;
    tan(x): f16 16, f32 2, f64 4;
    sinpi(x): f16 4, f32 8, f64 2;
    cospi(x): f16 2, f32 4, f64 16;
    tanpi(x): f16 2, f32 8, f64 4;
    asin(x): f16 4, f32 16, f64 2;
    acos(x): f16 8, f32 4, f64 8;
    atan(x): f16 2, f32 8, f64 4;
    atan2(xy): f16 16, f32 2, f64 4;
    asinpi(x): f16 4, f32 8, f64 2;
    acospi(x): f16 2, f32 4, f64 16;
    atanpi(x): f16 2, f32 8, f64 4;
    atan2pi(xy): f16 4, f32 16, f64 2;
    sinh(x): f16 8, f32 4, f64 8;
    cosh(x): f16 2, f32 8, f64 4;
    tanh(x): f16 16, f32 2, f64 4;
    asinh(x): f16 4, f32 8, f64 2;
    acosh(x): f16 2, f32 4, f64 16;
    atanh(x): f16 2, f32 8, f64 4;
    erf(x): f16 4, f32 16, f64 2;
    erfc(x): f16 8, f32 4, f64 8;
    tgamma(x): f16 2, f32 8, f64 4;
    lgamma(x): f16 16, f32 2, f64 4;
    lgamma_r(x_pair): f16 4, f32 8, f64 2;
    degrees(x): f16 2, f32 4, f64 16;
    radians(x): f16 2, f32 8, f64 4;
    half_exp(x): f32 2;
    half_exp2(x): f32 4;
    half_exp10(x): f32 8;
    half_log(x): f32 2;
    half_log2(x): f32 4;
    half_log10(x): f32 8;
    half_sin(x): f32 2;
    half_cos(x): f32 4;
    half_tan(x): f32 8;
    half_sqrt(x): f32 2;
    half_rsqrt(x): f32 4;
    half_recip(x): f32 8;
    half_divide(xy): f32 2;
    half_powr(xy): f32 4;
    native_exp(x): f32 8;
    native_exp2(x): f32 2;
    native_exp10(x): f32 4;
    native_log(x): f32 8;
    native_log2(x): f32 2;
    native_log10(x): f32 4;
    native_sin(x): f32 8;
    native_cos(x): f32 2;
    native_tan(x): f32 4;
    native_sqrt(x): f32 8;
    native_rsqrt(x): f32 2;
    native_recip(x): f32 4;
    native_divide(xy): f32 8;
    native_powr(xy): f32 2;
}
