//! The curve of `tonemap`, for `run.mjs` to time.

#[allow(dead_code, reason = "the example has more use for it")]
#[path = "../../../examples/src/tonemap/curve.rs"]
mod curve;

use std::hint::black_box;

use self::curve::{ToneSlices, tone};

/// Puts 2,048 samples of so many bits through the curve, and returns the sum of the results.
#[unsafe(no_mangle)]
extern "C" fn tone_samples(bits: u32, rounds: u32) -> f64 {
    fn run<T: ToneSlices + Into<f64>>(rounds: u32) -> f64 {
        let samples =
            Vec::from_iter((0..2048).map(|at| T::literal(f64::from(at * 7919 % 65536) / 65535.0)));
        let mut out = samples.clone();
        (0..rounds).for_each(|_| tone::map(black_box(&samples), black_box(&mut out)));
        out.into_iter().map(Into::into).sum()
    }
    match bits {
        16 => run::<gentype::f16>(rounds),
        32 => run::<f32>(rounds),
        _ => run::<f64>(rounds),
    }
}
