//! `tonemap [IN OUT]`: applies one curve in three precisions, and compares them.

mod curve;

use std::ffi::OsString;
use std::io::Write;
use std::time::{Duration, Instant};

use gentype::prelude::*;

use self::curve::{ToneSlices, plain, tone};
use crate::picture::Picture;

const WHITE: f64 = u16::MAX as f64;
/// How many samples are worked on at once. They stay in the cache, as in a real pipeline.
const BLOCK: usize = 2048;

/// Runs the program, and writes its report to `out`.
pub fn run(arguments: &[OsString], out: &mut impl Write) -> Result<(), String> {
    let (mut picture, target) = Picture::from_arguments("tonemap", arguments)?;
    let Picture { width, height, color, .. } = picture;
    let mut report = format!("{width} x {height} {color:?}, instruction set: {}\n", Isa::current());
    report += "type    samples per ns  largest error\n";
    report += &apply::<f16>(&picture.samples).row("half");
    report += &apply::<f32>(&picture.samples).row("float");
    let finest = apply::<f64>(&picture.samples);
    report += &finest.row("double");

    for (index, toned) in finest.samples.into_iter().enumerate() {
        if !picture.is_alpha(index) {
            picture.samples[index] = toned;
        }
    }
    picture.write_png(&target)?;
    writeln!(out, "{report}wrote {}", target.display()).map_err(|error| error.to_string())
}

struct Outcome {
    samples: Vec<u16>,
    /// The time in the curve alone.
    time: Duration,
    /// As a fraction of white.
    largest_error: f64,
}

impl Outcome {
    fn row(&self, name: &str) -> String {
        let speed = self.samples.len() as f64 / self.time.as_nanos().max(1) as f64;
        format!("{name:<7} {speed:>14.2}  {:>13.1e}\n", self.largest_error)
    }
}

fn apply<T: ToneSlices + Into<f64>>(samples: &[u16]) -> Outcome {
    let mut outcome = Outcome { samples: Vec::new(), time: Duration::ZERO, largest_error: 0.0 };
    for block in samples.chunks(BLOCK) {
        let mut values = Vec::from_iter(block.iter().map(|&x| T::literal(f64::from(x) / WHITE)));
        let start = Instant::now();
        tone::update(&mut values);
        outcome.time += start.elapsed();
        for (toned, &sample) in values.into_iter().zip(block) {
            let error = (toned.into() - plain(f64::from(sample) / WHITE)).abs();
            outcome.largest_error = outcome.largest_error.max(error);
            outcome.samples.push((toned.into() * WHITE).round() as u16);
        }
    }
    outcome
}
