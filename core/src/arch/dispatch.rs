//! What `#[dispatch]` expands to.
//!
//! A *runner* is a function that holds one instruction set's copy of a body. Each target lists its
//! runners in the macro `__with_runners`, best first. The last takes whatever is left.

use super::{Isa, target};

/// `dispatcher!(fn name(a: A, b: B))` declares a function that takes those arguments and an
/// `#[inline(always)]` closure of them, and runs the closure on the instruction set in use.
///
/// The runners are declared in the caller, so that a profile shows its name. The arguments are not
/// captured, because LLVM knows more of how arguments alias.
#[doc(hidden)]
#[macro_export]
macro_rules! __dispatcher {
    (fn $name:ident($($argument:ident: $type:ident),*)) => {
        #[inline(always)]
        #[allow(clippy::too_many_arguments)]
        fn $name<$($type,)* __Result>(
            $($argument: $type,)*
            __body: impl ::core::ops::FnOnce($($type),*) -> __Result,
        ) -> __Result {
            $crate::__with_runners!(__dispatcher!(@choose [$($argument: $type),*] __body))
        }
    };
    (
        @choose $arguments:tt $body:ident
        $($(#[$attribute:meta])* $runner:ident for $isa:ident;)*
        _ => $(#[$last_attribute:meta])* $last:ident
    ) => {{
        $(if const { $crate::__private::has_runner($crate::Isa::$isa) }
            && $crate::__private::is_in_use($crate::Isa::$isa)
        {
            return $crate::__dispatcher!(@run $arguments $body $(#[$attribute])* $runner, $crate::Isa::$isa);
        })*
        $crate::__dispatcher!(@run $arguments $body $(#[$last_attribute])* $last, $crate::__private::FLOOR)
    }};
    (@run [$($argument:ident: $type:ident),*] $body:ident $(#[$attribute:meta])* $runner:ident, $isa:expr) => {{
        $(#[$attribute])*
        unsafe fn $runner<$($type,)* __Result>(
            $($argument: $type,)*
            __body: impl ::core::ops::FnOnce($($type),*) -> __Result,
        ) -> __Result {
            // SAFETY: the only call is the one below.
            unsafe { $crate::__private::enter_runner($isa) };
            __body($($argument),*)
        }
        // SAFETY: the runner's instruction set is in use, and no better runner has taken the call.
        unsafe { $runner($($argument,)* $body) }
    }};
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

/// Runs the body of a closure that was written in a dispatched function: in place if it is still
/// in a runner, and else through a [`dispatcher`](crate::__dispatcher).
#[inline(always)]
pub fn redispatch<F: FnOnce() -> R, R>(dispatcher: impl FnOnce(F) -> R, body: F) -> R {
    if const { !cfg!(debug_assertions) } && target::is_in_runner() {
        body()
    } else {
        dispatcher(body)
    }
}
