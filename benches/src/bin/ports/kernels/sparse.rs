//! A matrix in compressed rows times a vector. Each item has a row, and rows differ in length.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
kernel void sparse(global const int *restrict starts, global const int *restrict columns,
                   global const float *restrict values, global const float *restrict x,
                   global float *restrict y) {
    int row = get_global_id(0);
    float sum = 0.0f;
    for (int at = starts[row]; at < starts[row + 1]; at++) sum += values[at] * x[columns[at]];
    y[row] = sum;
}
";

#[kernel]
fn sparse(starts: &[i32], columns: &[i32], values: &[f32], x: &[f32], y: &mut f32) {
    let row = get_global_id(0) as i32;
    let mut sum = 0.0f32;
    for at in starts[row as usize]..starts[(row + 1) as usize] {
        sum += values[at as usize] * x[columns[at as usize] as usize];
    }
    *y = sum;
}

const ISPC: &str = "
export void sparse(uniform int first, uniform int end, const uniform int starts[],
                   const uniform int columns[], const uniform float values[],
                   const uniform float x[], uniform float y[]) {
    foreach (row = first ... end) {
        float sum = 0.0f;
        for (int at = starts[row]; at < starts[row + 1]; at++) sum += values[at] * x[columns[at]];
        y[row] = sum;
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let n = size.pick(256, 1 << 16, 1 << 21);
    let starts = random.starts(n, 32);
    let entries = starts[n as usize];
    let starts = buffers.input(starts);
    let columns = buffers.input((0..entries).map(|_| random.below(n)));
    let values = buffers.input(random.floats(entries, -1.0, 1.0));
    let x = buffers.input(random.floats(n, -1.0, 1.0));
    let y = buffers.output(n);
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![n],
        local: None,
        buffers,
        launches: vec![launch!(sparse(starts, columns, values, x, y))],
        agreement: Agreement::Within(1e-5),
    }
}
