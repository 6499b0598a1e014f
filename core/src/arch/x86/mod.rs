//! x86-64.

pub mod avx2;
mod detect;
#[cfg(feature = "std")]
mod racy;
mod registers;
pub mod sse2;

pub use self::detect::{FLOOR, best, current, settle};
#[cfg(feature = "std")]
pub use self::racy::racy_copy;
pub use self::registers::in_registers;

/// Runs the block for each backend that the instruction set in use includes, best first.
macro_rules! each_backend {
    ($backend:ident => $action:block) => {
        if let Some($backend) = $crate::arch::target::avx2::Avx2::get() $action
        let $backend = $crate::arch::target::sse2::Sse2;
        $action
    };
}
pub(crate) use each_backend;

/// Runs the block with the runner of the instruction set in use, unless that is the portable one.
macro_rules! each_runner {
    ($run:ident => $action:block) => {
        if $crate::Isa::current() == $crate::Isa::Avx2 {
            use $crate::arch::target::avx2::run as $run;
            $action
        }
    };
}
pub(crate) use each_runner;

/// Starts to bring a cache line in. Any address will do.
#[cfg(feature = "std")]
#[inline(always)]
pub fn prefetch(address: *const u8) {
    use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: this module is compiled only for targets with SSE, and a prefetch never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}
