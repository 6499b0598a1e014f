//! The sub-group functions that only some items call.

use gentype::prelude::*;

macro_rules! folds {
    ($name:ident<$bound:ident>: $(<$ty:ty>)*, $count:literal: $($reduce:ident $inclusive:ident $exclusive:ident $clustered:ident)*) => {
        #[kernel(instances($(<$ty>),*))]
        pub fn $name<T: $bound>(share: u32, size: u32, input: &[T], choices: &[u32], out: &mut [[T; 4]; $count]) {
            let x = input[get_global_linear_id()];
            if choices[get_global_linear_id()] % 8 < share {
                *out = [$([$reduce(x), $inclusive(x), $exclusive(x), $clustered(x, size)]),*];
            }
        }
    };
}

folds! {
    active_arithmetic<SubGroupScalar>: <i8> <u32> <i64> <f16> <f32> <f64>, 4:
    sub_group_non_uniform_reduce_add sub_group_non_uniform_scan_inclusive_add
    sub_group_non_uniform_scan_exclusive_add sub_group_clustered_reduce_add
    sub_group_non_uniform_reduce_mul sub_group_non_uniform_scan_inclusive_mul
    sub_group_non_uniform_scan_exclusive_mul sub_group_clustered_reduce_mul
    sub_group_non_uniform_reduce_min sub_group_non_uniform_scan_inclusive_min
    sub_group_non_uniform_scan_exclusive_min sub_group_clustered_reduce_min
    sub_group_non_uniform_reduce_max sub_group_non_uniform_scan_inclusive_max
    sub_group_non_uniform_scan_exclusive_max sub_group_clustered_reduce_max
}

folds! {
    active_bits<SubGroupInteger>: <u16> <i32>, 3:
    sub_group_non_uniform_reduce_and sub_group_non_uniform_scan_inclusive_and
    sub_group_non_uniform_scan_exclusive_and sub_group_clustered_reduce_and
    sub_group_non_uniform_reduce_or sub_group_non_uniform_scan_inclusive_or
    sub_group_non_uniform_scan_exclusive_or sub_group_clustered_reduce_or
    sub_group_non_uniform_reduce_xor sub_group_non_uniform_scan_inclusive_xor
    sub_group_non_uniform_scan_exclusive_xor sub_group_clustered_reduce_xor
}

#[kernel]
pub fn ballots(share: u32, input: &[u32], out: &mut [u32; 24]) {
    let x = input[get_global_linear_id()];
    let rotated = [sub_group_rotate(x, -5), sub_group_clustered_rotate(x, 3, 8)];
    if x % 8 >= share {
        return;
    }
    let (ballot, last) =
        (sub_group_ballot(x & 64 != 0), sub_group_ballot_find_msb(sub_group_ballot(true)));
    *out = [
        rotated[0],
        rotated[1],
        ballot.x,
        sub_group_ballot_bit_count(ballot),
        sub_group_ballot_inclusive_scan(ballot),
        sub_group_ballot_exclusive_scan(ballot),
        sub_group_ballot_find_lsb(ballot),
        sub_group_inverse_ballot(ballot).into(),
        sub_group_ballot_bit_extract(ballot, x % 40).into(),
        get_sub_group_eq_mask().x,
        get_sub_group_ge_mask().x,
        get_sub_group_gt_mask().x,
        get_sub_group_le_mask().x,
        get_sub_group_lt_mask().x,
        sub_group_elect().into(),
        sub_group_broadcast_first(x),
        sub_group_non_uniform_broadcast(x, last),
        sub_group_non_uniform_all(x % 29 != 0).into(),
        sub_group_non_uniform_any(x % 31 == 0).into(),
        sub_group_non_uniform_all_equal(x % 8).into(),
        sub_group_non_uniform_reduce_logical_xor(x & 32 != 0).into(),
        sub_group_non_uniform_scan_inclusive_logical_or(x % 11 == 0).into(),
        sub_group_non_uniform_scan_exclusive_logical_and(x % 13 != 0).into(),
        sub_group_clustered_reduce_logical_xor(x & 16 != 0, 4).into(),
    ];
}

/// Mixes the ballot of the active items into a trace.
#[kernel(helper)]
fn noted(trace: u32) -> u32 {
    trace.wrapping_mul(31).wrapping_add(sub_group_ballot(true).x)
}

#[kernel(helper, uses(noted))]
fn wander(mut trace: u32, x: u32) -> u32 {
    for turn in 0..x % 5 {
        if (x >> turn) & 3 == 0 {
            return noted(trace);
        }
        trace = noted(trace ^ turn);
    }
    trace
}

/// It has no such function of its own. Some items dawdle, so that a card would run them apart.
#[kernel(uses(noted, wander))]
pub fn paths(input: &[u32], trace: &mut u32) {
    let mut x = input[get_global_linear_id()];
    *trace = if x % 2 == 0 { noted(1) } else { noted(1) };
    'outer: for round in 0..3 + x % 4 {
        for _ in 0..x % 7 * 50 {
            x = x.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        }
        match x >> 29 {
            0 => continue,
            1 => {
                *trace = noted(*trace);
                break;
            }
            2 | 3 => *trace = wander(*trace, x >> 8),
            _ => {}
        }
        let mut left = x >> 12 & 3;
        while left > 0 && noted(*trace) % 5 != round {
            left -= 1;
            if x >> (16 + left) & 1 == 0 {
                continue 'outer;
            }
            *trace = noted(*trace);
        }
        *trace = noted(*trace);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    *trace ^= sub_group_reduce_add(*trace);
    if x & 1024 == 0 {
        *trace = wander(*trace, x);
    }
}

#[kernel]
pub fn misused(size: u32, out: &mut u32) {
    if get_local_id(0) != 3 {
        *out = sub_group_clustered_rotate(1, 1, size);
    }
}
