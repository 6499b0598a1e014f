//! `equalise [IN OUT]`: spreads a picture's tones evenly, and blurs it a little.

use std::ffi::OsString;
use std::io::Write;

use gentype::kernel::LaunchError;
use gentype::prelude::*;
use gentype_example_kernels::equalise::{BINS, blur, histogram, tones};

use crate::picture::Picture;

/// Equalises and blurs planes of `width` by `height` samples, with one histogram for them all.
pub fn equalise(
    planes: &[Vec<u16>],
    width: usize,
    height: usize,
) -> Result<Vec<Vec<u16>>, LaunchError> {
    let (mut counts, mut table) = ([0; BINS], [0.0; BINS]);
    for plane in planes {
        histogram::launch(NdRange::new([64 * BINS]), plane, &mut counts)?;
    }
    tones::launch(NdRange::new([BINS]), &counts, &mut table)?;
    let blurred = |plane: &Vec<u16>| {
        let mut out = vec![0; plane.len()];
        blur::launch(NdRange::new([width, height]), plane, &table, &mut out).map(|()| out)
    };
    planes.iter().map(blurred).collect()
}

/// Runs the program, and writes its report to `out`.
pub fn run(arguments: &[OsString], out: &mut impl Write) -> Result<(), String> {
    let (mut picture, target) = Picture::from_arguments("equalise", arguments)?;
    let channels = usize::from(picture.color.channel_count());
    let planes = equalise(&picture.color_planes(), picture.width as usize, picture.height as usize)
        .map_err(|error| error.to_string())?;
    for (channel, plane) in planes.into_iter().enumerate() {
        picture.samples[channel..]
            .iter_mut()
            .step_by(channels)
            .zip(plane)
            .for_each(|(sample, new)| *sample = new);
    }
    picture.write_png(&target)?;
    writeln!(out, "wrote {}", target.display()).map_err(|error| error.to_string())
}
