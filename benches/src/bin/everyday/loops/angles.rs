//! Sines and cosines on `Float16`. `--against avx2` shows whether AVX-512 is the slower.

use bytemuck::{cast_slice, cast_slice_mut};
use gentype::prelude::*;
use gentype_benches::report::{Limit, Report};

use crate::jobs::LIMIT;
use crate::jobs::math::{self, ANGLES};
use crate::peers::libraries::{Function, function};

#[dispatch]
fn sines(xs: &[Float16], out: &mut [Float16]) {
    for (out, &x) in out.iter_mut().zip(xs) {
        *out = sin(x);
    }
}

#[dispatch]
fn cosines(xs: &[Float16], out: &mut [Float16]) {
    for (out, &x) in out.iter_mut().zip(xs) {
        *out = cos(x);
    }
}

#[dispatch]
fn both(xs: &[Float16], sines: &mut [Float16], cosines: &mut [Float16]) {
    for ((sine, cosine), &x) in sines.iter_mut().zip(cosines).zip(xs) {
        (*sine, *cosine) = sincos(x);
    }
}

pub fn run(report: &mut Report) {
    report.section("Angles");
    let ours: Function<f32> = |xs, _, out| sines(cast_slice(xs), cast_slice_mut(out));
    let sides = [ours, function!(sleef, sin, float: f32, 1), function!(glibc, sin, float: f32, 1)];
    math::function(report, "sin, Float16", ANGLES, LIMIT, sides);

    let ours: Function<f32> = |xs, _, out| cosines(cast_slice(xs), cast_slice_mut(out));
    let sides = [ours, function!(sleef, cos, float: f32, 1), function!(glibc, cos, float: f32, 1)];
    math::function(report, "cos, Float16", ANGLES, LIMIT, sides);

    let together: Function<f32> = |xs, _, out| {
        let (first, second) = out.split_at_mut(xs.len());
        both(cast_slice(xs), cast_slice_mut(first), cast_slice_mut(second));
    };
    let apart: Function<f32> = |xs, _, out| {
        let (first, second) = out.split_at_mut(xs.len());
        sines(cast_slice(xs), cast_slice_mut(first));
        cosines(cast_slice(xs), cast_slice_mut(second));
    };
    let sleef = ("SLEEF", function!(sleef, sincos, float: f32, 2));
    math::sincos(report, "sincos, Float16", together, sleef, LIMIT);
    let apart = ("ours, sin then cos", apart);
    math::sincos(report, "sincos and two calls", together, apart, Limit::Time(1.0));
}
