//! The product of two square matrices, with no tiles.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
kernel void product(global const float *restrict a, global const float *restrict b,
                    global float *restrict c, int n) {
    int column = get_global_id(0), row = get_global_id(1);
    float sum = 0.0f;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
    c[row * n + column] = sum;
}
";

#[kernel]
fn product(a: &[f32], b: &[f32], c: &mut f32, n: i32) {
    let (column, row) = (get_global_id(0) as i32, get_global_id(1) as i32);
    let mut sum = 0.0f32;
    for k in 0..n {
        sum += a[(row * n + k) as usize] * b[(k * n + column) as usize];
    }
    *c = sum;
}

const ISPC: &str = "
export void product(uniform int first, uniform int end, const uniform float a[],
                    const uniform float b[], uniform float c[], uniform int n) {
    for (uniform int row = first; row < end; row++) foreach (column = 0 ... n) {
        float sum = 0.0f;
        for (uniform int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + column];
        c[row * n + column] = sum;
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let n = size.pick(32, 512, 2048);
    let [a, b] = [(); 2].map(|()| buffers.input(random.floats(n * n, -1.0, 1.0)));
    let c = buffers.output(n * n);
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![n, n],
        local: None,
        buffers,
        launches: vec![launch!(product(a, b, c, n))],
        agreement: Agreement::Within(1e-5),
    }
}
