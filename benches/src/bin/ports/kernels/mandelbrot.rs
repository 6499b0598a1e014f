//! The Mandelbrot set: a loop that neighbouring items leave at different times.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Size, launch};

const OPENCL: &str = "
kernel void mandelbrot(global int *restrict counts, int width, float pitch, int limit) {
    int column = get_global_id(0), row = get_global_id(1);
    float cx = -2.25f + column * pitch, cy = -1.5f + row * pitch;
    float x = 0.0f, y = 0.0f;
    int count = 0;
    while (count < limit && x * x + y * y <= 4.0f) {
        float next = x * x - y * y + cx;
        y = 2.0f * x * y + cy;
        x = next;
        count++;
    }
    counts[row * width + column] = count;
}
";

#[kernel]
fn mandelbrot(counts: &mut i32, _width: i32, pitch: f32, limit: i32) {
    let (column, row) = (get_global_id(0) as i32, get_global_id(1) as i32);
    let (cx, cy) = (-2.25 + column as f32 * pitch, -1.5 + row as f32 * pitch);
    let (mut x, mut y) = (0.0f32, 0.0f32);
    let mut count = 0;
    while count < limit && x * x + y * y <= 4.0 {
        let next = x * x - y * y + cx;
        y = 2.0 * x * y + cy;
        x = next;
        count += 1;
    }
    *counts = count;
}

const ISPC: &str = "
export void mandelbrot(uniform int first, uniform int end, uniform int counts[], uniform int width,
                       uniform float pitch, uniform int limit) {
    for (uniform int row = first; row < end; row++) foreach (column = 0 ... width) {
        float cx = -2.25f + column * pitch, cy = -1.5f + row * pitch;
        float x = 0.0f, y = 0.0f;
        int count = 0;
        // `&&` would branch to skip its right side.
        while (and(count < limit, x * x + y * y <= 4.0f)) {
            float next = x * x - y * y + cx;
            y = 2.0f * x * y + cy;
            x = next;
            count++;
        }
        counts[row * width + column] = count;
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let mut buffers = Buffers::default();
    let n = size.pick(64, 768, 4096);
    let counts = buffers.output(n * n);
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![n, n],
        local: None,
        buffers,
        launches: vec![launch!(mandelbrot(counts, n, 3.0 / n as f32, 256))],
        // Near the edge of the set, one fused product can change a count by any amount.
        agreement: Agreement::AllBut(0.005),
    }
}
