//! A step of heat flow across a chip: five points, clamped at the edges, with no local memory.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
kernel void conduct(global const float *restrict heat, global const float *restrict power,
                    global float *restrict next, int width, int height, float rate) {
    int x = get_global_id(0), y = get_global_id(1);
    int left = max(x - 1, 0), right = min(x + 1, width - 1);
    int up = max(y - 1, 0), down = min(y + 1, height - 1);
    float centre = heat[y * width + x];
    float across = heat[y * width + left] + heat[y * width + right] - 2.0f * centre;
    float along = heat[up * width + x] + heat[down * width + x] - 2.0f * centre;
    next[y * width + x] = centre + rate * (across + along + power[y * width + x]);
}
";

#[kernel]
fn conduct(heat: &[f32], power: &[f32], next: &mut f32, width: i32, height: i32, rate: f32) {
    let (x, y) = (get_global_id(0) as i32, get_global_id(1) as i32);
    let (left, right) = (max(x - 1, 0), min(x + 1, width - 1));
    let (up, down) = (max(y - 1, 0), min(y + 1, height - 1));
    let centre = heat[(y * width + x) as usize];
    let across =
        heat[(y * width + left) as usize] + heat[(y * width + right) as usize] - 2.0 * centre;
    let along = heat[(up * width + x) as usize] + heat[(down * width + x) as usize] - 2.0 * centre;
    *next = centre + rate * (across + along + power[(y * width + x) as usize]);
}

const ISPC: &str = "
export void conduct(uniform int first, uniform int end, const uniform float heat[],
                    const uniform float power[], uniform float next[], uniform int width,
                    uniform int height, uniform float rate) {
    for (uniform int y = first; y < end; y++) foreach (x = 0 ... width) {
        int left = max(x - 1, 0), right = min(x + 1, width - 1);
        uniform int up = max(y - 1, 0), down = min(y + 1, height - 1);
        float centre = heat[y * width + x];
        float across = heat[y * width + left] + heat[y * width + right] - 2.0f * centre;
        float along = heat[up * width + x] + heat[down * width + x] - 2.0f * centre;
        next[y * width + x] = centre + rate * (across + along + power[y * width + x]);
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let (width, height) = size.pick((64, 32), (1024, 1024), (4096, 4096));
    let heat = buffers.input(random.floats(width * height, 20.0, 90.0));
    let power = buffers.input(random.floats(width * height, 0.0, 1.0));
    let next = buffers.output(width * height);
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![width, height],
        local: None,
        buffers,
        launches: vec![launch!(conduct(heat, power, next, width, height, 0.2f32))],
        agreement: Agreement::Within(1e-6),
    }
}
