//! Loops of `wide`'s math functions.

use std::slice::{from_raw_parts, from_raw_parts_mut};

use wide::{f32x8, f64x4};

macro_rules! loops {
    ($($float:ident, $double:ident: |$x:ident, $y:pat_param| $value:expr;)*) => {$(
        loops!($float: f32x8, |$x, $y| $value);
        loops!($double: f64x4, |$x, $y| $value);
    )*};
    ($name:ident: $V:ty, |$x:ident, $y:pat_param| $value:expr) => {
        /// # Safety
        ///
        /// The pointers must be those of three separate slices of this length.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name(x: *const $V, y: *const $V, out: *mut $V, length: usize) {
            // SAFETY: the caller promises it.
            let (x, y, out) = unsafe {
                (from_raw_parts(x, length), from_raw_parts(y, length), from_raw_parts_mut(out, length))
            };
            for ((out, &$x), &$y) in out.iter_mut().zip(x).zip(y) {
                *out = $value;
            }
        }
    };
}

loops! {
    wide_sin_float, wide_sin_double: |x, _| x.sin();
    wide_cos_float, wide_cos_double: |x, _| x.cos();
    wide_exp_float, wide_exp_double: |x, _| x.exp();
    wide_log_float, wide_log_double: |x, _| x.ln();
    wide_tanh_float, wide_tanh_double: |x, _| x.tanh();
    wide_pow_float, wide_pow_double: |x, y| x.powf_simd(y);
}
