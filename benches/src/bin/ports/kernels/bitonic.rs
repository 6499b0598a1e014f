//! A whole bitonic sort in global memory, with a launch for each pass and an item for each pair.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
kernel void exchange(global uint *restrict keys, int run, int stride) {
    int pair = get_global_id(0);
    int low = 2 * pair - (pair & (stride - 1));
    int high = low + stride;
    uint a = keys[low], b = keys[high];
    bool ascending = (low & run) == 0;
    if ((a > b) == ascending) {
        keys[low] = b;
        keys[high] = a;
    }
}
";

#[kernel]
fn exchange(keys: Global<u32>, run: i32, stride: i32) {
    let pair = get_global_id(0) as i32;
    let low = 2 * pair - (pair & (stride - 1));
    let high = low + stride;
    let (a, b) = (keys[low as usize], keys[high as usize]);
    let ascending = (low & run) == 0;
    if (a > b) == ascending {
        keys[low as usize] = b;
        keys[high as usize] = a;
    }
}

const ISPC: &str = "
export void exchange(uniform int first, uniform int end, uniform unsigned int keys[],
                     uniform int run, uniform int stride) {
    foreach (pair = first ... end) {
        int low = 2 * pair - (pair & (stride - 1));
        int high = low + stride;
        unsigned int a = keys[low], b = keys[high];
        bool ascending = (low & run) == 0;
        if ((a > b) == ascending) {
            keys[low] = b;
            keys[high] = a;
        }
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let levels = size.pick(9, 18, 22);
    let keys = buffers.updated((0..1 << levels).map(|_| random.word()));
    let mut launches = Vec::new();
    for level in 1..=levels {
        for pass in (0..level).rev() {
            launches.push(launch!(exchange(keys, 1i32 << level, 1i32 << pass)));
        }
    }
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![1 << (levels - 1)],
        local: None,
        buffers,
        launches,
        agreement: Agreement::SameBits,
    }
}
