//! The six operations in any mode.

use core::arch::x86_64::*;

use super::stream;
use crate::arch::registers::{assemble, piece};
use crate::arch::target::modes::in_mode;
use crate::types::mode::{Mode, Operation, Rounding};
use crate::{Primitive, Scalar};

macro_rules! operations {
    ($($name:ident: $register:ty, $add:ident $sub:ident $mul:ident $div:ident $sqrt:ident $fma:ident;)*) => {$(
        #[inline]
        #[target_feature(enable = "avx512f")]
        fn $name<R: Rounding>(operation: Operation, [a, b, c]: [$register; 3]) -> $register {
            match operation {
                Operation::Add => in_mode!(R::MODE, $add(a, b) | _MM_FROUND_NO_EXC),
                Operation::Sub => in_mode!(R::MODE, $sub(a, b) | _MM_FROUND_NO_EXC),
                Operation::Mul => in_mode!(R::MODE, $mul(a, b) | _MM_FROUND_NO_EXC),
                Operation::Div => in_mode!(R::MODE, $div(a, b) | _MM_FROUND_NO_EXC),
                Operation::Sqrt => in_mode!(R::MODE, $sqrt(a) | _MM_FROUND_NO_EXC),
                Operation::Fma => in_mode!(R::MODE, $fma(a, b, c) | _MM_FROUND_NO_EXC),
            }
        }
    )*};
}

operations! {
    floats: __m512, _mm512_add_round_ps _mm512_sub_round_ps _mm512_mul_round_ps _mm512_div_round_ps
        _mm512_sqrt_round_ps _mm512_fmadd_round_ps;
    doubles: __m512d, _mm512_add_round_pd _mm512_sub_round_pd _mm512_mul_round_pd _mm512_div_round_pd
        _mm512_sqrt_round_pd _mm512_fmadd_round_pd;
}

/// Rounds twice, which is as good as once for all but `fma` to nearest.
#[inline]
#[target_feature(enable = "avx512f")]
fn halves<R: Rounding>(operation: Operation, [a, b, c]: [__m256i; 3]) -> __m256i {
    let result =
        floats::<R>(operation, [_mm512_cvtph_ps(a), _mm512_cvtph_ps(b), _mm512_cvtph_ps(c)]);
    in_mode!(R::MODE, _mm512_cvtps_ph(result) | _MM_FROUND_NO_EXC)
}

#[inline]
#[target_feature(enable = "avx512f")]
pub fn rounded<R: Rounding, V: Primitive>(operation: Operation, a: V, b: V, c: V) -> V {
    macro_rules! by_pieces {
        ($compute:ident) => {
            assemble(|at| $compute::<R>(operation, [piece(&a, at), piece(&b, at), piece(&c, at)]))
        };
    }
    if const { V::LANE_BITS == 16 } {
        by_pieces!(halves)
    } else if const { V::LANE_BITS == 32 } {
        by_pieces!(floats)
    } else {
        by_pieces!(doubles)
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
pub fn slices<R: Rounding, T: Scalar>(operation: Operation, inputs: &[&[T]], out: &mut [T]) {
    // Each operation has a loop of its own.
    macro_rules! each {
        ($($operation:ident)*) => {
            match operation {
                $(Operation::$operation => stream(inputs, out, |[a, b, c]| {
                    register::<R, T>(Operation::$operation, [a, b, c])
                }),)*
            }
        };
    }
    each!(Add Sub Mul Div Sqrt Fma);
}

/// One register of any type of float.
#[inline]
#[target_feature(enable = "avx512f")]
fn register<R: Rounding, T: Scalar>(operation: Operation, [a, b, c]: [__m512i; 3]) -> __m512i {
    macro_rules! on {
        ($compute:ident, $part:expr) => {
            $compute::<R>(operation, [$part(a), $part(b), $part(c)])
        };
    }
    if const { T::LANE_BITS == 16 } {
        let low = _mm512_castsi256_si512(on!(halves, _mm512_castsi512_si256));
        _mm512_inserti64x4::<1>(low, on!(halves, _mm512_extracti64x4_epi64::<1>))
    } else if const { T::LANE_BITS == 32 } {
        _mm512_castps_si512(on!(floats, _mm512_castsi512_ps))
    } else {
        _mm512_castpd_si512(on!(doubles, _mm512_castsi512_pd))
    }
}
