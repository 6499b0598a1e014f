//! Loops of scalars, which are fast only if the compiler vectorises them.

use gentype::prelude::*;
use gentype_benches::report::Report;

use crate::jobs::floats;

/// Outside an overload, the operators of `f16` are the `half` crate's.
#[overload(types(f16), widths(1))]
fn multiply_add(a: Gen, b: Gen, c: Gen) -> Gen {
    a * b + c
}

#[dispatch]
fn half_operators(a: &[f16], b: &[f16], c: &[f16], out: &mut [f16]) {
    for (((out, &a), &b), &c) in out.iter_mut().zip(a).zip(b).zip(c) {
        *out = multiply_add(a, b, c);
    }
}

#[dispatch]
fn half_fma(a: &[f16], b: &[f16], c: &[f16], out: &mut [f16]) {
    for (((out, &a), &b), &c) in out.iter_mut().zip(a).zip(b).zip(c) {
        *out = fma(a, b, c);
    }
}

#[dispatch]
fn keep_finite(xs: &[f32], out: &mut [f32]) {
    for (out, &x) in out.iter_mut().zip(xs) {
        *out = if isfinite(x) { x } else { 0.0 };
    }
}

#[dispatch]
fn keep_normal(xs: &[f32], out: &mut [f32]) {
    for (out, &x) in out.iter_mut().zip(xs) {
        *out = if isnormal(x) { x } else { 0.0 };
    }
}

pub fn run(report: &mut Report) {
    report.section("Loops of scalars");
    floats::half_operators(report, "f16 operators", |[a, b, c], out| half_operators(a, b, c, out));
    floats::half_fma(report, "f16 fma", |[a, b, c], out| half_fma(a, b, c, out));
    floats::keep_finite(report, "class test, isfinite", keep_finite);
    floats::keep_normal(report, "class test, isnormal", keep_normal);
}
