//! Functions of the values of all the items in a group. Every item must make the call.
//!
//! A reduction gives each item the result for all. An inclusive scan gives it the result for the
//! items up to itself, in the order of their linear ids. An exclusive scan gives it the inclusive
//! result of the item before, and gives the first item the identity.
//!
//! Integers wrap, and `min` and `max` skip NaNs. Floats are combined in one order on every machine:
//! a tree within each sub-group, and then the same tree across the sub-groups' totals.
//!
//! ```
//! use gentype::prelude::*;
//!
//! #[kernel]
//! fn shares(value: &mut f32) {
//!     *value = work_group_scan_inclusive_add(*value) / work_group_reduce_add(*value);
//! }
//!
//! let mut values = [3.0, 1.0, 4.0, 0.0];
//! shares::launch(NdRange::new([4]), &mut values)?;
//! assert_eq!(values, [0.375, 0.5, 1.0, 1.0]);
//! # Ok::<(), LaunchError>(())
//! ```

use crate::kernel::Element;
pub use crate::kernel::combinable::{Collective, IntegerCollective};

/// A condition: a `bool`, or an `i32` that holds if it is not zero. A result is then 1 or 0.
#[diagnostic::on_unimplemented(message = "a predicate is a `bool` or an `i32`, not `{Self}`")]
pub trait Predicate: Copy + From<bool> + PartialEq + sealed::Sealed {}

impl Predicate for bool {}
impl Predicate for i32 {}

/// A local id: `x`, `[x, y]` or `[x, y, z]`. The ids that are left out are 0.
#[diagnostic::on_unimplemented(
    message = "a local id is `x`, `[x, y]` or `[x, y, z]` in `usize`, not `{Self}`"
)]
pub trait BroadcastId: sealed::Axes {}

#[inline(always)]
pub(crate) fn axes(id: impl BroadcastId) -> [usize; 3] {
    id.axes()
}

macro_rules! ids {
    ($($ty:ty: $pattern:pat => $axes:expr;)*) => {$(
        impl BroadcastId for $ty {}

        impl sealed::Axes for $ty {
            #[inline(always)]
            fn axes(self) -> [usize; 3] {
                let $pattern = self;
                $axes
            }
        }
    )*};
}

ids! {
    usize: x => [x, 0, 0];
    [usize; 1]: [x] => [x, 0, 0];
    [usize; 2]: [x, y] => [x, y, 0];
    [usize; 3]: all => all;
}

mod sealed {
    pub trait Axes {
        fn axes(self) -> [usize; 3];
    }

    pub trait Sealed {}

    impl Sealed for bool {}
    impl Sealed for i32 {}
}

/// Declares the reduction and the two scans of each operator.
macro_rules! folds {
    ($scope:literal: $($bound:ident, $what:literal, $identity:literal: $reduce:ident $inclusive:ident $exclusive:ident;)*) => {
        $crate::kernel::builtins::rewritten! {$(
            #[doc = concat!("The ", $what, " over all the ", $scope, ".")]
            fn $reduce<T: $bound>(x: T) -> T;
            #[doc = concat!("The ", $what, " over the ", $scope, " up to and including this one.")]
            fn $inclusive<T: $bound>(x: T) -> T;
            #[doc = concat!("The ", $what, " over the ", $scope, " before this one. The first gets ", $identity, ".")]
            fn $exclusive<T: $bound>(x: T) -> T;
        )*}
    };
}
pub(super) use folds;

pub(crate) mod functions {
    use super::{BroadcastId, Collective, Element, IntegerCollective, Predicate};

    crate::kernel::builtins::rewritten! {
        /// Whether the predicate holds for every item of the group.
        fn work_group_all<P: Predicate>(predicate: P) -> P;
        /// Whether the predicate holds for any item of the group.
        fn work_group_any<P: Predicate>(predicate: P) -> P;
        /// The value of one item. All must name the same one, and the group must have it.
        fn work_group_broadcast<T: Element>(value: T, id: impl BroadcastId) -> T;
    }

    super::folds! {
        "group's items":
        Collective, "sum", "zero": work_group_reduce_add work_group_scan_inclusive_add work_group_scan_exclusive_add;
        Collective, "product", "one": work_group_reduce_mul work_group_scan_inclusive_mul work_group_scan_exclusive_mul;
        Collective, "minimum", "the type's maximum, or infinity":
            work_group_reduce_min work_group_scan_inclusive_min work_group_scan_exclusive_min;
        Collective, "maximum", "the type's minimum, or minus infinity":
            work_group_reduce_max work_group_scan_inclusive_max work_group_scan_exclusive_max;
        IntegerCollective, "bitwise and", "all ones":
            work_group_reduce_and work_group_scan_inclusive_and work_group_scan_exclusive_and;
        IntegerCollective, "bitwise or", "zero":
            work_group_reduce_or work_group_scan_inclusive_or work_group_scan_exclusive_or;
        IntegerCollective, "bitwise exclusive or", "zero":
            work_group_reduce_xor work_group_scan_inclusive_xor work_group_scan_exclusive_xor;
        Predicate, "logical and", "true":
            work_group_reduce_logical_and work_group_scan_inclusive_logical_and work_group_scan_exclusive_logical_and;
        Predicate, "logical or", "false":
            work_group_reduce_logical_or work_group_scan_inclusive_logical_or work_group_scan_exclusive_logical_or;
        Predicate, "logical exclusive or", "false":
            work_group_reduce_logical_xor work_group_scan_inclusive_logical_xor work_group_scan_exclusive_logical_xor;
    }
}

pub use self::functions::*;
