//! The twins of the kernels in `kernels.cl`.

use gentype::prelude::*;

#[kernel]
pub fn saxpy(input: &[f32], out: &mut f32) {
    *out += 2.0 * input[get_global_id(0)];
}

#[kernel]
pub fn reduce<T: Collective>(input: &[T], out: Global<T>) {
    let total = work_group_reduce_add(input[get_global_id(0)]);
    if get_local_id(0) == 0 {
        out[get_group_id(0)] = total;
    }
}

#[kernel]
pub fn scan<T: Collective>(input: &[T], out: &mut T) {
    *out = work_group_scan_inclusive_add(input[get_global_id(0)]);
}

#[kernel]
pub fn broadcast(input: &[i32], out: &mut i32) {
    *out = work_group_broadcast(input[get_global_id(0)], 7);
}

#[kernel(local_size(256))]
pub fn tree(input: &[f32], out: Global<f32>) {
    let tile = local![0.0f32; 256];
    let lid = get_local_id(0);
    tile[lid] = input[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    let mut step = 128;
    while step > 0 {
        if lid < step {
            tile[lid] += tile[lid + step];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        step /= 2;
    }
    if lid == 0 {
        out[get_group_id(0)] = tile[0];
    }
}

#[kernel(local_size(16, 16))]
pub fn transpose(input: &[f32], out: Global<f32>) {
    let rows = local![0.0f32; 256];
    let columns = local![0.0f32; 256];
    let (n, left, top) = (get_global_size(0), get_group_id(0) * 16, get_group_id(1) * 16);
    let mut event = Event::NONE;
    for row in 0..16 {
        event =
            async_work_group_copy(rows.at(row * 16), &input[(top + row) * n + left..], 16, event);
    }
    wait_group_events([event]);
    let x = get_local_id(0);
    let y = get_local_id(1);
    columns[y * 16 + x] = rows[x * 16 + y];
    barrier(CLK_LOCAL_MEM_FENCE);
    event = Event::NONE;
    for row in 0..16 {
        event =
            async_work_group_copy(out.at((left + row) * n + top), columns.at(row * 16), 16, event);
    }
    wait_group_events([event]);
}

#[kernel(local_size(16, 16))]
pub fn stencil(input: &[f32], out: &mut f32) {
    let tile = local![0.0f32; 18 * 18];
    let (n, left, top) = (get_global_size(0), get_group_id(0) * 16, get_group_id(1) * 16);
    let mut event = Event::NONE;
    for row in 0..18 {
        event = async_work_group_copy(
            tile.at(row * 18),
            &input[(top + row) * (n + 2) + left..],
            18,
            event,
        );
    }
    wait_group_events([event]);
    let at = (get_local_id(1) + 1) * 18 + get_local_id(0) + 1;
    *out = tile[at - 18] + tile[at - 1] + tile[at + 1] + tile[at + 18] - 4.0 * tile[at];
}

#[kernel(local_size(16, 16))]
pub fn product(input: &[f32], out: &mut f32) {
    let a = local![0.0f32; 256];
    let b = local![0.0f32; 256];
    let n = get_global_size(0);
    let x = get_local_id(0);
    let y = get_local_id(1);
    let mut sum = 0.0f32;
    for tile in 0..n / 16 {
        a[y * 16 + x] = input[get_global_id(1) * n + tile * 16 + x];
        b[y * 16 + x] = input[(n + tile * 16 + y) * n + get_global_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        for k in 0..16 {
            sum = mad(a[y * 16 + k], b[k * 16 + x], sum);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    *out = sum;
}

#[kernel]
pub fn sine(input: &[f32], out: &mut f32) {
    *out = sin(input[get_global_id(0)]);
}

#[kernel]
pub fn empty() {}
