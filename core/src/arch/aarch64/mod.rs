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
pub use self::registers::in_registers;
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

/// Runs the block with the runner of the instruction set in use, unless that is [`FLOOR`].
macro_rules! each_runner {
    ($run:ident => $action:block) => {
        if const { !cfg!(target_feature = "fp16") }
            && $crate::Isa::current().includes($crate::Isa::NeonFp16)
        {
            use $crate::arch::target::fp16::run as $run;
            $action
        }
    };
}
pub(crate) use each_runner;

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

/// Starts to bring a cache line in. Any address will do.
#[cfg(feature = "std")]
#[inline(always)]
pub fn prefetch(address: *const u8) {
    // SAFETY: a prefetch never faults, and changes no register or memory.
    unsafe {
        core::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address.addr(),
            options(nomem, nostack, preserves_flags),
        );
    }
}
