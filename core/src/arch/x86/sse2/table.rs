//! The instructions for 16 bytes. Where one takes several steps, LLVM finds a later set's in them.

use core::arch::x86_64::*;

use super::Sse2;
use crate::Scalar;
use crate::arch::instructions::{Registers, table};

impl Registers for Sse2 {
    type Floats = __m128;
    type Doubles = __m128d;
    type Integers = __m128i;

    #[inline(always)]
    unsafe fn top_bits<T: Scalar>(lanes: __m128i) -> u32 {
        // SAFETY: the caller promises the instruction set.
        let bits = unsafe {
            match T::LANE_BITS {
                8 => _mm_movemask_epi8(lanes),
                16 => _mm_movemask_epi8(_mm_packs_epi16(lanes, _mm_setzero_si128())),
                32 => _mm_movemask_ps(_mm_castsi128_ps(lanes)),
                _ => _mm_movemask_pd(_mm_castsi128_pd(lanes)),
            }
        };
        bits as u32
    }
}

table! {
    Sse2:
    Add(a, b) {
        Char | UChar => _mm_add_epi8(a, b),
        Short | UShort => _mm_add_epi16(a, b),
        Int | UInt => _mm_add_epi32(a, b),
        Long | ULong => _mm_add_epi64(a, b),
        Float => _mm_add_ps(a, b),
        Double => _mm_add_pd(a, b),
    }
    Sub(a, b) {
        Char | UChar => _mm_sub_epi8(a, b),
        Short | UShort => _mm_sub_epi16(a, b),
        Int | UInt => _mm_sub_epi32(a, b),
        Long | ULong => _mm_sub_epi64(a, b),
        Float => _mm_sub_ps(a, b),
        Double => _mm_sub_pd(a, b),
    }
    Mul(a, b) {
        Char | UChar => multiply_bytes(a, b),
        Short | UShort => _mm_mullo_epi16(a, b),
        Float => _mm_mul_ps(a, b),
        Double => _mm_mul_pd(a, b),
    }
    Div(a, b) {
        Float => _mm_div_ps(a, b),
        Double => _mm_div_pd(a, b),
    }
    Sqrt(a) {
        Float => _mm_sqrt_ps(a),
        Double => _mm_sqrt_pd(a),
    }
    Fma() {}
    And(a, b) {
        Char | UChar | Short | UShort => _mm_and_si128(a, b),
        Int | UInt | Float => _mm_and_ps(a, b),
        Long | ULong | Double => _mm_and_pd(a, b),
    }
    Or(a, b) {
        Char | UChar | Short | UShort => _mm_or_si128(a, b),
        Int | UInt => _mm_or_ps(a, b),
        Long | ULong => _mm_or_pd(a, b),
    }
    Xor(a, b) {
        Char | UChar | Short | UShort => _mm_xor_si128(a, b),
        Int | UInt | Float => _mm_xor_ps(a, b),
        Long | ULong | Double => _mm_xor_pd(a, b),
    }
    Equal(a, b) {
        Char | UChar => _mm_cmpeq_epi8(a, b),
        Short | UShort => _mm_cmpeq_epi16(a, b),
        Int | UInt => _mm_cmpeq_epi32(a, b),
        Float => _mm_cmpeq_ps(a, b),
        Double => _mm_cmpeq_pd(a, b),
    }
    Less(a, b) {
        Char => _mm_cmplt_epi8(a, b),
        UChar => _mm_cmplt_epi8(flip_bytes(a), flip_bytes(b)),
        Short => _mm_cmplt_epi16(a, b),
        UShort => _mm_cmplt_epi16(flip_shorts(a), flip_shorts(b)),
        Int => _mm_cmplt_epi32(a, b),
        UInt => _mm_cmplt_epi32(flip_ints(a), flip_ints(b)),
        Float => _mm_cmplt_ps(a, b),
        Double => _mm_cmplt_pd(a, b),
    }
    LessOrEqual(a, b) {
        Float => _mm_cmple_ps(a, b),
        Double => _mm_cmple_pd(a, b),
    }
    Select(a, b, mask) {
        Char | UChar => pick(_mm_cmplt_epi8(mask, _mm_setzero_si128()), b, a),
        Short | UShort | Half => pick(_mm_cmplt_epi16(mask, _mm_setzero_si128()), b, a),
        Int | UInt | Float => pick(_mm_cmplt_epi32(mask, _mm_setzero_si128()), b, a),
        Long | ULong | Double => pick(_mm_shuffle_epi32::<0xF5>(_mm_srai_epi32::<31>(mask)), b, a),
    }
    ShiftLeft(a, b) {
        Short | UShort => _mm_sll_epi16(a, shift_count::<16>(b)),
        Int | UInt => _mm_sll_epi32(a, shift_count::<32>(b)),
        Long | ULong => _mm_sll_epi64(a, shift_count::<64>(b)),
    }
    ShiftRight(a, b) {
        Short => _mm_sra_epi16(a, shift_count::<16>(b)),
        UShort => _mm_srl_epi16(a, shift_count::<16>(b)),
        Int => _mm_sra_epi32(a, shift_count::<32>(b)),
        UInt => _mm_srl_epi32(a, shift_count::<32>(b)),
        ULong => _mm_srl_epi64(a, shift_count::<64>(b)),
    }
    Min(a, b) {
        Char => pick(_mm_cmplt_epi8(a, b), a, b),
        UChar => _mm_min_epu8(a, b),
        Short => _mm_min_epi16(a, b),
        UShort => _mm_sub_epi16(a, _mm_subs_epu16(a, b)),
        Int => pick(_mm_cmplt_epi32(a, b), a, b),
        UInt => pick(_mm_cmplt_epi32(flip_ints(a), flip_ints(b)), a, b),
        Float => _mm_min_ps(a, b),
        Double => _mm_min_pd(a, b),
    }
    Max(a, b) {
        Char => pick(_mm_cmpgt_epi8(a, b), a, b),
        UChar => _mm_max_epu8(a, b),
        Short => _mm_max_epi16(a, b),
        UShort => _mm_add_epi16(b, _mm_subs_epu16(a, b)),
        Int => pick(_mm_cmpgt_epi32(a, b), a, b),
        UInt => pick(_mm_cmpgt_epi32(flip_ints(a), flip_ints(b)), a, b),
        Float => _mm_max_ps(a, b),
        Double => _mm_max_pd(a, b),
    }
    Abs(a) {
        Char => _mm_min_epu8(a, _mm_sub_epi8(_mm_setzero_si128(), a)),
        Short => _mm_max_epi16(a, _mm_sub_epi16(_mm_setzero_si128(), a)),
        Int => _mm_sub_epi32(_mm_xor_si128(a, _mm_srai_epi32::<31>(a)), _mm_srai_epi32::<31>(a)),
    }
    AbsDiff(a, b) {
        UChar => _mm_sub_epi8(_mm_max_epu8(a, b), _mm_min_epu8(a, b)),
        Short => _mm_sub_epi16(_mm_max_epi16(a, b), _mm_min_epi16(a, b)),
        UShort => _mm_or_si128(_mm_subs_epu16(a, b), _mm_subs_epu16(b, a)),
    }
    AddSat(a, b) {
        Char => _mm_adds_epi8(a, b),
        UChar => _mm_adds_epu8(a, b),
        Short => _mm_adds_epi16(a, b),
        UShort => _mm_adds_epu16(a, b),
    }
    SubSat(a, b) {
        Char => _mm_subs_epi8(a, b),
        UChar => _mm_subs_epu8(a, b),
        Short => _mm_subs_epi16(a, b),
        UShort => _mm_subs_epu16(a, b),
    }
    Hadd(a, b) {
        UChar => not(_mm_avg_epu8(not(a), not(b))),
        UShort => not(_mm_avg_epu16(not(a), not(b))),
    }
    Rhadd(a, b) {
        UChar => _mm_avg_epu8(a, b),
        UShort => _mm_avg_epu16(a, b),
    }
    MulHi(a, b) {
        Short => _mm_mulhi_epi16(a, b),
        UShort => _mm_mulhi_epu16(a, b),
    }
}

macro_rules! steps {
    ($($(#[$doc:meta])* $name:ident $(<$constant:ident>)? ($($operand:ident),*) = $result:expr;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[target_feature(enable = "sse2")]
        pub fn $name $(<const $constant: i32>)? ($($operand: __m128i),*) -> __m128i {
            $result
        }
    )*};
}

steps! {
    not(bits) = _mm_xor_si128(bits, _mm_set1_epi32(-1));
    pick(mask, set, clear) = _mm_or_si128(_mm_and_si128(mask, set), _mm_andnot_si128(mask, clear));
    /// Makes unsigned lanes order as signed ones do.
    flip_bytes(lanes) = _mm_xor_si128(lanes, _mm_set1_epi8(i8::MIN));
    flip_shorts(lanes) = _mm_xor_si128(lanes, _mm_set1_epi16(i16::MIN));
    flip_ints(lanes) = _mm_xor_si128(lanes, _mm_set1_epi32(i32::MIN));
    /// The first lane modulo `BITS`, in the form that shifts take.
    shift_count<BITS>(lanes) = _mm_cvtsi32_si128(_mm_cvtsi128_si32(lanes) & (BITS - 1));
    /// x86 multiplies no bytes. Even and odd ones go through 16-bit lanes in place, which spares
    /// the shuffles that LLVM would widen them with.
    multiply_bytes(a, b) = {
        let low_bytes = _mm_set1_epi16(0xFF);
        let even = _mm_and_si128(low_bytes, _mm_mullo_epi16(a, b));
        _mm_or_si128(even, _mm_mullo_epi16(_mm_srli_epi16::<8>(b), _mm_andnot_si128(low_bytes, a)))
    };
}
