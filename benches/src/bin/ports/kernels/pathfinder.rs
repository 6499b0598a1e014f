//! The cheapest path down a grid. A launch goes down several rows with barriers between them, and
//! groups overlap, because what a group knows shrinks by a column on each side with every row.

use gentype::prelude::*;

#[cfg(not(target_arch = "nvptx64"))]
use super::{Agreement, Buffers, Port, Random, Size, launch};

const OPENCL: &str = "
#define GROUP 256

__attribute__((reqd_work_group_size(GROUP, 1, 1)))
kernel void descend(global const int *restrict grid, global const int *restrict before,
                    global int *restrict after, int width, int top, int steps) {
    local int costs[GROUP];
    int lid = get_local_id(0);
    int x = (int)get_group_id(0) * (GROUP - 2 * steps) - steps + lid;
    bool inside = x >= 0 && x < width;
    costs[lid] = inside ? before[x] : INT_MAX;
    barrier(CLK_LOCAL_MEM_FENCE);
    bool known = false;
    int cost = 0;
    for (int row = 0; row < steps; row++) {
        known = inside && lid > row && lid < GROUP - 1 - row;
        if (known) {
            int least = min(min(costs[lid - 1], costs[lid]), costs[lid + 1]);
            cost = least + grid[(top + row) * width + x];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if (known) costs[lid] = cost;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (known) after[x] = cost;
}
";

const GROUP: i32 = 256;

#[kernel(local_size(GROUP as usize))]
fn descend(grid: &[i32], before: &[i32], after: Global<i32>, width: i32, top: i32, steps: i32) {
    let costs = local![0i32; GROUP as usize];
    let lid = get_local_id(0) as i32;
    let x = get_group_id(0) as i32 * (GROUP - 2 * steps) - steps + lid;
    let inside = x >= 0 && x < width;
    costs[lid as usize] = if inside { before[x as usize] } else { i32::MAX };
    barrier(CLK_LOCAL_MEM_FENCE);
    let mut known = false;
    let mut cost = 0;
    for row in 0..steps {
        known = inside && lid > row && lid < GROUP - 1 - row;
        if known {
            let least =
                min(min(costs[(lid - 1) as usize], costs[lid as usize]), costs[(lid + 1) as usize]);
            cost = least + grid[((top + row) * width + x) as usize];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if known {
            costs[lid as usize] = cost;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if known {
        after[x as usize] = cost;
    }
}

#[cfg(not(target_arch = "nvptx64"))]
pub fn port(size: Size) -> Port {
    let (mut buffers, mut random) = (Buffers::default(), Random::default());
    let (width, height, steps) = size.pick((600, 12, 4), (50_000, 80, 16), (1_000_000, 80, 16));
    let grid = buffers.input((0..width * height).map(|_| random.below(10)));
    let (mut before, mut after) = (buffers.updated(vec![0; width as usize]), buffers.output(width));
    let mut launches = Vec::new();
    for top in (0..height).step_by(steps as usize) {
        launches.push(launch!(descend(grid, before, after, width, top, steps)));
        (before, after) = (after, before);
    }
    let groups = (width - 1) / (GROUP - 2 * steps) + 1;
    Port {
        opencl: OPENCL,
        ispc: None,
        global: vec![groups * GROUP],
        local: Some(&[GROUP as usize]),
        buffers,
        launches,
        agreement: Agreement::SameBits,
    }
}
