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

/// Leaves the copy to a loop of atomics.
///
/// # Safety
///
/// This one does nothing.
#[cfg(feature = "std")]
#[inline(always)]
pub unsafe fn racy_copy(_: *const u8, _: *mut u8, _: usize) -> bool {
    false
}

/// Kernels run on the baseline alone.
#[cfg(all(feature = "std", not(target_arch = "nvptx64")))]
pub type Wide = crate::arch::runners::Baseline<false>;
/// Nor is there any wider set.
#[cfg(all(feature = "std", not(target_arch = "nvptx64")))]
pub type Widest = Wide;
