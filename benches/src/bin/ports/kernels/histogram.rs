//! A histogram of bytes, read four at a time. A group counts in local memory, with atomics.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void histogram(global const uint *restrict words, global uint *restrict counts, int length) {
    local uint own[256];
    int lid = get_local_id(0);
    own[lid] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < length; i += get_global_size(0)) {
        uint word = words[i];
        atomic_inc(&own[word & 255]);
        atomic_inc(&own[(word >> 8) & 255]);
        atomic_inc(&own[(word >> 16) & 255]);
        atomic_inc(&own[word >> 24]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&counts[lid], own[lid]);
}
";

#[kernel(local_size(256))]
fn histogram(words: &[u32], counts: Global<u32>, length: i32) {
    let own = local![0u32; 256];
    let lid = get_local_id(0) as i32;
    own[lid as usize] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for i in (get_global_id(0) as i32..length).step_by(get_global_size(0)) {
        let word = words[i as usize];
        atomic_inc(&own[(word & 255) as usize]);
        atomic_inc(&own[((word >> 8) & 255) as usize]);
        atomic_inc(&own[((word >> 16) & 255) as usize]);
        atomic_inc(&own[(word >> 24) as usize]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(&counts[lid as usize], own[lid as usize]);
}

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let (items, length) = size.pick((512, 2000), (1 << 14, 1_000_000), (1 << 18, 64_000_000));
    let words = buffers.input((0..length).map(|_| random.word()));
    let counts = buffers.updated([0u32; 256]);
    Port {
        opencl: OPENCL,
        ispc: None,
        global: vec![items],
        local: Some(&[256]),
        buffers,
        launches: vec![launch!(histogram(words, counts, length))],
        agreement: Agreement::SameBits,
    }
}
