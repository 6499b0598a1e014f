//! AVX-512 and AVX2 as [`Runner`](crate::arch::runners::Runner)s. rustc optimises each module's
//! instances on one thread, so with a module each they build in parallel.
//!
//! The racy accesses are assembly, and so outside the compiler's reasoning. To Rust each is a series
//! of relaxed atomics, on the assumption that `racy_copy` states.

/// The methods that differ only in the set and its features.
macro_rules! running_on {
    ($isa:ident, $features:literal) => {
        #[inline(always)]
        fn get() -> Option<Self> {
            (is_in_use(Isa::$isa) && crate::arch::target::is_served_by(Isa::$isa)).then_some(Self(()))
        }

        running_on!(@method run, inline, $isa, $features);
        running_on!(@method run_apart, inline(never), $isa, $features);
    };
    (@method $name:ident, $inline:meta, $isa:ident, $features:literal) => {
        #[inline(always)]
        fn $name<R>(self, code: impl FnOnce() -> R) -> R {
            #[$inline]
            #[target_feature(enable = $features)]
            unsafe fn $name<R>(code: impl FnOnce() -> R) -> R {
                // SAFETY: `get` has seen that this set serves.
                unsafe { enter_runner(Isa::$isa) };
                code()
            }
            // SAFETY: `self` proves the features.
            unsafe { $name(code) }
        }
    };
}

mod avx2;
mod avx512;

pub use self::avx2::Wide;
pub use self::avx512::Widest;
