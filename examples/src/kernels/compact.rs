//! `compact [LENGTH]`: keeps the values of an array that are below a limit, in their order.

use std::ffi::OsString;
use std::io::Write;
use std::time::Instant;

use gentype::kernel::{LaunchError, SUB_GROUP_SIZE};
use gentype::prelude::*;
use gentype_example_kernels::compact::{count_kept, move_kept};

use super::prefix_sum::prefix_sum;

/// The values below `limit`. There must be fewer than 2^32 of them.
pub fn compact(values: &[u32], limit: u32) -> Result<Vec<u32>, LaunchError> {
    let range = NdRange::new([values.len()]);
    let mut counts = vec![0; values.len().div_ceil(SUB_GROUP_SIZE)];
    count_kept::launch(range, values, limit, &mut counts)?;
    prefix_sum(&mut counts)?;
    let mut out = vec![0; counts.last().map_or(0, |&total| total as usize)];
    move_kept::launch(range, values, limit, &counts, &mut out)?;
    Ok(out)
}

/// Runs the program, and writes its report to `out`.
pub fn run(arguments: &[OsString], out: &mut impl Write) -> Result<(), String> {
    let (length, limit) = (super::size(arguments, 10_000_000, 1 << 28)?, u32::MAX / 3);
    let values: Vec<_> =
        (0..length as u32).map(|index| index.wrapping_mul(2_654_435_761)).collect();
    let start = Instant::now();
    let kept = compact(&values, limit).map_err(|error| error.to_string())?;
    let time = start.elapsed();
    if !kept.iter().eq(values.iter().filter(|&&value| value < limit)) {
        return Err("the kept values are wrong".to_owned());
    }
    writeln!(out, "kept {} of {length} values in {time:.2?}, all checked", kept.len())
        .map_err(|error| error.to_string())
}
