//! Dispatch on a target that has one instruction set.

use crate::Isa;

pub const BASELINE_IS_RARE: bool = false;

#[doc(hidden)]
#[macro_export]
macro_rules! __try_runners {
    ($body:ident, $($argument:ident: $type:ident),*) => {};
}

#[inline(always)]
pub fn is_served_by(_: Isa) -> bool {
    true
}

#[inline(always)]
pub fn mark_runner() {}

/// All code is as good as in one.
#[inline(always)]
pub fn is_in_runner() -> bool {
    true
}
