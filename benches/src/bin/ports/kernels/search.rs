//! Breadth-first search, with a launch for each level. Most items return at once.
//! Items that race to reach a node all write the same depth.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
kernel void expand(global const int *restrict starts, global const int *restrict edges,
                   global int *restrict depths, int depth) {
    int node = get_global_id(0);
    if (depths[node] != depth) return;
    for (int at = starts[node]; at < starts[node + 1]; at++) {
        int other = edges[at];
        if (depths[other] < 0) depths[other] = depth + 1;
    }
}
";

#[kernel]
fn expand(starts: &[i32], edges: &[i32], depths: Global<i32>, depth: i32) {
    let node = get_global_id(0) as i32;
    if depths[node as usize] != depth {
        return;
    }
    for at in starts[node as usize]..starts[(node + 1) as usize] {
        let other = edges[at as usize];
        if depths[other as usize] < 0 {
            depths[other as usize] = depth + 1;
        }
    }
}

const ISPC: &str = "
export void expand(uniform int first, uniform int end, const uniform int starts[],
                   const uniform int edges[], uniform int depths[], uniform int depth) {
    foreach (node = first ... end) {
        if (depths[node] == depth) {
            for (int at = starts[node]; at < starts[node + 1]; at++) {
                int other = edges[at];
                if (depths[other] < 0) depths[other] = depth + 1;
            }
        }
    }
}
";

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let (n, levels) = size.pick((512, 6), (1 << 18, 12), (1 << 22, 14));
    let starts = random.starts(n, 11);
    let edges = buffers.input((0..starts[n as usize]).map(|_| random.below(n)));
    let starts = buffers.input(starts);
    let depths = buffers.updated((0..n).map(|node| if node == 0 { 0 } else { -1 }));
    Port {
        opencl: OPENCL,
        ispc: Some(ISPC),
        global: vec![n],
        local: None,
        buffers,
        launches: (0..levels)
            .map(|depth: i32| launch!(expand(starts, edges, depths, depth)))
            .collect(),
        agreement: Agreement::SameBits,
    }
}
