//! Where a work-item is in its range.
//!
//! An axis is 0, 1 or 2, of any integer type. Along an axis that the range does not have, sizes are
//! 1 and ids are 0.
//!
//! ```
//! use gentype::prelude::*;
//!
//! #[kernel]
//! fn ids(out: &mut [usize; 2]) {
//!     *out = [get_group_id(0), get_local_size(0)];
//! }
//!
//! let mut out = [[0; 2]; 3];
//! ids::launch(NdRange::new([3]).local([2]), &mut out)?;
//! assert_eq!(out, [[0, 2], [0, 2], [1, 1]]);
//! # Ok::<(), LaunchError>(())
//! ```

super::rewritten! {
    /// The number of dimensions of the range.
    fn get_work_dim() -> u32;
    /// The number of items along an axis.
    fn get_global_size(axis: impl TryInto<usize>) -> usize;
    /// The item's id in the range, which counts from the range's offset.
    fn get_global_id(axis: impl TryInto<usize>) -> usize;
    /// The size of this group. The last one along an axis may be smaller than the others.
    fn get_local_size(axis: impl TryInto<usize>) -> usize;
    /// The size of group that the launch asked for.
    fn get_enqueued_local_size(axis: impl TryInto<usize>) -> usize;
    /// The item's id in its group.
    fn get_local_id(axis: impl TryInto<usize>) -> usize;
    /// The number of groups along an axis.
    fn get_num_groups(axis: impl TryInto<usize>) -> usize;
    /// The id of this group.
    fn get_group_id(axis: impl TryInto<usize>) -> usize;
    /// The range's offset.
    fn get_global_offset(axis: impl TryInto<usize>) -> usize;
    /// The item's position in the range, from zero, with x varying fastest.
    fn get_global_linear_id() -> usize;
    /// The item's position in its group, with x varying fastest. Scans go in this order.
    fn get_local_linear_id() -> usize;
}
