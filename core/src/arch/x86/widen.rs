//! Extending integers into wide registers. Given the lanes, LLVM takes a short vector apart.

use core::arch::x86_64::*;

use super::context::has_registers_of;
use crate::arch::in_registers;
use crate::arch::registers::{assemble, part};
use crate::arch::steer::across_call;
use crate::types::lane::Lane;
use crate::{Isa, Primitive};

/// Takes integers to wider ones, where those fill a register that is in use.
#[inline(always)]
pub fn widen<S: Primitive, T: Primitive>(x: S) -> Option<T> {
    if const { size_of::<T>() >= 32 } && has_registers_of(Isa::Avx2) {
        // SAFETY: the processor has AVX2.
        Some(across_call(
            &[x],
            #[inline(always)]
            |&[x]| unsafe { on_avx2(x) },
        ))
    } else {
        None
    }
}

macro_rules! extend {
    ($x:ident, $register:ty: $($from:literal $to:literal $signed:ident $unsigned:ident;)*) => {{
        let bytes = size_of::<$register>() * size_of::<S::Elem>() / size_of::<T::Elem>();
        $(if const { S::LANE_BITS == $from && T::LANE_BITS == $to } {
            if const { S::Elem::LANE_KIND.is_signed() } {
                assemble(|at| $signed(part(&$x, at, bytes)))
            } else {
                assemble(|at| $unsigned(part(&$x, at, bytes)))
            }
        } else)* {
            unreachable!("no other vectors fill the register")
        }
    }};
}

#[inline]
#[target_feature(enable = "avx2")]
fn on_avx2<S: Primitive, T: Primitive>(x: S) -> T {
    if const { size_of::<T>() >= 64 } && has_registers_of(Isa::Avx512) {
        // SAFETY: the processor has AVX-512.
        return in_registers(unsafe { on_avx512(in_registers(x)) });
    }
    extend! {
        x, __m256i:
        8 16 _mm256_cvtepi8_epi16 _mm256_cvtepu8_epi16;
        8 32 _mm256_cvtepi8_epi32 _mm256_cvtepu8_epi32;
        8 64 _mm256_cvtepi8_epi64 _mm256_cvtepu8_epi64;
        16 32 _mm256_cvtepi16_epi32 _mm256_cvtepu16_epi32;
        16 64 _mm256_cvtepi16_epi64 _mm256_cvtepu16_epi64;
        32 64 _mm256_cvtepi32_epi64 _mm256_cvtepu32_epi64;
    }
}

#[inline]
#[target_feature(enable = "avx512f")]
fn on_avx512<S: Primitive, T: Primitive>(x: S) -> T {
    extend! {
        x, __m512i:
        8 32 _mm512_cvtepi8_epi32 _mm512_cvtepu8_epi32;
        8 64 _mm512_cvtepi8_epi64 _mm512_cvtepu8_epi64;
        16 32 _mm512_cvtepi16_epi32 _mm512_cvtepu16_epi32;
        16 64 _mm512_cvtepi16_epi64 _mm512_cvtepu16_epi64;
        32 64 _mm512_cvtepi32_epi64 _mm512_cvtepu32_epi64;
    }
}
