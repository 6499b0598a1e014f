//! Running totals, group by group.

use gentype::prelude::*;

/// The number of items in a group.
pub const GROUP: usize = 256;

/// Scans each group, and notes its total.
#[kernel(local_size(GROUP))]
pub fn scan_groups(value: &mut u32, totals: Global<u32>) {
    *value = work_group_scan_inclusive_add(*value);
    if get_local_id(0) == get_local_size(0) - 1 {
        totals[get_group_id(0)] = *value;
    }
}

/// `totals` has been scanned in its turn.
#[kernel(local_size(GROUP))]
pub fn add_earlier_groups(value: &mut u32, totals: &[u32]) {
    let earlier = if get_group_id(0) == 0 { 0 } else { totals[get_group_id(0) - 1] };
    *value = value.wrapping_add(earlier);
}
