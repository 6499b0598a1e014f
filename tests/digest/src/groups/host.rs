//! Feeds the kernels, wherever they run.

use std::vec;
use std::vec::Vec;

use gentype::prelude::*;

use super::kernels::{FOLDS, SHARE, copies, folds};
use crate::Family;
use crate::inputs::{case_count, operand, scramble, seeded_float};
use crate::lanes::{Format, bits, load, value};
use crate::recorder::{Part, Recorder, absorb};

/// Runs each kernel, or panics.
pub trait Launcher {
    /// Launches [`folds`].
    fn folds<T: Collective>(range: NdRange<1>, input: &[T], out: &mut [[T; FOLDS.len()]]);

    /// Launches [`copies`].
    fn copies<T: Element>(range: NdRange<1>, input: &[T], out: &mut [T]);
}

/// Launches with `launch`.
pub struct Cpu;

impl Launcher for Cpu {
    fn folds<T: Collective>(range: NdRange<1>, input: &[T], out: &mut [[T; FOLDS.len()]]) {
        folds::launch(range, input, out).unwrap();
    }

    fn copies<T: Element>(range: NdRange<1>, input: &[T], out: &mut [T]) {
        copies::launch(range, input, out).unwrap();
    }
}

/// The float collectives, whose order of operations is promised, and the copies.
pub const fn families<L: Launcher>() -> [Family; 2] {
    let collectives = |recorder: Recorder| {
        for_each_type!(types(floats), widths(scalar); collectives_of::<L, Gen>(recorder););
    };
    let copies = |recorder: Recorder| {
        copies_of::<L, u8>(recorder);
        copies_of::<L, f16>(recorder);
        copies_of::<L, u32>(recorder);
        copies_of::<L, Float3>(recorder);
        copies_of::<L, Double8>(recorder);
    };
    [
        Family::new("collectives", collectives, 0x816B_89A5_C5E3_3FBB),
        Family::new("copies", copies, 0x6828_2AD7_02D0_EF23),
    ]
}

fn collectives_of<L: Launcher, T: Collective + Primitive>(recorder: Recorder) {
    let format = Format::of::<T>();
    let mut digests = [0; FOLDS.len()];
    for (inputs, local_size) in launches(format) {
        let input: Vec<T> = inputs.into_iter().map(|bits| load(&[bits])).collect();
        let mut out = vec![[T::ZERO; FOLDS.len()]; input.len()];
        L::folds(NdRange::new([input.len()]).local([local_size]), &input, &mut out);
        for results in out {
            for (digest, result) in digests.iter_mut().zip(results) {
                *digest = absorb(*digest, value(result).lanes[0][0]);
            }
        }
    }
    for (&function, digest) in FOLDS.iter().zip(digests) {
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

/// The three groups' sources differ in alignment, and the last group is partial.
fn copies_of<L: Launcher, V: Element + Primitive>(recorder: Recorder) {
    let noise =
        |index| load(&core::array::from_fn::<_, 16, _>(|lane| scramble(16 * index + lane as u64)));
    let input: Vec<V> = (0..3 * SHARE as u64).map(noise).collect();
    let mut out = vec![V::ZERO; 3 * SHARE];
    L::copies(NdRange::new([85]).local([40]), &input, &mut out);
    let digest = out.into_iter().flat_map(|element| bits(element).lanes[0]).fold(0, absorb);
    recorder(Part { function: "copies", lane_bits: V::LANE_BITS, digest });
}
