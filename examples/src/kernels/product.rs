//! `product [SIZE]`: a matrix product through tiles of local memory.

use std::ffi::OsString;
use std::io::Write;
use std::time::Instant;

use gentype::kernel::LaunchError;
use gentype::prelude::*;

const TILE: usize = 16;

/// The range is rounded up to whole tiles, because every item helps to load them.
#[kernel(local_size(TILE, TILE))]
fn tiled(n: usize, a: &[f32], b: &[f32], out: Global<f32>) {
    let a_tile = local![0.0f32; TILE * TILE];
    let b_tile = local![0.0f32; TILE * TILE];
    let x = get_local_id(0);
    let y = get_local_id(1);
    let column = get_global_id(0);
    let row = get_global_id(1);
    let mut sum = 0.0;
    for first in (0..n).step_by(TILE) {
        a_tile[y * TILE + x] = if row < n && first + x < n { a[row * n + first + x] } else { 0.0 };
        b_tile[y * TILE + x] =
            if first + y < n && column < n { b[(first + y) * n + column] } else { 0.0 };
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

/// The product of two `n` by `n` matrices that are stored row by row.
pub fn product(n: usize, a: &[f32], b: &[f32]) -> Result<Vec<f32>, LaunchError> {
    let mut out = vec![0.0; n * n];
    tiled::launch(NdRange::new([n.next_multiple_of(TILE); 2]), n, a, b, &mut out)?;
    Ok(out)
}

/// Runs the program, and writes its report to `out`.
pub fn run(arguments: &[OsString], out: &mut impl Write) -> Result<(), String> {
    let n = super::size(arguments, 1000, 4096)?;
    // Small whole numbers, so that every sum is exact.
    let [a, b] =
        [7, 11].map(|period| (0..n * n).map(|index| (index % period) as f32).collect::<Vec<_>>());
    let start = Instant::now();
    let c = product(n, &a, &b).map_err(|error| error.to_string())?;
    let time = start.elapsed();
    let expected = |row: usize| (0..n).map(|k| a[row * n + k] * b[k * n + row]).sum::<f32>();
    if let Some(wrong) = (0..n).find(|&row| c[row * n + row] != expected(row)) {
        return Err(format!("row {wrong} is wrong"));
    }
    let speed = 2.0 * (n as f64).powi(3) / time.as_nanos().max(1) as f64;
    writeln!(out, "{n} x {n} in {time:.2?} ({speed:.1} GFLOP/s), diagonal checked")
        .map_err(|error| error.to_string())
}
