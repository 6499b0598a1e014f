//! What the digests leave out: integers, predicates, broadcasts, shuffles, loops and helpers.

use gentype::kernel::builtins::collective::IntegerCollective;
use gentype::prelude::*;

macro_rules! integers {
    ($($function:ident)*) => {
        #[kernel(instances(<i32>, <u32>, <i64>, <usize>))]
        pub fn integers<T: IntegerCollective>(input: &[T], out: &mut [T; 30]) {
            let x = input[get_global_linear_id()];
            *out = [$($function(x)),*];
        }
    };
}

integers! {
    work_group_reduce_add work_group_scan_inclusive_add work_group_scan_exclusive_add
    work_group_reduce_mul work_group_scan_inclusive_mul work_group_scan_exclusive_mul
    work_group_reduce_min work_group_scan_inclusive_min work_group_scan_exclusive_min
    work_group_reduce_max work_group_scan_inclusive_max work_group_scan_exclusive_max
    work_group_reduce_and work_group_scan_inclusive_and work_group_scan_exclusive_and
    work_group_reduce_or work_group_scan_inclusive_or work_group_scan_exclusive_or
    work_group_reduce_xor work_group_scan_inclusive_xor work_group_scan_exclusive_xor
    sub_group_reduce_add sub_group_scan_inclusive_add sub_group_scan_exclusive_add
    sub_group_reduce_min sub_group_scan_inclusive_min sub_group_scan_exclusive_min
    sub_group_reduce_max sub_group_scan_inclusive_max sub_group_scan_exclusive_max
}

#[kernel(helper)]
fn sums(x: f32) -> [f32; 3] {
    [work_group_reduce_add(x), work_group_scan_inclusive_add(x), work_group_scan_exclusive_add(x)]
}

#[kernel(uses(sums))]
pub fn float_sums(input: &[f32], out: &mut [f32; 3]) {
    *out = sums(input[get_global_linear_id()]);
}

/// A fixed size of group chooses among the ways of combining sub-groups.
#[kernel(local_size(N), uses(sums), instances(<32>, <96>, <224>, <256>, <512>))]
pub fn fixed_float_sums<const N: usize>(input: &[f32], out: &mut [f32; 3]) {
    *out = sums(input[get_global_id(0)]);
}

#[kernel]
pub fn predicates(input: &[u32], out: &mut [u8; 8]) {
    let x = input[get_global_linear_id()];
    let (rare, common) = (x % 97 == 0, i32::from(x % 89 != 0));
    *out = [
        work_group_any(rare).into(),
        work_group_all(common) as u8,
        sub_group_any(rare).into(),
        sub_group_all(common) as u8,
        work_group_reduce_logical_xor(rare).into(),
        work_group_scan_inclusive_logical_or(rare).into(),
        work_group_scan_exclusive_logical_and(common) as u8,
        work_group_scan_exclusive_logical_xor(x % 2 == 0).into(),
    ];
}

#[kernel(instances(<u8>, <f32>, <Short3>, <Double16>, <[u32; 200]>))]
pub fn moves<T: Element>(input: &[T], out: &mut [T; 6]) {
    let x = input[get_global_linear_id()];
    let last = [get_local_size(0) - 1, get_local_size(1) / 2, get_local_size(2) - 1];
    let (lane, size) = (get_sub_group_local_id(), get_sub_group_size());
    *out = [
        work_group_broadcast(x, last),
        sub_group_broadcast(x, size / 2),
        sub_group_shuffle(x, (lane * 7 + 3) % size),
        sub_group_shuffle_xor(x, u32::from(lane ^ 1 < size)),
        sub_group_shuffle_up(x, lane.min(2)),
        sub_group_shuffle_down(x, (size - 1 - lane).min(5)),
    ];
}

/// Collectives in a loop that they end, and under a branch that only some sub-groups take.
#[kernel]
pub fn relax(value: &mut u32) {
    while work_group_any(*value > 9) {
        *value = *value / 3 + work_group_scan_exclusive_max(*value % 4);
        if get_sub_group_id() % 2 == 0 {
            *value = sub_group_reduce_max(*value);
            sub_group_barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
}
