//! Dispatch on a target that has one instruction set.

use crate::Isa;

#[doc(hidden)]
#[macro_export]
macro_rules! __with_runners {
    ($with:ident!($($fixed:tt)*)) => {
        $crate::$with!($($fixed)* _ => #[inline] baseline)
    };
}

pub const fn has_runner(_: Isa) -> bool {
    false
}

#[inline(always)]
pub fn is_served_by(_: Isa) -> bool {
    true
}

#[inline(always)]
pub fn mark_runner() {}

#[inline(always)]
pub fn is_in_runner() -> bool {
    true
}
