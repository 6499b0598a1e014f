//! Ranges of every shape, and a user's generated functions.

use gentype::prelude::*;
use gentype_gpu_test_kernels::functions::{generated, signs};
use gentype_gpu_test_kernels::ranges::{crowded, number, queries};
use gentype_gpu_tests::{noise, on_both};

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn ids_with_offsets_three_dimensions_and_partial_groups() {
    let mut out = vec![[0; 34]; 1001];
    on_both!(queries, NdRange::new([1001]);; out);
    on_both!(queries, NdRange::new([1001]).local([1024]).offset([1 << 40]);; out);
    on_both!(queries, NdRange::new([77, 13]).offset([5, 6]);; out);
    on_both!(queries, NdRange::new([7, 11, 13]).local([4, 3, 5]).offset([1, 2, 3]);; out);
    assert_eq!(out[1000][..8], [7, 7, 1, 2, 3, 4, 1, 2]);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn more_groups_than_one_launch_has_and_none() {
    let mut out = vec![0; 3 * 140_001];
    on_both!(number, NdRange::new([3, 140_001]).local([2, 2]);; out);
    assert!(out.iter().copied().eq(0..out.len()));
    out.clear();
    on_both!(number, NdRange::new([0, 5]);; out);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn the_largest_group_runs_however_many_registers_it_wants() {
    let mut state: Vec<_> =
        noise::<[Char16; 4]>(2048).iter().map(|all| all.map(convert_double16)).collect();
    on_both!(crowded, NdRange::new([2048]).local([1024]), 5;; state);
    on_both!(crowded, NdRange::new([2048]).local([64]), 5;; state);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn overloaded_wrapped_and_derived_functions() {
    let input: Vec<_> =
        noise::<Short3>(500).iter().map(|&lanes| convert_float3(lanes) / 2e4).collect();
    let (mut floats, mut halves, mut bytes) = (noise(500), noise(500), noise(500));
    on_both!(generated, NdRange::new([500]); input; floats, halves, bytes);
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn changing_its_sign_keeps_the_rest_of_a_nan() {
    let mut floats = [0x7F80_0001, 0xFFC1_2345].map(|bits| Float4::splat(f32::from_bits(bits)));
    let mut doubles =
        [0x7FF0 << 48 | 1, 0xFFF8 << 48 | 5].map(|bits| Double4::splat(f64::from_bits(bits)));
    on_both!(signs, NdRange::new([2]);; floats, doubles);
}
