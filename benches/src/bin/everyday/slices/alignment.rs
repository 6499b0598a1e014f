//! `map` on unaligned slices of odd length, against the same function on whole aligned vectors.

use bytemuck::{cast_slice, cast_slice_mut};
use gentype::prelude::*;
use gentype_benches::data::Buffer;
use gentype_benches::report::{Agreement, Report};

use crate::jobs::{LIMIT, inputs};
use crate::peers::CUBIC;

const LENGTH: usize = 2048;

/// So cheap that its loads and stores show.
#[overload(types(f32), slices)]
fn cubic(x: Gen) -> Gen {
    fma(fma(fma(x, CUBIC[0], CUBIC[1]), x, CUBIC[2]), x, CUBIC[3])
}

#[overload(types(f32), slices)]
fn swish(x: Gen) -> Gen {
    x / (1.0 + exp(-x))
}

#[dispatch]
fn whole_cubic(xs: &[Float16], out: &mut [Float16]) {
    for (out, &x) in out.iter_mut().zip(xs) {
        *out = cubic(x);
    }
}

#[dispatch]
fn whole_swish(xs: &[Float16], out: &mut [Float16]) {
    for (out, &x) in out.iter_mut().zip(xs) {
        *out = swish(x);
    }
}

fn row(
    report: &mut Report,
    name: &str,
    map: fn(&[f32], &mut [f32]),
    whole: fn(&[Float16], &mut [Float16]),
) {
    let [xs, ..] = inputs::<f32>(LENGTH, -10.0, 10.0);
    // `map` leaves out the first element. Its input starts 3 past a cache line and its output 1, so
    // that no first few elements align both.
    let mut moved = Buffer::zeroed(LENGTH + 2);
    moved[2..].copy_from_slice(&xs);
    let mut first = [0.0];
    map(&xs[..1], &mut first);
    report.race(
        name,
        [LENGTH; 2],
        &|out| {
            out[0] = first[0];
            map(&moved[3..], &mut out[1..]);
        },
        &[("ours, aligned Float16", Agreement::SameBits, &|out| {
            whole(cast_slice(&xs), cast_slice_mut(out));
        })],
        LIMIT,
    );
}

pub fn run(report: &mut Report) {
    report.section("Unaligned, of odd length");
    row(report, "unaligned map, cubic", cubic::map, whole_cubic);
    row(report, "unaligned map, swish", swish::map, whole_swish);
}
