//! The active items, and what they compute, are the same as on the CPU.

use std::fmt::Debug;

use gentype::kernel::Fault;
use gentype::prelude::*;
use gentype_gpu::{Cause, Error};
use gentype_gpu_test_kernels::non_uniform::*;
use gentype_gpu_tests::{GPU, KERNELS, noise, on_both};

use crate::collectives::{ITEMS, ranges};

/// How many items in eight are active, and the size of a cluster.
const SHARES: [(u32, u32); 5] = [(8, 32), (8, 4), (4, 32), (6, 8), (1, 2)];

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn reductions_and_scans() {
    fn arithmetic<T: SubGroupScalar + Debug>(input: Vec<T>) {
        let (choices, mut out) = (noise(ITEMS), noise(ITEMS));
        for (share, size) in SHARES {
            ranges().for_each(
                |range| on_both!(active_arithmetic, range, share, size; input, choices; out),
            );
        }
    }
    fn bits<T: SubGroupInteger + Debug>() {
        let (input, choices, mut out) = (noise::<T>(ITEMS + 1), noise(ITEMS), noise(ITEMS));
        for (share, size) in SHARES {
            ranges()
                .for_each(|range| on_both!(active_bits, range, share, size; input, choices; out));
        }
    }
    let near_one =
        || noise::<i16>(ITEMS + 1).into_iter().map(|whole| 1.0 + f32::from(whole) / 70_000.0);
    for_each_type!(types(i8, u32, i64), widths(scalar); arithmetic(noise::<Gen>(ITEMS + 1)););
    arithmetic(near_one().map(f16::from_f32).collect());
    arithmetic(near_one().collect());
    arithmetic(near_one().map(|it| f64::from(it) / 0.9).collect());
    for_each_type!(types(u16, i32), widths(scalar); bits::<Gen>(););
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn ballots_votes_and_rotations() {
    let (input, mut out) = (noise(ITEMS), noise(ITEMS));
    for (share, _) in SHARES {
        ranges().for_each(|range| on_both!(ballots, range, share; input; out));
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn branches_loops_and_helpers_part_the_same_items() {
    for seed in 0..8 {
        let (input, mut trace) = (noise(ITEMS + seed), noise(ITEMS));
        ranges().for_each(|range| on_both!(paths, range; input; trace));
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn misuse_is_a_fault() -> Result<(), Error> {
    for (size, fault) in [(5, Fault::ClusterSize { size: 5 }), (4, Fault::InactiveItem { id: 3 })] {
        // SAFETY: the items share nothing, and give the same arguments.
        let outcome =
            unsafe { misused::launch_on(&*KERNELS, NdRange::new([8]), size, &mut GPU.zeroed(8)?) };
        assert!(
            matches!(&outcome, Err(Error::Stopped(stop)) if stop.cause == Cause::Fault(fault)),
            "{outcome:?}"
        );
    }
    Ok(())
}
