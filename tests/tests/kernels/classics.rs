//! Bitonic sort, n-body and stream compaction as ported from OpenCL C, against plain Rust.

use gentype::prelude::*;

const GROUP: usize = 128;
const TILE: usize = 2 * GROUP;

fn numbers(count: usize) -> impl Iterator<Item = u32> {
    let next = |x: &u32| Some(x.wrapping_mul(1664525).wrapping_add(1013904223));
    std::iter::successors(Some(12345), next).take(count)
}

/// Orders pair number `pair` of those that lie `stride` apart.
fn order(keys: impl Memory<Element = u32>, pair: usize, stride: usize, ascending: bool) {
    let at = 2 * pair - (pair & (stride - 1));
    if (keys.load(at) > keys.load(at + stride)) == ascending {
        keys.swap(at, at + stride);
    }
}

/// For each run length from `first` to `last`, the passes whose pairs lie within a tile.
#[kernel(local_size(GROUP))]
fn merge_local(keys: Global<u32>, first: usize, last: usize) {
    let tile = local![0u32; TILE];
    let (lid, base) = (get_local_id(0), get_group_id(0) * TILE);
    tile[lid] = keys[base + lid];
    tile[lid + GROUP] = keys[base + lid + GROUP];
    let mut size = first;
    while size <= last {
        let mut stride = min(size / 2, GROUP);
        while stride > 0 {
            barrier(CLK_LOCAL_MEM_FENCE);
            order(tile, lid, stride, get_global_id(0) & (size / 2) == 0);
            stride /= 2;
        }
        size *= 2;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    keys[base + lid] = tile[lid];
    keys[base + lid + GROUP] = tile[lid + GROUP];
}

#[kernel]
fn merge_global(keys: Global<u32>, size: usize, stride: usize) {
    let gid = get_global_id(0);
    order(keys, gid, stride, gid & (size / 2) == 0);
}

/// Sorts a power of two of keys, at least a tile.
fn bitonic_sort(keys: &mut [u32]) -> Result<(), LaunchError> {
    let pairs = NdRange::new([keys.len() / 2]);
    merge_local::launch(pairs, keys, 2, TILE)?;
    for level in TILE.ilog2()..keys.len().ilog2() {
        let size = 2 << level;
        for pass in (TILE.ilog2()..=level).rev() {
            merge_global::launch(pairs, keys, size, 1 << pass)?;
        }
        merge_local::launch(pairs, keys, size, size)?;
    }
    Ok(())
}

#[test]
fn bitonic_sort_matches_std() {
    for count in [TILE, 16 * TILE] {
        let mut keys: Vec<u32> = numbers(count).map(|x| x >> 20).collect();
        let mut want = keys.clone();
        want.sort_unstable();
        bitonic_sort(&mut keys).unwrap();
        assert_eq!(keys, want);
    }
}

const SOFTENING: f32 = 0.01;

/// One step for a whole number of groups of bodies, whose `w` is their mass.
#[kernel(local_size(GROUP))]
fn n_body(bodies: &[Float4], velocities: Global<Float4>, next: Global<Float4>, dt: f32) {
    let tile = local![Float4::ZERO; GROUP];
    let (gid, lid) = (get_global_id(0), get_local_id(0));
    let body = bodies[gid];
    let mut pull = Float3::ZERO;
    for group in 0..get_num_groups(0) {
        tile[lid] = bodies[group * GROUP + lid];
        barrier(CLK_LOCAL_MEM_FENCE);
        for j in 0..GROUP {
            let d = tile[j].xyz() - body.xyz();
            let inverse = rsqrt(dot(d, d) + SOFTENING);
            pull += tile[j].w * inverse * inverse * inverse * d;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    swizzle!(velocities[gid].xyz = velocities[gid].xyz() + pull * dt);
    next[gid] = body + velocities[gid] * dt;
}

fn plain_pull(bodies: &[[f32; 4]], body: [f32; 4]) -> [f32; 3] {
    bodies.iter().fold([0.0; 3], |pull, other| {
        let d = [0, 1, 2].map(|k| other[k] - body[k]);
        let square = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + SOFTENING;
        let scale = other[3] / (square * square.sqrt());
        [0, 1, 2].map(|k| pull[k] + scale * d[k])
    })
}

#[test]
fn n_body_matches_a_double_loop() {
    let (count, dt) = (2 * GROUP, 0.01);
    let lanes: Vec<f32> = numbers(4 * count).map(|x| x as f32 / u32::MAX as f32).collect();
    let bodies: Vec<Float4> = (0..count).map(|i| vload4(i, &lanes)).collect();
    let (mut velocities, mut next) = (vec![Float4::ZERO; count], vec![Float4::ZERO; count]);
    n_body::launch(NdRange::new([count]), &bodies, &mut velocities, &mut next, dt).unwrap();

    let plain = lanes.as_chunks().0;
    for (i, &body) in plain.iter().enumerate() {
        for (k, pull) in plain_pull(plain, body).into_iter().enumerate() {
            assert!((velocities[i][k] - pull * dt).abs() < 1e-4);
            assert!((next[i][k] - (body[k] + pull * dt * dt)).abs() < 1e-5);
        }
        assert_eq!(next[i].w, body[3]);
    }
}

/// Keeps the positive values. Groups claim their room in any order.
#[kernel(local_size(256))]
fn compact(values: &[i32], kept: Global<i32>, count: Global<u32>) {
    let base = local![0u32; 1];
    let value = values[get_global_id(0)];
    let keep = u32::from(value > 0);
    let rank = work_group_scan_exclusive_add(keep);
    if get_local_id(0) == get_local_size(0) - 1 {
        base[0] = atomic_add(count, rank + keep);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if value > 0 {
        kept[(base[0] + rank) as usize] = value;
    }
}

#[test]
fn compaction_matches_filter() {
    for length in [0, 1, 256, 5000] {
        let values: Vec<i32> = numbers(length).map(u32::cast_signed).collect();
        let (mut kept, mut count) = (vec![0; length], [0]);
        compact::launch(NdRange::new([length]), &values, &mut kept, &mut count).unwrap();
        kept.truncate(count[0] as usize);

        let mut want: Vec<i32> = values.into_iter().filter(|&x| x > 0).collect();
        kept.sort_unstable();
        want.sort_unstable();
        assert_eq!(kept, want);
    }
}
