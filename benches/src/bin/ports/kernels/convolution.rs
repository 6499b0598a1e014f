//! A separable blur of 17 taps. Each pass loads a tile, with its apron, into local memory.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
#define TILE 16
#define RADIUS 8

__attribute__((reqd_work_group_size(TILE, TILE, 1)))
kernel void rows(global const float *restrict image, global const float *restrict taps,
                 global float *restrict out, int width) {
    local float tile[TILE][TILE + 2 * RADIUS];
    int x = get_global_id(0), y = get_global_id(1), lx = get_local_id(0), ly = get_local_id(1);
    tile[ly][lx] = x >= RADIUS ? image[y * width + x - RADIUS] : 0.0f;
    tile[ly][lx + 2 * RADIUS] = x + RADIUS < width ? image[y * width + x + RADIUS] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0.0f;
    for (int k = 0; k <= 2 * RADIUS; k++) sum += taps[k] * tile[ly][lx + k];
    out[y * width + x] = sum;
}

__attribute__((reqd_work_group_size(TILE, TILE, 1)))
kernel void columns(global const float *restrict image, global const float *restrict taps,
                    global float *restrict out, int width, int height) {
    local float tile[TILE + 2 * RADIUS][TILE];
    int x = get_global_id(0), y = get_global_id(1), lx = get_local_id(0), ly = get_local_id(1);
    tile[ly][lx] = y >= RADIUS ? image[(y - RADIUS) * width + x] : 0.0f;
    tile[ly + 2 * RADIUS][lx] = y + RADIUS < height ? image[(y + RADIUS) * width + x] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0.0f;
    for (int k = 0; k <= 2 * RADIUS; k++) sum += taps[k] * tile[ly + k][lx];
    out[y * width + x] = sum;
}
";

const TILE: usize = 16;
/// Half a tile, so that two loads by each item fill the tile and its apron.
const RADIUS: i32 = 8;

#[kernel(local_size(TILE, TILE))]
fn rows(image: &[f32], taps: &[f32], out: &mut f32, width: i32) {
    let tile = local![[0.0f32; TILE + 2 * RADIUS as usize]; TILE];
    let (x, y) = (get_global_id(0) as i32, get_global_id(1) as i32);
    let (lx, ly) = (get_local_id(0) as i32, get_local_id(1) as i32);
    tile[ly as usize][lx as usize] =
        if x >= RADIUS { image[(y * width + x - RADIUS) as usize] } else { 0.0 };
    tile[ly as usize][(lx + 2 * RADIUS) as usize] =
        if x + RADIUS < width { image[(y * width + x + RADIUS) as usize] } else { 0.0 };
    barrier(CLK_LOCAL_MEM_FENCE);
    let mut sum = 0.0f32;
    for k in 0..=2 * RADIUS {
        sum += taps[k as usize] * tile[ly as usize][(lx + k) as usize];
    }
    *out = sum;
}

#[kernel(local_size(TILE, TILE))]
fn columns(image: &[f32], taps: &[f32], out: &mut f32, width: i32, height: i32) {
    let tile = local![[0.0f32; TILE]; TILE + 2 * RADIUS as usize];
    let (x, y) = (get_global_id(0) as i32, get_global_id(1) as i32);
    let (lx, ly) = (get_local_id(0) as i32, get_local_id(1) as i32);
    tile[ly as usize][lx as usize] =
        if y >= RADIUS { image[((y - RADIUS) * width + x) as usize] } else { 0.0 };
    tile[(ly + 2 * RADIUS) as usize][lx as usize] =
        if y + RADIUS < height { image[((y + RADIUS) * width + x) as usize] } else { 0.0 };
    barrier(CLK_LOCAL_MEM_FENCE);
    let mut sum = 0.0f32;
    for k in 0..=2 * RADIUS {
        sum += taps[k as usize] * tile[(ly + k) as usize][lx as usize];
    }
    *out = sum;
}

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let (width, height) = size.pick((48, 32), (1024, 1024), (4096, 4096));
    let image = buffers.input(random.floats(width * height, 0.0, 1.0));
    let taps = buffers.input(random.floats(2 * RADIUS + 1, 0.0, 0.125));
    let (between, out) = (buffers.output(width * height), buffers.output(width * height));
    Port {
        opencl: OPENCL,
        ispc: None,
        global: vec![width, height],
        local: Some(&[TILE, TILE]),
        buffers,
        launches: vec![
            launch!(rows(image, taps, between, width)),
            launch!(columns(between, taps, out, width, height)),
        ],
        agreement: Agreement::Within(1e-5),
    }
}
