//! `prefix_sum [LENGTH]`: the running totals of an array of any length.

use std::ffi::OsString;
use std::io::Write;
use std::time::Instant;

use gentype::kernel::LaunchError;
use gentype::prelude::*;
use gentype_example_kernels::prefix_sum::{GROUP, add_earlier_groups, scan_groups};

/// Replaces each value by the sum of those up to it, wrapping.
pub fn prefix_sum(values: &mut [u32]) -> Result<(), LaunchError> {
    let range = NdRange::new([values.len()]);
    let mut totals = vec![0; values.len().div_ceil(GROUP)];
    scan_groups::launch(range, values, &mut totals)?;
    if totals.len() > 1 {
        prefix_sum(&mut totals)?;
        add_earlier_groups::launch(range, values, &totals)?;
    }
    Ok(())
}

/// Runs the program, and writes its report to `out`.
pub fn run(arguments: &[OsString], out: &mut impl Write) -> Result<(), String> {
    let length = super::size(arguments, 10_000_000, 1 << 28)?;
    let digit = |index: usize| (index % 10) as u32;
    let mut values: Vec<_> = (0..length).map(digit).collect();
    let start = Instant::now();
    prefix_sum(&mut values).map_err(|error| error.to_string())?;
    let time = start.elapsed();
    if let Some(wrong) =
        (1..length).find(|&index| values[index] != values[index - 1] + digit(index))
    {
        return Err(format!("total {wrong} is wrong"));
    }
    writeln!(out, "{length} totals in {time:.2?}, all checked; the last is {}", values[length - 1])
        .map_err(|error| error.to_string())
}
