//! Sub-group functions that only some items of a sub-group need call: ballots, votes, rotations,
//! and reductions and scans of the items that are there.
//!
//! The *active* items are those of the sub-group that reach the call by the same path: through the
//! same arm of each branch, in the same turn of each loop, and from the same call of each helper.
//! Items that part at a branch or a loop are together again at its end. A GPU keeps to this too.
//!
//! A reduction or a scan takes the active items as if they were a shorter sub-group, and so combines
//! floats in [the same order](super::collective) on every machine. A *cluster* is a run of 1, 2, 4, 8,
//! 16 or 32 items that starts at a multiple of that size.
//!
//! In a *ballot*, bit `i` of `x` stands for the item with the sub-group local id `i`. The functions
//! that take one ignore its other lanes, and the bits from `get_max_sub_group_size()` on.
//!
//! ```
//! use gentype::prelude::*;
//!
//! #[kernel]
//! fn number_the_odd(value: &mut u32) {
//!     if *value % 2 == 1 {
//!         *value = 100 + sub_group_ballot_exclusive_scan(sub_group_ballot(true));
//!     }
//! }
//!
//! let mut values = [7, 2, 9, 4, 1];
//! number_the_odd::launch(NdRange::new([5]), &mut values)?;
//! assert_eq!(values, [100, 2, 101, 4, 102]);
//! # Ok::<(), LaunchError>(())
//! ```

use super::collective::{Predicate, folds};
use crate::kernel::Element;
pub use crate::kernel::combinable::{SubGroupInteger, SubGroupScalar};
use crate::types::UInt4;

super::rewritten! {
    /// Whether this is the first active item.
    fn sub_group_elect() -> bool;
    /// Whether the predicate holds for every active item.
    fn sub_group_non_uniform_all<P: Predicate>(predicate: P) -> P;
    /// Whether the predicate holds for any active item.
    fn sub_group_non_uniform_any<P: Predicate>(predicate: P) -> P;
    /// Whether the active items' values are all equal, as `==` has it.
    fn sub_group_non_uniform_all_equal<T: SubGroupScalar>(value: T) -> bool;
    /// The value of one item. The active items must name the same one, and it must be active.
    fn sub_group_non_uniform_broadcast<T: Element>(value: T, id: impl TryInto<usize>) -> T;
    /// The value of the first active item.
    fn sub_group_broadcast_first<T: Element>(value: T) -> T;
    /// The value of the item `delta` places after, where the sub-group's first item follows its last.
    /// The active items must give the same `delta`, which may be negative, and name active items.
    fn sub_group_rotate<T: Element>(value: T, delta: impl TryInto<i64>) -> T;
    /// As [`sub_group_rotate`], within the item's cluster.
    fn sub_group_clustered_rotate<T: Element>(value: T, delta: impl TryInto<i64>, cluster_size: impl TryInto<usize>) -> T;
    /// The ballot of the active items for which the predicate holds.
    fn sub_group_ballot(predicate: impl Predicate) -> UInt4;
    /// Whether a ballot has this item.
    fn sub_group_inverse_ballot(ballot: UInt4) -> bool;
    /// Whether a ballot has the item with this id.
    fn sub_group_ballot_bit_extract(ballot: UInt4, id: impl TryInto<usize>) -> bool;
    /// How many items a ballot has.
    fn sub_group_ballot_bit_count(ballot: UInt4) -> u32;
    /// How many items a ballot has, up to and including this one.
    fn sub_group_ballot_inclusive_scan(ballot: UInt4) -> u32;
    /// How many items a ballot has before this one.
    fn sub_group_ballot_exclusive_scan(ballot: UInt4) -> u32;
    /// The id of a ballot's first item, or 32 if it has none.
    fn sub_group_ballot_find_lsb(ballot: UInt4) -> u32;
    /// The id of a ballot's last item, or `u32::MAX` if it has none.
    fn sub_group_ballot_find_msb(ballot: UInt4) -> u32;
    /// The ballot of this item alone.
    fn get_sub_group_eq_mask() -> UInt4;
    /// The ballot of this item and those after it.
    fn get_sub_group_ge_mask() -> UInt4;
    /// The ballot of the items after this one.
    fn get_sub_group_gt_mask() -> UInt4;
    /// The ballot of this item and those before it.
    fn get_sub_group_le_mask() -> UInt4;
    /// The ballot of the items before this one.
    fn get_sub_group_lt_mask() -> UInt4;
}

/// Declares the reduction, the two scans and the clustered reduction of each operator.
macro_rules! operators {
    ($($bound:ident, $what:literal, $identity:literal: $reduce:ident $inclusive:ident $exclusive:ident $clustered:ident;)*) => {
        folds!("active items": $($bound, $what, $identity: $reduce $inclusive $exclusive;)*);
        super::rewritten! {$(
            #[doc = concat!("The ", $what, " over the active items of this one's cluster. All must give the same size.")]
            fn $clustered<T: $bound>(x: T, cluster_size: impl TryInto<usize>) -> T;
        )*}
    };
}

operators! {
    SubGroupScalar, "sum", "zero":
        sub_group_non_uniform_reduce_add sub_group_non_uniform_scan_inclusive_add
        sub_group_non_uniform_scan_exclusive_add sub_group_clustered_reduce_add;
    SubGroupScalar, "product", "one":
        sub_group_non_uniform_reduce_mul sub_group_non_uniform_scan_inclusive_mul
        sub_group_non_uniform_scan_exclusive_mul sub_group_clustered_reduce_mul;
    SubGroupScalar, "minimum", "the type's maximum, or infinity":
        sub_group_non_uniform_reduce_min sub_group_non_uniform_scan_inclusive_min
        sub_group_non_uniform_scan_exclusive_min sub_group_clustered_reduce_min;
    SubGroupScalar, "maximum", "the type's minimum, or minus infinity":
        sub_group_non_uniform_reduce_max sub_group_non_uniform_scan_inclusive_max
        sub_group_non_uniform_scan_exclusive_max sub_group_clustered_reduce_max;
    SubGroupInteger, "bitwise and", "all ones":
        sub_group_non_uniform_reduce_and sub_group_non_uniform_scan_inclusive_and
        sub_group_non_uniform_scan_exclusive_and sub_group_clustered_reduce_and;
    SubGroupInteger, "bitwise or", "zero":
        sub_group_non_uniform_reduce_or sub_group_non_uniform_scan_inclusive_or
        sub_group_non_uniform_scan_exclusive_or sub_group_clustered_reduce_or;
    SubGroupInteger, "bitwise exclusive or", "zero":
        sub_group_non_uniform_reduce_xor sub_group_non_uniform_scan_inclusive_xor
        sub_group_non_uniform_scan_exclusive_xor sub_group_clustered_reduce_xor;
    Predicate, "logical and", "true":
        sub_group_non_uniform_reduce_logical_and sub_group_non_uniform_scan_inclusive_logical_and
        sub_group_non_uniform_scan_exclusive_logical_and sub_group_clustered_reduce_logical_and;
    Predicate, "logical or", "false":
        sub_group_non_uniform_reduce_logical_or sub_group_non_uniform_scan_inclusive_logical_or
        sub_group_non_uniform_scan_exclusive_logical_or sub_group_clustered_reduce_logical_or;
    Predicate, "logical exclusive or", "false":
        sub_group_non_uniform_reduce_logical_xor sub_group_non_uniform_scan_inclusive_logical_xor
        sub_group_non_uniform_scan_exclusive_logical_xor sub_group_clustered_reduce_logical_xor;
}
