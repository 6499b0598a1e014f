//! Stream compaction: keeps the values below a limit, in their order.
//!
//! A ballot tells each item how many of its sub-group's earlier values are kept, in one instruction.

use gentype::prelude::*;

/// The number of items in a group, which is a whole number of sub-groups.
pub const GROUP: usize = 256;

/// Counts the values that each sub-group keeps.
#[kernel(local_size(GROUP))]
pub fn count_kept(values: &[u32], limit: u32, counts: Global<u32>) {
    let kept = sub_group_ballot(values[get_global_id(0)] < limit);
    if get_sub_group_local_id() == 0 {
        counts[get_global_id(0) / 32] = sub_group_ballot_bit_count(kept);
    }
}

/// `ends` has the running totals of those counts.
#[kernel(local_size(GROUP))]
pub fn move_kept(values: &[u32], limit: u32, ends: &[u32], out: Global<u32>) {
    let value = values[get_global_id(0)];
    let kept = sub_group_ballot(value < limit);
    if value < limit {
        let start = ends[get_global_id(0) / 32] - sub_group_ballot_bit_count(kept);
        out[start + sub_group_ballot_exclusive_scan(kept)] = value;
    }
}
