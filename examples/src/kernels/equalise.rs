//! `equalise [IN OUT]`: spreads a picture's tones evenly, and blurs it a little.

use std::ffi::OsString;
use std::io::Write;

use gentype::kernel::LaunchError;
use gentype::prelude::*;

use crate::picture::Picture;

const BINS: usize = 256;
const TILE: usize = 16;
/// A tile with its border of one pixel.
const SIDE: usize = TILE + 2;

/// Each group counts in local memory, and then adds to the total once for each bin.
#[kernel(local_size(BINS))]
fn histogram(samples: &[u16], counts: Global<u32>) {
    let own = local![0u32; BINS];
    for index in (get_global_id(0)..samples.len()).step_by(get_global_size(0)) {
        atomic_inc(&own[usize::from(samples[index] >> 8)]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&counts[get_local_id(0)], own[get_local_id(0)]);
}

/// A bin's new tone is the share of the samples that are darker, with half of its own.
#[kernel(local_size(BINS))]
fn tones(counts: &[u32], tone: &mut f32) {
    let count = counts[get_local_id(0)];
    let darker = work_group_scan_exclusive_add(count);
    *tone = 65535.0 * (darker as f32 + 0.5 * count as f32) / work_group_reduce_add(count) as f32;
}

/// Looks up each sample's tone, and averages 3 x 3 of them with binomial weights.
#[kernel(local_size(TILE, TILE))]
fn blur(samples: &[u16], tones: &[f32], out: &mut u16) {
    let tile = local![0.0f32; SIDE * SIDE];
    let (width, height) = (get_global_size(0), get_global_size(1));
    for at in (get_local_linear_id()..SIDE * SIDE).step_by(get_local_size(0) * get_local_size(1)) {
        let x = clamp(get_group_id(0) * TILE + at % SIDE, 1, width) - 1;
        let y = clamp(get_group_id(1) * TILE + at / SIDE, 1, height) - 1;
        tile[at] = tones[usize::from(samples[y * width + x] >> 8)];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    let line = |at: usize| tile[at] + 2.0 * tile[at + 1] + tile[at + 2];
    let corner = get_local_id(1) * SIDE + get_local_id(0);
    *out = convert_ushort_sat_rte(
        (line(corner) + 2.0 * line(corner + SIDE) + line(corner + 2 * SIDE)) / 16.0,
    );
}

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
    let colors = (0..channels).filter(|&channel| !picture.is_alpha(channel));
    let planes: Vec<_> = colors
        .map(|channel| picture.samples[channel..].iter().step_by(channels).copied().collect())
        .collect();
    let planes = equalise(&planes, picture.width as usize, picture.height as usize)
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
