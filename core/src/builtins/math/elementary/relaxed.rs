//! The `half_` and `native_` forms, which OpenCL lets trade accuracy for speed.

use super::{cos, exp, exp2, exp10, log, log2, log10, powr, sin, tan};
use crate::builtins::math::sqrt;
use crate::overload;

macro_rules! relaxed {
    ($($half:ident, $native:ident ($($argument:ident),*) = $value:expr;)*) => {$(
        relaxed!("within 8192 ulp", $half($($argument),*) = $value);
        relaxed!("with no bound on its error", $native($($argument),*) = $value);
    )*};
    ($promise:literal, $name:ident($($argument:ident),*) = $value:expr) => {
        #[doc = concat!("`", stringify!($value), "`, ", $promise, ".")]
        ///
        /// **Its bits may differ between processors.**
        #[must_use]
        #[overload(types(f32), any_width)]
        pub fn $name($($argument: Gen),*) -> Gen {
            $value
        }
    };
}

relaxed! {
    half_cos, native_cos(x) = cos(x);
    half_divide, native_divide(x, y) = x / y;
    half_exp, native_exp(x) = exp(x);
    half_exp2, native_exp2(x) = exp2(x);
    half_exp10, native_exp10(x) = exp10(x);
    half_log, native_log(x) = log(x);
    half_log2, native_log2(x) = log2(x);
    half_log10, native_log10(x) = log10(x);
    half_powr, native_powr(x, y) = powr(x, y);
    half_recip, native_recip(x) = 1.0 / x;
    half_rsqrt, native_rsqrt(x) = 1.0 / sqrt(x);
    half_sin, native_sin(x) = sin(x);
    half_sqrt, native_sqrt(x) = sqrt(x);
    half_tan, native_tan(x) = tan(x);
}
