//! `product [SIZE]`: a matrix product through tiles of local memory.

use std::ffi::OsString;
use std::io::Write;
use std::time::Instant;

use gentype::kernel::LaunchError;
use gentype::prelude::*;
use gentype_example_kernels::product::{TILE, tiled};

/// The product of two `n` by `n` matrices that are stored row by row.
pub fn product(n: usize, a: &[f32], b: &[f32]) -> Result<Vec<f32>, LaunchError> {
    assert!(a.len() == n * n && b.len() == n * n, "each matrix has {n} x {n} elements");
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
