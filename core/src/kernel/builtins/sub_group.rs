//! Sub-groups: runs of 32 consecutive items of a group, of which the last may be shorter.
//!
//! Every item of a sub-group must make the call, but other sub-groups need not. The collectives
//! are otherwise as [those of a group](super::collective). [Further functions](super::non_uniform) may be
//! called by only some items.
//!
//! ```
//! use gentype::prelude::*;
//!
//! #[kernel]
//! fn swap_neighbours(value: &mut u8) {
//!     *value = sub_group_shuffle_xor(*value, 1);
//! }
//!
//! let mut values = [1, 2, 3, 4];
//! swap_neighbours::launch(NdRange::new([4]), &mut values)?;
//! assert_eq!(values, [2, 1, 4, 3]);
//! # Ok::<(), LaunchError>(())
//! ```

use super::collective::{Collective, Predicate, folds};
use super::sync::FenceFlags;
use crate::kernel::Element;

super::rewritten! {
    /// The number of items in this sub-group.
    fn get_sub_group_size() -> u32;
    /// The most items that a sub-group of this launch can have.
    fn get_max_sub_group_size() -> u32;
    /// The number of sub-groups in this group.
    fn get_num_sub_groups() -> u32;
    /// The number of sub-groups in a group of the size that the launch asked for.
    fn get_enqueued_num_sub_groups() -> u32;
    /// The id of this sub-group in its group.
    fn get_sub_group_id() -> u32;
    /// The item's id in its sub-group.
    fn get_sub_group_local_id() -> u32;
    /// Waits for every item of the sub-group. It also takes a scope after the flags.
    fn sub_group_barrier(flags: FenceFlags);
    /// Whether the predicate holds for every item of the sub-group.
    fn sub_group_all<P: Predicate>(predicate: P) -> P;
    /// Whether the predicate holds for any item of the sub-group.
    fn sub_group_any<P: Predicate>(predicate: P) -> P;
    /// The value of one item. All of a sub-group must name the same one, and it must exist.
    fn sub_group_broadcast<T: Element>(value: T, id: impl TryInto<usize>) -> T;
    /// The value of the item that this one names, which must exist.
    fn sub_group_shuffle<T: Element>(value: T, id: impl TryInto<usize>) -> T;
    /// The value of the item whose id differs from this one's by `mask`, which must exist.
    fn sub_group_shuffle_xor<T: Element>(value: T, mask: impl TryInto<usize>) -> T;
    /// The value of the item `delta` places before, or this item's own if there is none.
    fn sub_group_shuffle_up<T: Element>(value: T, delta: impl TryInto<usize>) -> T;
    /// The value of the item `delta` places after, or this item's own if there is none.
    fn sub_group_shuffle_down<T: Element>(value: T, delta: impl TryInto<usize>) -> T;
}

folds! {
    "sub-group's items":
    Collective, "sum", "zero": sub_group_reduce_add sub_group_scan_inclusive_add sub_group_scan_exclusive_add;
    Collective, "minimum", "the type's maximum, or infinity":
        sub_group_reduce_min sub_group_scan_inclusive_min sub_group_scan_exclusive_min;
    Collective, "maximum", "the type's minimum, or minus infinity":
        sub_group_reduce_max sub_group_scan_inclusive_max sub_group_scan_exclusive_max;
}
