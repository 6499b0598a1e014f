//! Whole tasks on floats of any length.

use gentype::prelude::*;
use gentype::slice;
use gentype_benches::report::Report;

use crate::jobs::{floats, tasks};
use crate::peers::EPSILON;

#[overload(types(f32), slices)]
fn shifted_exp(x: Gen, top: Gen) -> Gen {
    exp(x - top)
}

#[overload(types(f32), slices)]
fn scaled(x: Gen, by: Gen) -> Gen {
    x * by
}

fn softmax(xs: &[f32], out: &mut [f32]) {
    shifted_exp::map(xs, slice::max(xs), out);
    let total = slice::sum(out);
    scaled::update(out, 1.0 / total);
}

#[overload(types(f32), slices)]
fn squared_gap(x: Gen, mean: Gen) -> Gen {
    (x - mean) * (x - mean)
}

#[overload(types(f32), slices)]
fn normalised(x: Gen, gain: Gen, bias: Gen, mean: Gen::Elem, scale: Gen::Elem) -> Gen {
    fma((x - mean) * scale, gain, bias)
}

fn layer_norm(xs: &[f32], gains: &[f32], biases: &[f32], out: &mut [f32]) {
    let mean = slice::sum(xs) / xs.len() as f32;
    let variance = squared_gap::sum(xs, mean) / xs.len() as f32;
    normalised::map(xs, gains, biases, mean, rsqrt(variance + EPSILON), out);
}

#[dispatch]
fn filter(xs: &[f32], threshold: f32, out: &mut [f32]) -> usize {
    let (chunks, mut kept) = (xs.chunks_exact(16), 0);
    let rest = Float16::from_partial(chunks.remainder(), threshold);
    for chunk in chunks {
        let v = Float16::from_slice(chunk);
        let (packed, count) = compress(v, v.cmp_gt(threshold));
        packed.copy_to_slice(&mut out[kept..]);
        kept += count;
    }
    let (packed, count) = compress(rest, rest.cmp_gt(threshold));
    packed.copy_to_partial(&mut out[kept..kept + count]);
    kept + count
}

/// Shorter, but every load and store is partial.
#[dispatch]
fn filter_in_one_loop(xs: &[f32], threshold: f32, out: &mut [f32]) -> usize {
    let mut kept = 0;
    for chunk in xs.chunks(16) {
        let v = Float16::from_partial(chunk, threshold);
        let (packed, count) = compress(v, v.cmp_gt(threshold));
        packed.copy_to_partial(&mut out[kept..kept + count]);
        kept += count;
    }
    kept
}

#[overload(types(f16), slices)]
fn multiply_add(a: Gen, b: Gen, c: Gen) -> Gen {
    a * b + c
}

pub fn run(report: &mut Report) {
    report.section("Tasks on slices");
    tasks::softmax(report, "softmax", softmax);
    tasks::layer_norm(report, "layer norm", layer_norm);
    floats::maximum(report, "slice::max", slice::max);
    tasks::argmax(report, "slice::argmax", slice::argmax);
    floats::half_operators(report, "f16 operators, map", |[a, b, c], out| {
        multiply_add::map(a, b, c, out)
    });
    tasks::filter(report, "filter", filter);
    tasks::filter(report, "filter, all partial", filter_in_one_loop);
}
