//! The examples' launches, as they are for the CPU but with buffers on the card.

use gentype::prelude::*;
use gentype_example_kernels::compact::{count_kept, move_kept};
use gentype_example_kernels::equalise::{BINS, blur, histogram, tones};
use gentype_example_kernels::prefix_sum::{GROUP, add_earlier_groups, scan_groups};
use gentype_example_kernels::product::{TILE, tiled};
use gentype_gpu::{Error, Module, Slice};

pub fn prefix_sum(module: &Module, values: &mut Slice<u32>) -> Result<(), Error> {
    let range = NdRange::new([values.len()]);
    let mut totals = module.gpu().zeroed(values.len().div_ceil(GROUP))?;
    // SAFETY: every item reaches the scan.
    unsafe { scan_groups::launch_on(module, range, values, &mut totals)? };
    if totals.len() > 1 {
        prefix_sum(module, &mut totals)?;
        // SAFETY: the items share nothing.
        unsafe { add_earlier_groups::launch_on(module, range, values, &totals)? };
    }
    Ok(())
}

pub fn compact(module: &Module, values: &[u32], limit: u32) -> Result<Vec<u32>, Error> {
    let (gpu, range) = (module.gpu(), NdRange::new([values.len()]));
    let (mut counts, values) = (gpu.zeroed(values.len().div_ceil(32))?, gpu.upload(values)?);
    // SAFETY: in both kernels the items share nothing but a `Global`.
    unsafe {
        count_kept::launch_on(module, range, &values, limit, &mut counts)?;
        prefix_sum(module, &mut counts)?;
        let total = gpu.download(&counts[counts.len().saturating_sub(1)..])?;
        let mut out = gpu.zeroed(total.first().map_or(0, |&total| total as usize))?;
        move_kept::launch_on(module, range, &values, limit, &counts, &mut out)?;
        gpu.download(&out)
    }
}

pub fn product(module: &Module, n: usize, a: &[f32], b: &[f32]) -> Result<Vec<f32>, Error> {
    let (gpu, range) = (module.gpu(), NdRange::new([n.next_multiple_of(TILE); 2]));
    let (a, b, mut out) = (gpu.upload(a)?, gpu.upload(b)?, gpu.zeroed(n * n)?);
    // SAFETY: every item goes round the loop equally often, and barriers part the tiles' uses.
    unsafe { tiled::launch_on(module, range, n, &a, &b, &mut out)? };
    gpu.download(&out)
}

pub fn equalise(
    module: &Module,
    planes: &[Vec<u16>],
    size: [usize; 2],
) -> Result<Vec<Vec<u16>>, Error> {
    let gpu = module.gpu();
    let planes = planes.iter().map(|plane| gpu.upload(plane)).collect::<Result<Vec<_>, _>>()?;
    let (mut counts, mut table) = (gpu.zeroed(BINS)?, gpu.zeroed(BINS)?);
    let mut out = gpu.zeroed(size[0] * size[1])?;
    // SAFETY: in each kernel every item reaches each barrier and collective, and local memory is
    // written atomically or by one item, before the barrier.
    unsafe {
        for plane in &planes {
            histogram::launch_on(module, NdRange::new([1024 * BINS]), plane, &mut counts)?;
        }
        tones::launch_on(module, NdRange::new([BINS]), &counts, &mut table)?;
        let mut blurred = Vec::new();
        for plane in &planes {
            blur::launch_on(module, NdRange::new(size), plane, &table, &mut out)?;
            blurred.push(gpu.download(&out)?);
        }
        Ok(blurred)
    }
}
