//! The other side of each row. A peer is written once, and compiled for AVX2 and for AVX-512.
//!
//! Slices start on a cache line. They are whole registers, unless the peer deals with a rest.

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gentype::Isa;

/// Compiles each function over the names of `avx2` and of `avx512`, and adds one that chooses.
macro_rules! for_each_width {
    ($(
        $(#[$attribute:meta])*
        pub fn $name:ident $(<const $constant:ident: usize>)? ($($argument:ident: $type:ty),* $(,)?)
        $(-> $result:ty)? $body:block
    )*) => {
        for_each_width!(@modules $(
            pub fn $name $(<const $constant: usize>)? ($($argument: $type),*) $(-> $result)? $body
        )*);
        $(
            $(#[$attribute])*
            pub fn $name $(<const $constant: usize>)? ($($argument: $type),*) $(-> $result)? {
                // SAFETY: the program has checked for AVX2 as it started, and this checks for AVX-512.
                unsafe {
                    if crate::peers::is_wide() {
                        wide::$name $(::<$constant>)? ($($argument),*)
                    } else {
                        narrow::$name $(::<$constant>)? ($($argument),*)
                    }
                }
            }
        )*
    };
    (@modules $($function:item)*) => {
        #[allow(unused_imports, reason = "not every file needs both")]
        mod narrow {
            use {super::*, crate::peers::avx2::*};
            with_avx2!($($function)*);
        }
        #[allow(unused_imports, reason = "not every file needs both")]
        mod wide {
            use {super::*, crate::peers::avx512::*};
            with_avx512!($($function)*);
        }
    };
}

/// The features of `Isa::Avx2`.
macro_rules! with_avx2 {
    ($($function:item)*) => {$(
        #[inline]
        #[target_feature(enable = "avx2,fma,f16c,bmi1,bmi2,lzcnt,popcnt")]
        $function
    )*};
}

/// The features of `Isa::Avx512`.
macro_rules! with_avx512 {
    ($($function:item)*) => {with_avx2!($(
        #[target_feature(enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
        $function
    )*);};
}

mod avx2;
mod avx512;
pub mod bytes;
pub mod floats;
pub mod halves;
pub mod libraries;
pub mod plain;
pub mod tasks;

/// Highest first, as are those of the bytes' polynomial. Repeated, it draws 0 to 1 to a fixed point.
pub const CUBIC: [f32; 4] = [0.125, -0.25, 0.5, 0.25];
pub const BYTE_POLYNOMIAL: [u8; 8] = [3, 7, 2, 9, 5, 11, 6, 13];
/// Of red, green and blue, in 256ths.
pub const GREY_WEIGHTS: [u16; 3] = [77, 150, 29];
pub const MANDELBROT_STEPS: usize = 64;
pub const EPSILON: f32 = 1e-5;

pub fn is_wide() -> bool {
    matches!(Isa::current(), Isa::Avx512 | Isa::Avx512Fp16)
}

/// The whole registers, and the rest.
#[inline(always)]
fn split<R: Pod, T: Pod>(xs: &[T]) -> (&[R], &[T]) {
    let (whole, rest) = xs.split_at(xs.len() - xs.len() % (size_of::<R>() / size_of::<T>()));
    (cast_slice(whole), rest)
}

#[inline(always)]
fn split_mut<R: Pod, T: Pod>(xs: &mut [T]) -> (&mut [R], &mut [T]) {
    let (whole, rest) = xs.split_at_mut(xs.len() - xs.len() % (size_of::<R>() / size_of::<T>()));
    (cast_slice_mut(whole), rest)
}

#[inline(always)]
fn map<R: Pod, T: Pod>(xs: &[T], out: &mut [T], function: impl Fn(R) -> R) {
    for (out, &x) in cast_slice_mut(out).iter_mut().zip(cast_slice(xs)) {
        *out = function(x);
    }
}

/// Keeps eight totals, to hide the latency of a step.
#[inline(always)]
fn fold<R: Copy>(xs: &[R], start: R, step: impl Fn(R, R) -> R, merge: impl Fn(R, R) -> R) -> R {
    let (blocks, rest) = xs.as_chunks::<8>();
    let mut totals = [start; 8];
    for block in blocks {
        for (total, &x) in totals.iter_mut().zip(block) {
            *total = step(*total, x);
        }
    }
    let [a, b, c, d, e, f, g, h] = totals;
    let mut total = merge(merge(merge(a, b), merge(c, d)), merge(merge(e, f), merge(g, h)));
    for &x in rest {
        total = step(total, x);
    }
    total
}
