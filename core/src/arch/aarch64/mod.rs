//! AArch64.

#[cfg(all(
    any(all(target_os = "linux", not(target_env = "")), target_os = "android"),
    target_pointer_width = "64",
    not(target_feature = "fp16")
))]
mod detect;
#[cfg(not(all(
    any(all(target_os = "linux", not(target_env = "")), target_os = "android"),
    target_pointer_width = "64",
    not(target_feature = "fp16")
)))]
#[path = "../assume.rs"]
mod detect;
pub mod fp16;
mod fpcr;
pub mod neon;
mod registers;

pub use self::detect::{best, current, settle};
pub use self::neon::table::{Listed, by_table, top_bits};
pub use self::registers::copy_in_registers;
use crate::Isa;

/// What the whole build assumes already. So only arithmetic on halves ever asks what is in use.
pub const FLOOR: Isa = if cfg!(target_feature = "fp16") { Isa::NeonFp16 } else { Isa::Neon };

/// Runs the block for each backend that the instruction set in use includes, best first.
macro_rules! each_backend {
    ($backend:ident => $action:block) => {{
        if let Some($backend) = $crate::arch::target::fp16::NeonFp16::get() $action
        let $backend = $crate::arch::target::neon::Neon;
        $action
    }};
}
pub(crate) use each_backend;

pub const BASELINE_IS_RARE: bool = false;

#[doc(hidden)]
#[macro_export]
macro_rules! __try_runners {
    ($body:ident, $($argument:ident: $type:ident),*) => {
        #[inline]
        #[target_feature(enable = "fp16")]
        unsafe fn neonfp16<$($type,)* __Result, __Body: ::core::ops::FnOnce($($type),*) -> __Result>(
            $($argument: $type,)* $body: __Body,
        ) -> __Result {
            // SAFETY: the only call is the one below.
            unsafe { $crate::__private::enter_runner($crate::Isa::NeonFp16) };
            $crate::__dispatcher!(@call inline_late, $body, $($argument: $type),*)
        }
        if const { !::core::cfg!(target_feature = "fp16") } && $crate::__private::is_in_use($crate::Isa::NeonFp16) {
            // SAFETY: that instruction set is in use, and no better runner has taken the call.
            return unsafe { neonfp16($($argument,)* $body) };
        }
    };
}

/// What the runner for `isa` knows of the instruction set in use.
#[inline(always)]
pub fn is_served_by(isa: Isa) -> bool {
    current() as u32 == isa as u32
}

#[inline(always)]
pub fn mark_runner() {}

/// Only arithmetic on halves gains by a runner here, so all code counts as in one.
#[inline(always)]
pub fn is_in_runner() -> bool {
    true
}

/// Leaves the copy to a loop of atomics, which are plain loads and stores here.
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
#[cfg(feature = "std")]
pub type Wide = super::runners::Baseline<false>;
/// Nor is there any wider set.
#[cfg(feature = "std")]
pub type Widest = Wide;
