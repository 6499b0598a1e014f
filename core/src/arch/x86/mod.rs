//! x86-64.

pub mod avx2;
pub mod avx512;
pub mod avx512fp16;
mod context;
mod detect;
mod features;
mod modes;
#[cfg(feature = "std")]
mod racy;
mod registers;
#[cfg(feature = "std")]
mod runners;
pub mod sse2;
mod tables;
mod widen;

pub use self::context::{is_in_runner, mark_runner};
use self::detect::levels;
pub use self::detect::{FLOOR, best, current, settle};
#[cfg(feature = "std")]
pub use self::racy::racy_copy;
pub use self::registers::copy_in_registers;
#[cfg(feature = "std")]
pub use self::runners::{Wide, Widest};
pub use self::tables::{Listed, by_table, top_bits};
use super::IS_OPTIMISED;
use crate::Isa;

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

/// Few processors lack AVX2. As a call, their code keeps what is around it small.
pub const BASELINE_IS_RARE: bool = true;

#[doc(hidden)]
#[macro_export]
macro_rules! __try_runners {
    ($body:ident, $($argument:ident: $type:ident),*) => {
        #[inline]
        #[target_feature(enable = "avx512f,avx512dq,avx512cd,avx512bw,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
        unsafe fn avx512<$($type,)* __Result, __Body: ::core::ops::FnOnce($($type),*) -> __Result>(
            $($argument: $type,)* $body: __Body,
        ) -> __Result {
            // SAFETY: the only call is the one below.
            unsafe { $crate::__private::enter_runner($crate::Isa::Avx512) };
            $crate::__dispatcher!(@call inline_late, $body, $($argument: $type),*)
        }
        // An unoptimised build gains nothing by a runner, so one serves for both sets.
        if const { $crate::__private::IS_OPTIMISED } && $crate::__private::is_in_use($crate::Isa::Avx512) {
            // SAFETY: that instruction set is in use, and no better runner has taken the call.
            return unsafe { avx512($($argument,)* $body) };
        }

        #[inline]
        #[target_feature(enable = "avx2,fma,f16c,bmi1,bmi2,lzcnt,popcnt")]
        unsafe fn avx2<$($type,)* __Result, __Body: ::core::ops::FnOnce($($type),*) -> __Result>(
            $($argument: $type,)* $body: __Body,
        ) -> __Result {
            // SAFETY: the only call is the one below.
            unsafe { $crate::__private::enter_runner($crate::Isa::Avx2) };
            $crate::__dispatcher!(@call inline_late, $body, $($argument: $type),*)
        }
        if $crate::__private::is_in_use($crate::Isa::Avx2) {
            // SAFETY: that instruction set is in use, and no better runner has taken the call.
            return unsafe { avx2($($argument,)* $body) };
        }
    };
}

/// What the runner for `isa` knows of the instruction set in use.
#[inline(always)]
pub fn is_served_by(isa: Isa) -> bool {
    let is_best = matches!(isa, Isa::Avx512) || !IS_OPTIMISED;
    if is_best { current().includes(isa) } else { current() as u32 == isa as u32 }
}
