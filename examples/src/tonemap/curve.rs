//! The tone curve: written once, for half, float and double at every width, and for slices.

use gentype::prelude::*;

/// Lifts the middle tones and rolls off the highlights, keeping black and white in place.
///
/// It is a ratio of two quadratics, which gives it a toe and a shoulder like those of film.
#[overload(types(f16, f32, f64), slices)]
pub fn tone(sample: Gen) -> Gen {
    let square = sample * sample;
    let numerator = fma(square, 4.5, sample * 0.75);
    let denominator = fma(square, 4.0, fma(sample, 0.25, 1.0));
    clamp(numerator / denominator, 0.0, 1.0)
}

/// The same curve in plain Rust, to measure errors against.
pub fn plain(x: f64) -> f64 {
    (4.5 * x * x + 0.75 * x) / (4.0 * x * x + 0.25 * x + 1.0)
}
