//! The instructions for 32 bytes. No vector of bytes is that long.

use core::arch::x86_64::*;

use super::Avx2;
use crate::Scalar;
use crate::arch::instructions::{Registers, table};
use crate::arch::target::sse2::shift_count;

impl Registers for Avx2 {
    type Floats = __m256;
    type Doubles = __m256d;
    type Integers = __m256i;

    #[inline(always)]
    unsafe fn top_bits<T: Scalar>(lanes: __m256i) -> u32 {
        // SAFETY: the caller promises the instruction set.
        let bits = unsafe {
            match T::LANE_BITS {
                16 => _mm_movemask_epi8(_mm_packs_epi16(
                    _mm256_castsi256_si128(lanes),
                    _mm256_extracti128_si256::<1>(lanes),
                )),
                32 => _mm256_movemask_ps(_mm256_castsi256_ps(lanes)),
                _ => _mm256_movemask_pd(_mm256_castsi256_pd(lanes)),
            }
        };
        bits as u32
    }
}

table! {
    Avx2:
    Add(a, b) {
        Short | UShort => _mm256_add_epi16(a, b),
        Int | UInt => _mm256_add_epi32(a, b),
        Long | ULong => _mm256_add_epi64(a, b),
        Float => _mm256_add_ps(a, b),
        Double => _mm256_add_pd(a, b),
    }
    Sub(a, b) {
        Short | UShort => _mm256_sub_epi16(a, b),
        Int | UInt => _mm256_sub_epi32(a, b),
        Long | ULong => _mm256_sub_epi64(a, b),
        Float => _mm256_sub_ps(a, b),
        Double => _mm256_sub_pd(a, b),
    }
    Mul(a, b) {
        Short | UShort => _mm256_mullo_epi16(a, b),
        Int | UInt => _mm256_mullo_epi32(a, b),
        Float => _mm256_mul_ps(a, b),
        Double => _mm256_mul_pd(a, b),
    }
    Div(a, b) {
        Float => _mm256_div_ps(a, b),
        Double => _mm256_div_pd(a, b),
    }
    Sqrt(a) {
        Float => _mm256_sqrt_ps(a),
        Double => _mm256_sqrt_pd(a),
    }
    Fma(a, b, c) {
        Float => _mm256_fmadd_ps(a, b, c),
        Double => _mm256_fmadd_pd(a, b, c),
    }
    And(a, b) {
        Short | UShort => _mm256_and_si256(a, b),
        Int | UInt | Float => _mm256_and_ps(a, b),
        Long | ULong | Double => _mm256_and_pd(a, b),
    }
    Or(a, b) {
        Short | UShort => _mm256_or_si256(a, b),
        Int | UInt => _mm256_or_ps(a, b),
        Long | ULong => _mm256_or_pd(a, b),
    }
    Xor(a, b) {
        Short | UShort => _mm256_xor_si256(a, b),
        Int | UInt | Float => _mm256_xor_ps(a, b),
        Long | ULong | Double => _mm256_xor_pd(a, b),
    }
    Equal(a, b) {
        Short | UShort => _mm256_cmpeq_epi16(a, b),
        Int | UInt => _mm256_cmpeq_epi32(a, b),
        Long | ULong => _mm256_cmpeq_epi64(a, b),
        Float => _mm256_cmp_ps::<_CMP_EQ_OQ>(a, b),
        Double => _mm256_cmp_pd::<_CMP_EQ_OQ>(a, b),
    }
    Less(a, b) {
        Short => _mm256_cmpgt_epi16(b, a),
        UShort => unsigned!(_mm256_cmpgt_epi16(b, a), _mm256_set1_epi16(i16::MIN)),
        Int => _mm256_cmpgt_epi32(b, a),
        UInt => unsigned!(_mm256_cmpgt_epi32(b, a), _mm256_set1_epi32(i32::MIN)),
        Long => _mm256_cmpgt_epi64(b, a),
        ULong => unsigned!(_mm256_cmpgt_epi64(b, a), _mm256_set1_epi64x(i64::MIN)),
        Float => _mm256_cmp_ps::<_CMP_LT_OQ>(a, b),
        Double => _mm256_cmp_pd::<_CMP_LT_OQ>(a, b),
    }
    LessOrEqual(a, b) {
        Float => _mm256_cmp_ps::<_CMP_LE_OQ>(a, b),
        Double => _mm256_cmp_pd::<_CMP_LE_OQ>(a, b),
    }
    Select(a, b, mask) {
        Short | UShort | Half => _mm256_blendv_epi8(a, b, _mm256_srai_epi16::<15>(mask)),
        Int | UInt | Float => _mm256_blendv_ps(a, b, mask),
        Long | ULong | Double => _mm256_blendv_pd(a, b, mask),
    }
    ShiftLeft(a, b) {
        Short | UShort => _mm256_sll_epi16(a, shift_count::<16>(_mm256_castsi256_si128(b))),
        Int | UInt => _mm256_sll_epi32(a, shift_count::<32>(_mm256_castsi256_si128(b))),
        Long | ULong => _mm256_sll_epi64(a, shift_count::<64>(_mm256_castsi256_si128(b))),
    }
    ShiftRight(a, b) {
        Short => _mm256_sra_epi16(a, shift_count::<16>(_mm256_castsi256_si128(b))),
        UShort => _mm256_srl_epi16(a, shift_count::<16>(_mm256_castsi256_si128(b))),
        Int => _mm256_sra_epi32(a, shift_count::<32>(_mm256_castsi256_si128(b))),
        UInt => _mm256_srl_epi32(a, shift_count::<32>(_mm256_castsi256_si128(b))),
        ULong => _mm256_srl_epi64(a, shift_count::<64>(_mm256_castsi256_si128(b))),
    }
    Min(a, b) {
        Short => _mm256_min_epi16(a, b),
        UShort => _mm256_min_epu16(a, b),
        Int => _mm256_min_epi32(a, b),
        UInt => _mm256_min_epu32(a, b),
        Float => _mm256_min_ps(a, b),
        Double => _mm256_min_pd(a, b),
    }
    Max(a, b) {
        Short => _mm256_max_epi16(a, b),
        UShort => _mm256_max_epu16(a, b),
        Int => _mm256_max_epi32(a, b),
        UInt => _mm256_max_epu32(a, b),
        Float => _mm256_max_ps(a, b),
        Double => _mm256_max_pd(a, b),
    }
    Abs(a) {
        Short => _mm256_abs_epi16(a),
        Int => _mm256_abs_epi32(a),
    }
    AbsDiff(a, b) {
        Short => _mm256_sub_epi16(_mm256_max_epi16(a, b), _mm256_min_epi16(a, b)),
        UShort => _mm256_sub_epi16(_mm256_max_epu16(a, b), _mm256_min_epu16(a, b)),
    }
    AddSat(a, b) {
        Short => _mm256_adds_epi16(a, b),
        UShort => _mm256_adds_epu16(a, b),
    }
    SubSat(a, b) {
        Short => _mm256_subs_epi16(a, b),
        UShort => _mm256_subs_epu16(a, b),
    }
    Hadd(a, b) {
        UShort => _mm256_add_epi16(_mm256_and_si256(a, b), _mm256_srli_epi16::<1>(_mm256_xor_si256(a, b))),
    }
    Rhadd(a, b) {
        UShort => _mm256_avg_epu16(a, b),
    }
    MulHi(a, b) {
        Short => _mm256_mulhi_epi16(a, b),
        UShort => _mm256_mulhi_epu16(a, b),
    }
}

/// A signed comparison of unsigned lanes, with their top bits flipped.
macro_rules! unsigned {
    ($compare:ident($a:ident, $b:ident), $top_bits:expr) => {
        $compare(_mm256_xor_si256($a, $top_bits), _mm256_xor_si256($b, $top_bits))
    };
}
use unsigned;
