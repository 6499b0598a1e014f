//! What `#[dispatch]` expands to.
//!
//! A *runner* is a function that holds one instruction set's copy of a body. Each target lists its
//! runners in the macro `__with_runners`, best first.

use super::{Isa, target};

/// `dispatcher!(fn name(a: A, b: B))` declares a function that takes those arguments and an
/// `#[inline(always)]` closure of them, and runs the closure on the instruction set in use. After
/// `in place`, it does not ask again where it finds itself in a runner.
///
/// The runners are declared in the caller, so that a profile shows its name. The arguments are not
/// captured, because LLVM knows more of how arguments alias.
#[doc(hidden)]
#[macro_export]
macro_rules! __dispatcher {
    (fn $name:ident($($argument:ident: $type:ident),*) $(in $place:ident)?) => {
        #[inline(always)]
        #[allow(clippy::too_many_arguments)]
        fn $name<$($type,)* __Result>(
            $($argument: $type,)*
            __body: impl ::core::ops::FnOnce($($type),*) -> __Result,
        ) -> __Result {
            #[inline(always)]
            fn baseline<$($type,)* __Result, __Body: ::core::ops::FnOnce($($type),*) -> __Result>(
                $($argument: $type,)*
                __body: __Body,
            ) -> __Result {
                __body($($argument),*)
            }
            if const { $crate::__dispatcher!(@is $($place)?) && $crate::__private::IS_OPTIMISED }
                && $crate::__private::is_in_runner()
            {
                return $crate::__dispatcher!(@call inline_late [$($argument: $type),*] __body);
            }
            $crate::__with_runners!(__dispatcher!(@choose [$($argument: $type),*] __body))
        }
    };
    (@is) => { false };
    (@is place) => { true };
    (@choose $arguments:tt $body:ident $($(#[$attribute:meta])* $runner:ident for $isa:ident;)*) => {{
        $(if const { $crate::__private::has_runner($crate::Isa::$isa) }
            && $crate::__private::is_in_use($crate::Isa::$isa)
        {
            return $crate::__dispatcher!(@run $arguments $body $(#[$attribute])* $runner $isa);
        })*
        $crate::__dispatcher!(@call on_baseline $arguments $body)
    }};
    (@run [$($argument:ident: $type:ident),*] $body:ident $(#[$attribute:meta])* $runner:ident $isa:ident) => {{
        #[inline]
        $(#[$attribute])*
        unsafe fn $runner<$($type,)* __Result>(
            $($argument: $type,)*
            __body: impl ::core::ops::FnOnce($($type),*) -> __Result,
        ) -> __Result {
            // SAFETY: the only call is the one below.
            unsafe { $crate::__private::enter_runner($crate::Isa::$isa) };
            $crate::__dispatcher!(@call inline_late [$($argument: $type),*] __body)
        }
        // SAFETY: the runner's instruction set is in use, and no better runner has taken the call.
        unsafe { $runner($($argument,)* $body) }
    }};
    (@call $how:ident [$($argument:ident: $type:ident),*] $body:ident) => {
        $crate::__private::$how::<fn($($type,)* _) -> __Result>(baseline)($($argument,)* $body)
    };
}

/// Whether it is worth steering the optimiser.
pub const IS_OPTIMISED: bool = !cfg!(debug_assertions);

/// Hides which function a runner calls, until LLVM has optimised that function by itself.
///
/// A helper, a closure or an iterator that the body calls then has one caller rather than one for
/// each runner, and LLVM inlines a function with one caller whatever its size.
#[inline(always)]
pub fn inline_late<F>(function: F) -> F {
    if target::is_in_runner() { function } else { core::hint::black_box(function) }
}

/// The function to call where no runner serves. Where that is rare, LLVM must not inline it.
#[inline(always)]
pub fn on_baseline<F>(function: F) -> F {
    if const { target::BASELINE_IS_RARE } { core::hint::black_box(function) } else { function }
}

/// Whether this build uses the target's runner for `isa`.
pub const fn has_runner(isa: Isa) -> bool {
    target::has_runner(isa)
}

/// Whether the instruction set in use includes `isa`.
#[inline(always)]
pub fn is_in_use(isa: Isa) -> bool {
    Isa::current().includes(isa)
}

/// Tells LLVM which instruction set is in use. That folds every test of it in the runner, and in
/// whatever the runner inlines.
///
/// # Safety
///
/// The runner for `isa` must be the first that serves the instruction set in use.
#[inline(always)]
pub unsafe fn enter_runner(isa: Isa) {
    // SAFETY: the caller has seen this answer, and it never changes.
    unsafe { core::hint::assert_unchecked(target::is_served_by(isa)) };
    target::mark_runner();
}

/// Runs an `#[inline(always)]` closure, compiled for the instruction set in use.
#[inline(always)]
pub fn dispatch_closure<R>(body: impl FnOnce() -> R) -> R {
    __dispatcher!(fn dispatch());
    dispatch(body)
}
