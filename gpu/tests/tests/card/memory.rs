//! Parameters, local memory and atomics.

use std::fmt::Debug;

use gentype::kernel::builtins::atomic::AtomicInteger;
use gentype::prelude::*;
use gentype_gpu_test_kernels::memory::*;
use gentype_gpu_tests::{GPU, KERNELS, noise, on_both};

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn values_of_every_size_are_passed() {
    let particle = Particle { position: Float2::new(1.0, 2.5), id: 70_000, charge: [3, -4] };
    let (wide, mut out) = (Double16::from_fn(|lane| lane as f64), noise(5));
    for flag in [false, true] {
        on_both!(values, NdRange::new([5]), flag, -9, wide, &particle, [1, 20, 300];; out);
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn chunks_of_items_and_groups_and_fields_of_globals() {
    let (mut own, mut groups) = (Vec::from_iter(0..3 * 250), vec![0; 4 * 64]);
    let mut particles = vec![Particle { position: Float2::ONE, id: 1, charge: [2, 3] }; 250];
    let mut vectors: Vec<_> = noise::<Char8>(250).into_iter().map(convert_float8).collect();
    on_both!(shares, NdRange::new([250]).local([64]);; own, groups, particles, vectors);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn local_arrays_take_their_lengths_from_the_launch() {
    for length in [1, 1000, 90_000, 17, 17] {
        let mut out = Vec::from_iter(0..300);
        on_both!(sized, NdRange::new([300]).local([128]), length;; out);
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn atomics_on_local_and_global_memory() {
    fn of<T: AtomicInteger + Debug>() {
        for items in [3, 5000] {
            let (input, mut totals) = (noise::<T>(items), noise(8));
            on_both!(atomics, NdRange::new([items]).local([100]); input; totals);
        }
    }
    for_each_type!(types(i32, u32, i64, u64), widths(scalar); of::<Gen>(););
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn exchanges_and_orderings() {
    let (mut total, mut finished, mut published) = ([0.0], [0], [0; 301]);
    on_both!(hand_over, NdRange::new([1200]).local([4]);; total, finished, published);
    assert_eq!((total, published[300]), ([1200.0], 300 * 301 / 2));
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn copies_from_a_global_and_vector_accesses() {
    let mut data = Vec::from_iter((0..192).map(|index| index as f32));
    on_both!(staged, NdRange::new([64]);; data);
    assert_eq!((data[0], data[191]), (95.0, 96.0));
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn items_share_an_element() {
    let mut out = noise(256);
    on_both!(parts, NdRange::new([16, 16]);; out);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_barrier_between_two_equal_tests() {
    let (input, mut out) = (noise(128), noise(128));
    on_both!(guarded, NdRange::new([128]), 3; input; out);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_length_from_variables_that_change_places() {
    let mut length = [0];
    on_both!(swapped, NdRange::new([1]), 2, 5;; length);
    assert_eq!(length, [502]);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_barrier_of_the_device_publishes_to_other_groups() {
    let (mut parts, mut finished) = (vec![0; 1 + 64_000], [0]);
    on_both!(last_group, NdRange::new([64_000]).local([64]);; parts, finished);
    assert_eq!(parts[0], 32_000 * 63_999);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn a_racing_store_to_a_lane_is_whole_and_leaves_the_rest() -> Result<(), gentype_gpu::Error> {
    let mut cells = GPU.zeroed(1000)?;
    // SAFETY: the race is on a `Global`.
    unsafe { one_lane::launch_on(&*KERNELS, NdRange::new([4000]), &mut cells)? };
    assert!(GPU.download(&cells)?.iter().all(|cell| matches!(cell.to_array(), [1 | 2 | 4, 9])));
    Ok(())
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn bfloats_are_loaded_and_rounded() {
    let wide = Vec::from_iter(noise::<i64>(999).into_iter().map(|whole| whole as f64 / 7e9));
    let (input, mut out) = (noise(4 * 999), noise(8 * 999));
    on_both!(bfloats, NdRange::new([999]); input, wide; out);
}
