//! Each kind of parameter, local memory and atomics.

use gentype::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Element)]
pub struct Particle {
    pub position: Float2,
    pub id: u32,
    pub charge: [i16; 2],
}

#[kernel]
pub fn values(
    flag: bool,
    small: i8,
    wide: Double16,
    particle: &Particle,
    table: [u16; 3],
    out: &mut Double16,
) {
    let Particle { position, id, charge } = *particle;
    let sum = f64::from(small) + f64::from(position.y()) + f64::from(id) + f64::from(charge[1]);
    *out = if flag { wide * sum } else { wide } + f64::from(table[get_global_id(0) % 3]);
}

#[kernel]
pub fn shares(
    own: &mut [u32],
    groups: PerGroup<u32>,
    particles: Global<Particle>,
    vectors: Global<Float8>,
) {
    let (id, lid) = (get_global_id(0), get_local_id(0));
    own.reverse();
    groups[lid] = own[0];
    barrier(CLK_GLOBAL_MEM_FENCE);
    own[1] = groups[get_local_size(0) - 1 - lid];
    // Two items change different fields of each particle.
    particles[id].id += own[2];
    particles[get_global_size(0) - 1 - id].charge[0] = id as i16;
    vectors[id] = vectors[id] * 2.0 + 1.0;
}

/// Two arrays whose lengths the launch decides, the second filled with the first item's value.
#[kernel]
pub fn sized(length: usize, out: &mut u64) {
    let count = get_local_size(0);
    let bytes = local![3u8; length];
    let words = local![*out; count + 1];
    let lid = get_local_id(0);
    for index in (lid..length).step_by(count) {
        bytes[index] += (index % 200) as u8;
    }
    words[lid] += *out;
    barrier(CLK_LOCAL_MEM_FENCE);
    *out = u64::from(bytes[length - 1 - lid % length]) + words[lid + 1];
}

#[kernel(instances(<i32>, <u32>, <i64>, <u64>))]
pub fn atomics<T: gentype::kernel::builtins::atomic::AtomicInteger>(
    input: &[T],
    totals: Global<T>,
) {
    let own = local![input[0]; 7];
    let x = input[get_global_id(0)];
    atomic_add(&own[0], x);
    atomic_fetch_sub(&own[1], x);
    atomic_fetch_and_explicit(&own[2], x, memory_order_acq_rel, memory_scope_work_group);
    atomic_or(&own[3], x);
    atomic_xor(&own[4], x);
    atomic_min(&own[5], x);
    atomic_max(&own[6], x);
    barrier(CLK_LOCAL_MEM_FENCE);
    if get_local_id(0) == 0 {
        atomic_fetch_add(&totals[0], own[0]);
        atomic_sub(&totals[1], own[1]);
        atomic_and(&totals[2], own[2]);
        atomic_fetch_or_explicit(&totals[3], own[3], memory_order_release);
        atomic_xor(&totals[4], own[4]);
        atomic_fetch_min(&totals[5], own[5]);
        atomic_max(&totals[6], atomic_load(&own[6]));
    }
    atomic_inc(&totals[7]);
}

/// Adds floats by exchange, and has the last group to finish read what the others have published.
#[kernel]
pub fn hand_over(total: Global<f32>, finished: Global<u32>, published: Global<usize>) {
    let mut seen = atomic_load_explicit(&total[0], memory_order_relaxed);
    loop {
        let next = seen + 1.0;
        if atomic_compare_exchange_weak(&total[0], &mut seen, next) {
            break;
        }
    }
    if get_local_id(0) == 0 {
        let groups = get_num_groups(0);
        published[get_group_id(0)] = get_group_id(0) + 1;
        if atomic_fetch_add_explicit(&finished[0], 1, memory_order_acq_rel) as usize == groups - 1 {
            published[groups] = (0..groups).map(|group| published.load(group)).sum();
        }
    }
}

/// Copies in from a `Global`, and loads and stores vectors in both kinds of memory.
#[kernel(local_size(32))]
pub fn staged(data: Global<f32>) {
    let tile = local![0.0f32; 96];
    let (first, lid) = (get_group_id(0) * 96, get_local_id(0));
    wait_group_events([async_work_group_copy(tile, data.at(first), 96, Event::NONE)]);
    let turned = swizzle!(vload3(31 - lid, tile).zyx);
    barrier(CLK_LOCAL_MEM_FENCE);
    vstore3(turned, lid, data.at(first));
}

/// Items write different parts of the same elements.
#[kernel(local_size(8, 8))]
pub fn parts(out: &mut [u32; 3]) {
    let tile = local![[0u32; 8]; 8];
    let bytes = local![UChar8::ZERO; 8];
    let pairs = local![Particle { position: Float2::ZERO, id: 0, charge: [0; 2] }; 32];
    let (x, y, linear) = (get_local_id(0), get_local_id(1), get_local_linear_id());
    tile[y][x] = out[0];
    bytes[y][x] += out[1] as u8;
    pairs[linear / 2].charge[linear % 2] = out[2] as i16;
    barrier(CLK_LOCAL_MEM_FENCE);
    *out = [tile[x][y], bytes[x][y].into(), pairs[linear % 32].charge[linear / 32] as u32];
}

/// The same test on both sides of a barrier tempts the compiler to copy the barrier into its arms.
#[kernel(local_size(64))]
pub fn guarded(count: usize, input: &[u32], out: &mut u32) {
    let (tile, id) = (local![0u32; 64], get_global_id(0));
    let is_inside = id % 7 < count;
    if is_inside {
        tile[get_local_id(0)] = input[id];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if is_inside {
        *out = tile[63 - get_local_id(0)];
    }
    let total = work_group_reduce_add(if is_inside { input[id] } else { 0 });
    if is_inside {
        *out ^= total;
    }
}

#[kernel]
pub fn swapped(width: usize, height: usize, length: &mut usize) {
    let (width, height) = (height, width);
    let tile = local![0u8; 100 * width + height];
    *length = tile.len();
}

/// The group that finishes last adds up what the items of all have written.
#[kernel]
pub fn last_group(parts: Global<u32>, finished: Global<u32>) {
    let is_last = local![0u32; 1];
    parts[1 + get_global_id(0)] = get_global_id(0) as u32;
    work_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_device);
    if get_local_id(0) == 3 {
        is_last[0] = u32::from(atomic_inc(finished) as usize == get_num_groups(0) - 1);
    }
    work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, memory_scope_device);
    if is_last[0] == 1 && get_local_id(0) == 0 {
        parts[0] = (1..parts.len()).map(|at| parts[at]).sum();
    }
}

#[kernel]
pub fn scoped_to_the_group(out: Global<u32>) {
    out[get_global_id(0)] = 1;
    sub_group_barrier(CLK_GLOBAL_MEM_FENCE, memory_scope_work_group);
}

/// Three items race on one lane, and a fourth writes another.
#[kernel]
pub fn one_lane(cells: Global<UInt2>) {
    let (cell, turn) = (get_global_id(0) / 4, get_global_id(0) % 4);
    if turn < 3 { cells[cell].x = 1 << turn } else { cells[cell].y = 9 }
}

#[kernel]
pub fn bfloats(input: &[bf16], wide: &[f64], out: Global<bf16>) {
    let id = get_global_id(0);
    // The bits of a computed NaN may differ.
    let third = fmax(vload_bfloat4(id, input) / 3.0, -1e30);
    vstore_bfloat4(third, 2 * id, out);
    vstore_bfloat2_rtp(third.lo(), 4 * id + 2, out);
    vstore_bfloat_rtn(wide[id], 8 * id + 6, out);
    out[8 * id + 7] = input[id];
}
