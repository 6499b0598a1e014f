//! What `#[dispatch]` expands to.

use super::Isa;

/// Runs `body`, compiled for the instruction set in use. It must be `#[inline(always)]`.
#[inline(always)]
#[allow(
    clippy::too_many_arguments,
    reason = "LLVM knows more of aliasing in arguments than in captures"
)]
pub fn dispatch<A, B, C, D, E, F, G, H, R>(
    a: A,
    b: B,
    c: C,
    d: D,
    e: E,
    f: F,
    g: G,
    h: H,
    body: impl FnOnce(A, B, C, D, E, F, G, H) -> R,
) -> R {
    super::target::each_runner!(run => {
        // SAFETY: `each_runner` gives the runner of the instruction set in use.
        return unsafe { run(a, b, c, d, e, f, g, h, body) };
    });
    // SAFETY: no other runner took the call, so the least that the build allows is in use.
    unsafe { baseline(a, b, c, d, e, f, g, h, body) }
}

/// [`dispatch`] for a body that captures all it needs.
#[inline(always)]
pub fn dispatch_closure<R>(body: impl FnOnce() -> R) -> R {
    dispatch(
        (),
        (),
        (),
        (),
        (),
        (),
        (),
        (),
        #[inline(always)]
        |(), (), (), (), (), (), (), ()| body(),
    )
}

/// Defines the function that holds one instruction set's copy of a body. Telling LLVM which set is
/// in use folds every test of it in the body, and in whatever the body inlines.
macro_rules! runner {
    ($(#[$attribute:meta])* fn $name:ident for |$isa:ident| $serves:expr) => {
        /// # Safety
        ///
        /// It must serve the instruction set in use.
        #[inline]
        #[allow(clippy::too_many_arguments, reason = "see `dispatch`")]
        $(#[$attribute])*
        pub unsafe fn $name<A, B, C, D, E, F, G, H, R>(
            a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H,
            body: impl FnOnce(A, B, C, D, E, F, G, H) -> R,
        ) -> R {
            let $isa = Isa::current();
            // SAFETY: the caller has seen this answer, and it never changes.
            unsafe { core::hint::assert_unchecked($serves) };
            body(a, b, c, d, e, f, g, h)
        }
    };
}
#[allow(unused_imports, reason = "a target may have no backend")]
pub(crate) use runner;

runner!(fn baseline for |isa| isa == super::target::FLOOR);
