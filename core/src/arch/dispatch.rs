//! What `#[dispatch]` expands to.
//!
//! A *runner* is a function that holds one instruction set's copy of a body. Each target's macro
//! `__try_runners` declares its runners, and returns from the one that serves.

use core::marker::PhantomData;

use super::{Isa, target};

/// `dispatcher!(fn name(a: A, b: B))` declares a function that takes those arguments and an
/// `#[inline(always)]` closure of them, and runs the closure on the instruction set in use.
///
/// The runners are declared in the caller, so that a profile shows its name. The arguments are not
/// captured, because LLVM knows more of how arguments alias.
///
/// `dispatcher!(fn name(a: A, b: B) for closure)` is for the body of a user's closure. Its function
/// takes a `PhantomData` of the result first, and runs the body in place if it is in a runner already.
#[doc(hidden)]
#[macro_export]
macro_rules! __dispatcher {
    (fn $name:ident($($argument:ident: $type:ident),*)) => {
        $crate::__dispatcher!(@declare $name, [], false, [$($argument: $type),*]);
    };
    (fn $name:ident($($argument:ident: $type:ident),*) for closure) => {
        $crate::__dispatcher!(@declare $name, [_: ::core::marker::PhantomData<__Result>,], true, [$($argument: $type),*]);
    };
    (@declare $name:ident, [$($first:tt)*], $may_stay:literal, [$($argument:ident: $type:ident),*]) => {
        #[inline(always)]
        #[allow(clippy::too_many_arguments)]
        fn $name<$($type,)* __Result, __Body: ::core::ops::FnOnce($($type),*) -> __Result>(
            $($first)* $($argument: $type,)* __body: __Body,
        ) -> __Result {
            #[inline(always)]
            fn baseline<$($type,)* __Result, __Body: ::core::ops::FnOnce($($type),*) -> __Result>(
                $($argument: $type,)* __body: __Body,
            ) -> __Result {
                __body($($argument),*)
            }
            if const { $may_stay && $crate::__private::IS_OPTIMISED } && $crate::__private::is_in_runner() {
                return $crate::__dispatcher!(@call inline_late, __body, $($argument: $type),*);
            }
            $crate::__try_runners!(__body, $($argument: $type),*);
            $crate::__dispatcher!(@call on_baseline, __body, $($argument: $type),*)
        }
    };
    (@call $how:ident, $body:ident, $($argument:ident: $type:ident),*) => {
        $crate::__private::$how::<fn($($type,)* __Body) -> __Result>(baseline)($($argument,)* $body)
    };
}

/// For a `return` that never runs. It gives a type a name before the code of that type is checked.
pub fn never<T>(_: PhantomData<T>) -> T {
    unreachable!("this is only type-checked")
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
/// `isa` must be in use. In an optimised build, no runner of a better set may serve.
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
