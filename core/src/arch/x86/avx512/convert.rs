//! Conversions in any mode.

use core::arch::x86_64::*;

use crate::Primitive;
use crate::arch::registers::{assemble, piece};
use crate::arch::target::modes::in_mode;
use crate::types::lane::{Kind, Lane};
use crate::types::mode::{Mode, Rounding};

#[inline]
#[target_feature(enable = "avx512f")]
pub fn whole<R: Rounding, V: Primitive>(x: V) -> V {
    if const { V::LANE_BITS == 32 } {
        assemble(|at| in_mode!(R::MODE, _mm512_roundscale_ps(piece(&x, at)) | _MM_FROUND_NO_EXC))
    } else {
        assemble(|at| in_mode!(R::MODE, _mm512_roundscale_pd(piece(&x, at)) | _MM_FROUND_NO_EXC))
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
pub fn half_to_float<H: Primitive, F: Primitive>(halves: H) -> F {
    assemble(|at| _mm512_cvtph_ps(piece(&halves, at)))
}

#[inline]
#[target_feature(enable = "avx512f")]
pub fn float_to_half<R: Rounding, F: Primitive, H: Primitive>(floats: F) -> H {
    assemble(|at| in_mode!(R::MODE, _mm512_cvtps_ph(piece(&floats, at)) | _MM_FROUND_NO_EXC))
}

/// Takes the conversions to floats and doubles that can be inexact.
#[inline]
#[target_feature(enable = "avx512f,avx512dq")]
pub fn to_float<S: Primitive, T: Primitive, R: Rounding>(x: S, _: R) -> T {
    macro_rules! table {
        ($($from:ident to $bits:literal: $intrinsic:ident;)*) => {
            $(if const { S::Elem::LANE_KIND.is(Kind::$from) && T::LANE_BITS == $bits } {
                assemble(|at| in_mode!(R::MODE, $intrinsic(piece(&x, at)) | _MM_FROUND_NO_EXC))
            } else)* {
                unreachable!("every other conversion is exact")
            }
        };
    }
    table! {
        Int to 32: _mm512_cvt_roundepi32_ps;
        UInt to 32: _mm512_cvt_roundepu32_ps;
        Long to 32: _mm512_cvt_roundepi64_ps;
        ULong to 32: _mm512_cvt_roundepu64_ps;
        Double to 32: _mm512_cvt_roundpd_ps;
        Long to 64: _mm512_cvt_roundepi64_pd;
        ULong to 64: _mm512_cvt_roundepu64_pd;
    }
}
