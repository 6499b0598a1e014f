//! Reductions and scans of floats, whose order of operations is promised.

use std::vec;
use std::vec::Vec;

use gentype::kernel::builtins::collective::Collective;
use gentype::prelude::*;

use crate::inputs::{case_count, operand, scramble, seeded_float};
use crate::lanes::{Format, load, value};
use crate::recorder::{Part, Recorder, absorb};

pub fn collectives(recorder: Recorder) {
    of::<f16>(recorder);
    of::<f32>(recorder);
    of::<f64>(recorder);
}

macro_rules! folds {
    ($($function:ident)*) => {
        const FUNCTIONS: &[&str] = &[$(stringify!($function)),*];

        #[kernel]
        fn folds<T: Collective + Element>(input: &[T], out: &mut [T; FUNCTIONS.len()]) {
            let x = input[get_global_id(0)];
            *out = [$($function(x)),*];
        }
    };
}

folds! {
    work_group_reduce_add work_group_scan_inclusive_add work_group_scan_exclusive_add
    work_group_reduce_mul work_group_scan_inclusive_mul work_group_scan_exclusive_mul
    work_group_reduce_min work_group_scan_inclusive_min work_group_scan_exclusive_min
    work_group_reduce_max work_group_scan_inclusive_max work_group_scan_exclusive_max
    sub_group_reduce_add sub_group_scan_inclusive_add sub_group_scan_exclusive_add
    sub_group_reduce_min sub_group_scan_inclusive_min sub_group_scan_exclusive_min
    sub_group_reduce_max sub_group_scan_inclusive_max sub_group_scan_exclusive_max
}

fn of<T: Collective + Element + Primitive>(recorder: Recorder) {
    let format = Format::of::<T>();
    let mut digests = [0; FUNCTIONS.len()];
    for (inputs, local_size) in launches(format) {
        let input: Vec<T> = inputs.into_iter().map(|bits| load(&[bits])).collect();
        let mut out = vec![[T::ZERO; FUNCTIONS.len()]; input.len()];
        folds::launch(NdRange::new([input.len()]).local([local_size]), &input, &mut out)
            .expect("the range is valid, and all items reach each collective");
        for results in out {
            for (digest, result) in digests.iter_mut().zip(results) {
                *digest = absorb(*digest, value(result).lanes[0][0]);
            }
        }
    }
    for (&function, digest) in FUNCTIONS.iter().zip(digests) {
        recorder(Part { function, lane_bits: format.bits, digest });
    }
}

/// Inputs and a group size. An infinity or a NaN would hide the rest of a large group.
fn launches(format: Format) -> [(Vec<u64>, usize); 3] {
    let ordinary = |count: u64| {
        (1..=count).map(|index| seeded_float(format, index as usize % 2, scramble(index))).collect()
    };
    let any = (0..case_count(1)).map(|case| operand(format, case, 0)).collect();
    [(ordinary(300), 256), (ordinary(100), 33), (any, 5)]
}
