//! A matrix product through tiles of local memory.

use gentype::prelude::*;

/// The side of a tile.
pub const TILE: usize = 16;

/// An element of a matrix with `n` columns, or zero beyond its edges.
#[inline(always)]
fn padded(matrix: &[f32], n: usize, row: usize, column: usize) -> f32 {
    let element = matrix.get(row * n + column).filter(|_| column < n);
    element.copied().unwrap_or(0.0)
}

/// The range is rounded up to whole tiles, because every item helps to load them.
#[kernel(local_size(TILE, TILE))]
pub fn tiled(n: usize, a: &[f32], b: &[f32], out: Global<f32>) {
    let a_tile = local![0.0f32; TILE * TILE];
    let b_tile = local![0.0f32; TILE * TILE];
    let x = get_local_id(0);
    let y = get_local_id(1);
    let column = get_global_id(0);
    let row = get_global_id(1);
    let mut sum = 0.0;
    for first in (0..n).step_by(TILE) {
        a_tile[y * TILE + x] = padded(a, n, row, first + x);
        b_tile[y * TILE + x] = padded(b, n, first + y, column);
        barrier(CLK_LOCAL_MEM_FENCE);
        for k in 0..TILE {
            sum = fma(a_tile[y * TILE + k], b_tile[k * TILE + x], sum);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if column < n && row < n {
        out[row * n + column] = sum;
    }
}
