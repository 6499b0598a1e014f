//! Collectives, in groups of many sizes.

use std::fmt::Debug;

use gentype::kernel::builtins::collective::IntegerCollective;
use gentype::prelude::*;
use gentype_gpu_test_kernels::collectives::*;
use gentype_gpu_tests::{noise, on_both};

pub const ITEMS: usize = 1155;

/// Each has partial groups too.
pub fn ranges() -> impl Iterator<Item = NdRange<3>> {
    let lines = [1, 5, 32, 33, 64, 100, 256, 288, 1000, 1024];
    let lines = lines.map(|size| NdRange::new([ITEMS, 1, 1]).local([size, 1, 1]));
    let blocks = [[16, 16, 1], [5, 4, 3]].map(|size| NdRange::new([21, 11, 5]).local(size));
    lines.into_iter().chain(blocks)
}

fn floats() -> Vec<f32> {
    noise::<i32>(ITEMS).into_iter().map(|whole| whole as f32 / 7.0).collect()
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn integers_with_every_operator() {
    fn of<T: IntegerCollective + Debug>() {
        let (input, mut out) = (noise::<T>(ITEMS), noise(ITEMS));
        ranges().for_each(|range| on_both!(integers, range; input; out));
    }
    for_each_type!(types(i32, u32, i64), widths(scalar); of::<Gen>(););
    of::<usize>();
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn floats_are_summed_in_the_same_order() {
    let (input, mut out) = (floats(), noise(ITEMS));
    ranges().for_each(|range| on_both!(float_sums, range; input; out));
    on_both!(fixed_float_sums::<32>, NdRange::new([ITEMS]); input; out);
    on_both!(fixed_float_sums::<96>, NdRange::new([ITEMS]); input; out);
    on_both!(fixed_float_sums::<224>, NdRange::new([ITEMS]); input; out);
    on_both!(fixed_float_sums::<256>, NdRange::new([ITEMS]); input; out);
    on_both!(fixed_float_sums::<512>, NdRange::new([ITEMS]); input; out);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn votes_and_logical_scans() {
    let (input, mut out) = (noise(ITEMS), noise(ITEMS));
    ranges().for_each(|range| on_both!(predicates, range; input; out));
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn broadcasts_and_shuffles_of_any_element() {
    fn of<T: Element + Debug>(input: Vec<T>) {
        let mut out = noise(ITEMS);
        ranges().for_each(|range| on_both!(moves, range; input; out));
    }
    of(noise::<u8>(ITEMS));
    of(floats());
    of(noise::<Short3>(ITEMS));
    of(noise::<Double16>(ITEMS));
    of(noise::<[u32; 200]>(ITEMS));
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn collectives_in_loops_and_branches() {
    for range in ranges() {
        let mut values = noise(ITEMS);
        on_both!(relax, range;; values);
    }
}
