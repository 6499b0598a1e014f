//! Short loops over floats and halves.

use bytemuck::cast_slice_mut;
use gentype::f16;
use gentype_benches::report::Agreement::{SameBits, Ulps};
use gentype_benches::report::Report;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use super::{LIMIT, inputs, race};
use crate::peers::{floats, halves, plain};

const LENGTH: usize = 2048;
/// The floats in one of rayon's chunks.
pub const CHUNK: usize = 2048;

type Map = fn(&[f32], &mut [f32]);
type Halves = fn([&[f16]; 3], &mut [f16]);

pub fn maximum(report: &mut Report, name: &str, ours: fn(&[f32]) -> f32) {
    let [xs, ..] = inputs(2 * LENGTH, -100.0, 100.0);
    let sides = [ours, floats::maximum, plain::maximum];
    race(report, name, [1, xs.len()], SameBits, sides, |side, out| out[0] = side(&xs));
}

pub fn squares(report: &mut Report, name: &str, ours: fn(&[f32]) -> [f32; 16]) {
    let [xs, ..] = inputs(2 * LENGTH, -2.0, 2.0);
    let sides = [ours, floats::squares, plain::squares];
    race(report, name, [16, xs.len()], SameBits, sides, |side, out| {
        out.copy_from_slice(&side(&xs))
    });
}

/// Our side follows `POINTS` at a time. The intrinsics may follow 16 instead, if that is faster.
pub fn mandelbrot<const POINTS: usize>(
    report: &mut Report,
    name: &str,
    ours: fn(&[f32], &[f32], &mut [i32]),
) {
    let [mut re, mut im, _] = inputs::<f32>(128 * 64, 0.0, 0.0);
    for (index, (re, im)) in re.iter_mut().zip(im.iter_mut()).enumerate() {
        (*re, *im) = ((index % 128) as f32 / 50.0 - 1.99, (index / 128) as f32 / 50.0);
    }
    report.race(
        name,
        [re.len(); 2],
        &|out| ours(&re, &im, out),
        &[
            ("intrinsics", SameBits, &|out| floats::mandelbrot::<POINTS>(&re, &im, out)),
            ("intrinsics", SameBits, &|out| floats::mandelbrot::<16>(&re, &im, out)),
            ("plain Rust", SameBits, &|out| plain::mandelbrot(&re, &im, out)),
        ],
        LIMIT,
    );
}

pub fn complex_cubic(report: &mut Report, name: &str, ours: Map) {
    let [zs, ..] = inputs(LENGTH, -2.0, 2.0);
    let sides = [ours, floats::complex_cubic, plain::complex_cubic];
    race(report, name, [LENGTH, LENGTH / 2], SameBits, sides, |side, out| side(&zs, out));
}

pub fn cubic(report: &mut Report, name: &str, ours: Map) {
    let [xs, ..] = inputs(LENGTH, -2.0, 2.0);
    let sides = [ours, floats::cubic, plain::cubic];
    race(report, name, [LENGTH; 2], SameBits, sides, |side, out| side(&xs, out));
}

/// All sides run inside a pool of one thread, so that the row times the closure and no waking.
pub fn parallel_cubic(report: &mut Report, name: &str, ours: fn(&mut [f32])) {
    let sides = [
        ours,
        |xs| xs.par_chunks_mut(CHUNK).for_each(floats::cubic_in_place),
        |xs| xs.par_chunks_mut(CHUNK).for_each(plain::cubic_in_place),
    ];
    let pool = ThreadPoolBuilder::new().num_threads(1).build().expect("a thread starts");
    pool.install(|| {
        // The report starts every element at one value, which is a weak check of work in place.
        let [found, expected] = [sides[0], sides[1]].map(|side| {
            let [mut xs, ..] = inputs(3 * CHUNK, 0.0, 1.0);
            side(&mut xs);
            xs
        });
        assert!(*found == *expected, "{name}: the intrinsics give other results");
        race(report, name, [8 * CHUNK; 2], SameBits, sides, |side, out| side(out));
    });
}

pub fn keep_finite(report: &mut Report, name: &str, ours: Map) {
    class_test(report, name, [ours, floats::keep_finite, plain::keep_finite]);
}

pub fn keep_normal(report: &mut Report, name: &str, ours: Map) {
    class_test(report, name, [ours, floats::keep_normal, plain::keep_normal]);
}

fn class_test(report: &mut Report, name: &str, sides: [Map; 3]) {
    // Random bits have a few NaNs and subnormals, but hardly the values at the edges.
    let [mut bits, ..] = inputs::<u32>(LENGTH, 0.0, u32::MAX.into());
    let xs = cast_slice_mut(&mut bits);
    xs[..5].copy_from_slice(&[-0.0, f32::MIN_POSITIVE, f32::MAX, f32::INFINITY, -f32::INFINITY]);
    race(report, name, [LENGTH; 2], SameBits, sides, |side, out| side(xs, out));
}

pub fn half_operators(report: &mut Report, name: &str, ours: Halves) {
    let [a, b, c] = inputs(LENGTH, 0.01, 100.0);
    let sides = [ours, halves::multiply_add::<false>, plain::half_operators];
    race(report, name, [LENGTH; 2], SameBits, sides, |side, out| side([&a, &b, &c], out));
}

pub fn half_fma(report: &mut Report, name: &str, ours: Halves) {
    let [a, b, c] = inputs(LENGTH, 0.01, 100.0);
    let sides = [ours, halves::multiply_add::<true>, plain::half_fma];
    race(report, name, [LENGTH; 2], Ulps(1), sides, |side, out| side([&a, &b, &c], out));
}
