//! Histogram equalisation, and a blur.

use gentype::prelude::*;

/// The number of tones that are told apart.
pub const BINS: usize = 256;
const TILE: usize = 16;
/// A tile with its border of one pixel.
const SIDE: usize = TILE + 2;

/// Each group counts in local memory, and then adds to the total once for each bin.
#[kernel(local_size(BINS))]
pub fn histogram(samples: &[u16], counts: Global<u32>) {
    let own = local![0u32; BINS];
    for index in (get_global_id(0)..samples.len()).step_by(get_global_size(0)) {
        atomic_inc(&own[usize::from(samples[index] >> 8)]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&counts[get_local_id(0)], own[get_local_id(0)]);
}

/// A bin's new tone is the share of the samples that are darker, with half of its own.
#[kernel(local_size(BINS))]
pub fn tones(counts: &[u32], tone: &mut f32) {
    let count = counts[get_local_id(0)];
    let darker = work_group_scan_exclusive_add(count);
    *tone = 65535.0 * (darker as f32 + 0.5 * count as f32) / work_group_reduce_add(count) as f32;
}

/// Looks up each sample's tone, and averages 3 x 3 of them with binomial weights.
#[kernel(local_size(TILE, TILE))]
pub fn blur(samples: &[u16], tones: &[f32], out: &mut u16) {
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
