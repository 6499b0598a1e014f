//! Kernels that go wrong.

use gentype::prelude::*;

#[kernel]
pub fn gather(indices: &[usize], table: &[u32], out: &mut u32) {
    *out = table[indices[get_global_id(0)]];
}

#[kernel]
pub fn scatter(indices: &[usize], out: Global<u32>) {
    out[indices[get_global_id(0)]] = 1;
}

/// The item `culprit` indexes past its tile, while the others wait for it in a loop.
#[kernel(local_size(64))]
pub fn strand(culprit: usize, out: &mut u32) {
    let tile = local![0u32; 64];
    let lid = get_local_id(0);
    while work_group_reduce_add(*out) < 1000 {
        tile[if get_global_id(0) == culprit { 64 } else { lid }] = 1;
        *out += 1;
    }
}

#[kernel]
pub fn complain(divisor: u32, out: &mut u32) {
    assert!(divisor != 1, "one is too easy");
    assert!(divisor != 2, "{divisor} is too");
    *out /= divisor;
}

#[kernel]
pub fn misuse(source: usize, count: usize, input: &[u32], out: &mut u32) {
    let tile = local![0u32; 8];
    wait_group_events([async_work_group_copy(tile, input, count, Event::NONE)]);
    *out = work_group_broadcast(tile[0], source);
}

/// With a stale step of zero, the loop would never end.
#[kernel(local_size(64))]
pub fn march(steps: &[u32], distance: &mut u32) {
    let step = work_group_broadcast(if get_local_id(0) == 0 { steps[1] } else { 0 }, 0);
    while *distance < 100 {
        *distance += step;
    }
}

#[cfg(target_arch = "nvptx64")]
type Real = f64;
#[cfg(not(target_arch = "nvptx64"))]
type Real = f32;

#[kernel]
pub fn two_faced(out: &mut Real) {
    *out = 1.0;
}

/// The same size and fields, in the order that each compiler might choose.
#[derive(Clone, Copy, Element)]
#[repr(C)]
pub struct Reordered {
    #[cfg(target_arch = "nvptx64")]
    pub weight: f32,
    pub count: u32,
    #[cfg(not(target_arch = "nvptx64"))]
    pub weight: f32,
}

#[derive(Clone, Copy, Element)]
pub struct Holder<T>(pub [T; 2]);

#[kernel]
pub fn reordered_value(value: Reordered, out: &mut u32) {
    *out = value.count;
}

#[kernel(instances(<Reordered>, <u64>))]
pub fn swap<T: Element>(holder: &mut Holder<T>) {
    holder.0.swap(0, 1);
}

pub trait Format {
    type Sample: Element;
}

impl Format for u8 {
    type Sample = Reordered;
}

impl Format for u64 {
    type Sample = u64;
}

#[kernel(instances(<u8>, <u64>))]
pub fn first_sample<F: Format>(samples: &[F::Sample], out: &mut F::Sample) {
    *out = samples[0];
}
