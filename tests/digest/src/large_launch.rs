//! A launch with enough groups to want threads, and with 64-bit atomics. Some targets lack either.

use gentype::prelude::*;

const ITEMS: u64 = 5000;
/// It makes the sum carry between the halves of the word.
const WEIGHT: u64 = 3_000_000_019;

/// What [`sum`] must give.
pub const EXPECTED_SUM: u64 = WEIGHT * ITEMS * (ITEMS - 1) / 2;

#[kernel]
fn add_ids(total: Global<u64>) {
    atomic_fetch_add(&total[0], WEIGHT * get_global_id(0) as u64);
}

/// A weighted sum of the items' ids.
pub fn sum() -> u64 {
    let mut total = [0];
    add_ids::launch(NdRange::new([ITEMS as usize]), &mut total).expect("the range is valid");
    total[0]
}
