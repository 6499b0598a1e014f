//! x86-64.

pub mod avx2;
pub mod avx512;
pub mod avx512fp16;
mod detect;
mod features;
mod modes;
#[cfg(feature = "std")]
mod racy;
mod registers;
pub mod sse2;

use self::detect::levels;
pub use self::detect::{FLOOR, best, current, settle};
#[cfg(feature = "std")]
pub use self::racy::racy_copy;
pub use self::registers::in_registers;

/// Calls a macro with the type of each instruction set, best first. Each includes those after it.
macro_rules! instruction_sets {
    ($with:ident!($($fixed:tt)*)) => {
        $crate::arch::target::$with!($($fixed)* avx512fp16::Avx512Fp16, avx512::Avx512, avx2::Avx2)
    };
}
pub(crate) use instruction_sets;

/// Runs the block for each backend that the instruction set in use includes, best first.
macro_rules! each_backend {
    ($backend:ident => $action:block) => {
        $crate::arch::target::instruction_sets!(each_backend!($backend => $action));
    };
    ($backend:ident => $action:block $($module:ident::$set:ident),+) => {{
        $(if let Some($backend) = $crate::arch::target::$module::$set::get() $action)*
        let $backend = $crate::arch::target::sse2::Sse2;
        $action
    }};
}
pub(crate) use each_backend;

/// An unoptimised build gains nothing by a runner, so it is spared a third copy of each body.
pub const SPARES_RUNNERS: bool = cfg!(debug_assertions);

/// Runs the block with the runner of the instruction set in use, unless that is the portable one.
macro_rules! each_runner {
    ($run:ident => $action:block) => {
        if const { !$crate::arch::target::SPARES_RUNNERS }
            && $crate::Isa::current().includes($crate::Isa::Avx512)
        {
            use $crate::arch::target::avx512::run as $run;
            $action
        }
        if $crate::Isa::current().includes($crate::Isa::Avx2) {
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
