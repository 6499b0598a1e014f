//! Steps of Floyd and Warshall's shortest paths between all pairs, in place.
//! Step `k` cannot shorten row `k` or column `k`, so its items do not race.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
kernel void relax(global uint *restrict distances, int n, int k) {
    int x = get_global_id(0), y = get_global_id(1);
    uint direct = distances[y * n + x];
    uint detour = distances[y * n + k] + distances[k * n + x];
    if (detour < direct) distances[y * n + x] = detour;
}
";

#[kernel]
fn relax(distances: Global<u32>, n: i32, k: i32) {
    let (x, y) = (get_global_id(0) as i32, get_global_id(1) as i32);
    let direct = distances[(y * n + x) as usize];
    let detour = distances[(y * n + k) as usize] + distances[(k * n + x) as usize];
    if detour < direct {
        distances[(y * n + x) as usize] = detour;
    }
}

const ISPC: &str = "
export void relax(uniform int first, uniform int end, uniform unsigned int distances[],
                  uniform int n, uniform int k) {
    for (uniform int y = first; y < end; y++) foreach (x = 0 ... n) {
        unsigned int direct = distances[y * n + x];
        unsigned int detour = distances[y * n + k] + distances[k * n + x];
        if (detour < direct) distances[y * n + x] = detour;
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let n = size.pick(32, 1024, 4096);
    let edge = |at| if at / n == at % n { 0 } else { 1 + random.below(200) as u32 };
    let distances = buffers.updated((0..n * n).map(edge));
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![n, n],
        local: None,
        buffers,
        launches: (0..8).map(|k: i32| launch!(relax(distances, n, k))).collect(),
        agreement: Agreement::SameBits,
    }
}
