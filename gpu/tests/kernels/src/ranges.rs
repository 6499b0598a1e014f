//! Ids and sizes.

use gentype::prelude::*;

#[kernel]
pub fn queries(out: &mut [usize; 34]) {
    for axis in 0..3 {
        out[8 * axis..][..8].copy_from_slice(&[
            get_global_id(axis),
            get_global_size(axis),
            get_global_offset(axis),
            get_local_id(axis),
            get_local_size(axis),
            get_enqueued_local_size(axis),
            get_group_id(axis),
            get_num_groups(axis),
        ]);
    }
    out[24..].copy_from_slice(&[
        get_work_dim() as usize,
        get_global_linear_id(),
        get_local_linear_id(),
        get_global_size(7),
        get_sub_group_size() as usize,
        get_max_sub_group_size() as usize,
        get_num_sub_groups() as usize,
        get_enqueued_num_sub_groups() as usize,
        get_sub_group_id() as usize,
        get_sub_group_local_id() as usize,
    ]);
}

#[kernel]
pub fn number(out: &mut usize) {
    *out = get_global_id(0) + 3 * get_global_id(1);
}

/// Needs more registers than each of 1,024 items can have.
#[kernel]
pub fn crowded(rounds: u32, state: &mut [Double16; 4]) {
    let [mut a, mut b, mut c, mut d] = *state;
    for _ in 0..rounds {
        (a, b, c, d) = (fma(a, 0.5, b), fma(b, 0.25, c), fma(c, 0.125, d), fma(d, 0.75, a));
    }
    *state = [a, b, c, d];
}
