//! The instructions for 64 bytes, which only lanes of 32 and 64 bits fill.
//!
//! A comparison spreads its mask register over the lanes, and `Select` takes it out again. LLVM
//! cancels the two, through any `And`, `Or` and `Xor` between them.

use core::arch::x86_64::*;

use super::Avx512;
use crate::Scalar;
use crate::arch::instructions::{Registers, table};
use crate::arch::target::sse2::shift_count;

impl Registers for Avx512 {
    type Floats = __m512;
    type Doubles = __m512d;
    type Integers = __m512i;

    #[inline(always)]
    unsafe fn top_bits<T: Scalar>(lanes: __m512i) -> u32 {
        // SAFETY: the caller promises the instruction set.
        unsafe {
            match T::LANE_BITS {
                32 => _mm512_movepi32_mask(lanes).into(),
                _ => _mm512_movepi64_mask(lanes).into(),
            }
        }
    }
}

table! {
    Avx512:
    Add(a, b) {
        Int | UInt => _mm512_add_epi32(a, b),
        Long | ULong => _mm512_add_epi64(a, b),
        Float => _mm512_add_ps(a, b),
        Double => _mm512_add_pd(a, b),
    }
    Sub(a, b) {
        Int | UInt => _mm512_sub_epi32(a, b),
        Long | ULong => _mm512_sub_epi64(a, b),
        Float => _mm512_sub_ps(a, b),
        Double => _mm512_sub_pd(a, b),
    }
    Mul(a, b) {
        Int | UInt => _mm512_mullo_epi32(a, b),
        Float => _mm512_mul_ps(a, b),
        Double => _mm512_mul_pd(a, b),
    }
    Div(a, b) {
        Float => _mm512_div_ps(a, b),
        Double => _mm512_div_pd(a, b),
    }
    Sqrt(a) {
        Float => _mm512_sqrt_ps(a),
        Double => _mm512_sqrt_pd(a),
    }
    Fma(a, b, c) {
        Float => _mm512_fmadd_ps(a, b, c),
        Double => _mm512_fmadd_pd(a, b, c),
    }
    And(a, b) {
        Int | UInt | Float => _mm512_and_epi32(a, b),
        Long | ULong | Double => _mm512_and_epi64(a, b),
    }
    Or(a, b) {
        Int | UInt => _mm512_or_epi32(a, b),
        Long | ULong => _mm512_or_epi64(a, b),
    }
    Xor(a, b) {
        Int | UInt | Float => _mm512_xor_epi32(a, b),
        Long | ULong | Double => _mm512_xor_epi64(a, b),
    }
    Equal(a, b) {
        Int | UInt => _mm512_movm_epi32(_mm512_cmpeq_epi32_mask(a, b)),
        Long | ULong => _mm512_movm_epi64(_mm512_cmpeq_epi64_mask(a, b)),
        Float => _mm512_movm_epi32(_mm512_cmp_ps_mask::<_CMP_EQ_OQ>(a, b)),
        Double => _mm512_movm_epi64(_mm512_cmp_pd_mask::<_CMP_EQ_OQ>(a, b)),
    }
    Less(a, b) {
        Int => _mm512_movm_epi32(_mm512_cmplt_epi32_mask(a, b)),
        UInt => _mm512_movm_epi32(_mm512_cmplt_epu32_mask(a, b)),
        Long => _mm512_movm_epi64(_mm512_cmplt_epi64_mask(a, b)),
        ULong => _mm512_movm_epi64(_mm512_cmplt_epu64_mask(a, b)),
        Float => _mm512_movm_epi32(_mm512_cmp_ps_mask::<_CMP_LT_OQ>(a, b)),
        Double => _mm512_movm_epi64(_mm512_cmp_pd_mask::<_CMP_LT_OQ>(a, b)),
    }
    LessOrEqual(a, b) {
        Float => _mm512_movm_epi32(_mm512_cmp_ps_mask::<_CMP_LE_OQ>(a, b)),
        Double => _mm512_movm_epi64(_mm512_cmp_pd_mask::<_CMP_LE_OQ>(a, b)),
    }
    Select(a, b, mask) {
        Int | UInt => _mm512_mask_blend_epi32(_mm512_movepi32_mask(mask), a, b),
        Long | ULong => _mm512_mask_blend_epi64(_mm512_movepi64_mask(mask), a, b),
        Float => _mm512_mask_blend_ps(_mm512_movepi32_mask(mask), a, b),
        Double => _mm512_mask_blend_pd(_mm512_movepi64_mask(mask), a, b),
    }
    ShiftLeft(a, b) {
        Int | UInt => _mm512_sll_epi32(a, shift_count::<32>(_mm512_castsi512_si128(b))),
        Long | ULong => _mm512_sll_epi64(a, shift_count::<64>(_mm512_castsi512_si128(b))),
    }
    ShiftRight(a, b) {
        Int => _mm512_sra_epi32(a, shift_count::<32>(_mm512_castsi512_si128(b))),
        UInt => _mm512_srl_epi32(a, shift_count::<32>(_mm512_castsi512_si128(b))),
        ULong => _mm512_srl_epi64(a, shift_count::<64>(_mm512_castsi512_si128(b))),
    }
    Min(a, b) {
        Int => _mm512_min_epi32(a, b),
        UInt => _mm512_min_epu32(a, b),
        Float => _mm512_min_ps(a, b),
        Double => _mm512_min_pd(a, b),
    }
    Max(a, b) {
        Int => _mm512_max_epi32(a, b),
        UInt => _mm512_max_epu32(a, b),
        Float => _mm512_max_ps(a, b),
        Double => _mm512_max_pd(a, b),
    }
    Abs(a) {
        Int => _mm512_abs_epi32(a),
    }
    AbsDiff() {}
    AddSat() {}
    SubSat() {}
    Hadd() {}
    Rhadd() {}
    MulHi() {}
}
