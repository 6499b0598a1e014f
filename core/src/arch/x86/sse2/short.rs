//! Integer vectors that are shorter than a register.
//!
//! LLVM holds one as a single integer, and would take it apart and put it together again around
//! each instruction. Where SSE2 lacks an instruction, LLVM finds a later set's in what is written.

use core::arch::x86_64::*;

use crate::Primitive;
use crate::arch::IntegerOperation::{self, *};
use crate::arch::registers::{assemble, piece};
use crate::types::lane::Kind::{self, Char, Int, Short, UChar, UInt, UShort};
use crate::types::lane::Lane;

#[inline(always)]
pub fn integers<V: Primitive>(operation: IntegerOperation, a: V, b: V) -> Option<V> {
    let result = instruction(operation, V::Elem::LANE_KIND, piece(&a, 0), piece(&b, 0))?;
    Some(assemble(|_| result))
}

#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
fn instruction(operation: IntegerOperation, kind: Kind, a: __m128i, b: __m128i) -> Option<__m128i> {
    // SAFETY: this module is compiled only for targets with SSE2.
    unsafe {
        let zero = _mm_setzero_si128();
        let pick = |mask, set, clear| {
            _mm_or_si128(_mm_and_si128(mask, set), _mm_andnot_si128(mask, clear))
        };
        let not = |bits| _mm_xor_si128(bits, _mm_set1_epi32(-1));
        let flip = |words| _mm_xor_si128(words, _mm_set1_epi32(i32::MIN));
        Some(match (operation, kind) {
            (Abs, Char) => _mm_min_epu8(a, _mm_sub_epi8(zero, a)),
            (Abs, Short) => _mm_max_epi16(a, _mm_sub_epi16(zero, a)),
            (Abs, Int) => {
                let sign = _mm_srai_epi32::<31>(a);
                _mm_sub_epi32(_mm_xor_si128(a, sign), sign)
            }
            (AbsDiff, UChar) => _mm_sub_epi8(_mm_max_epu8(a, b), _mm_min_epu8(a, b)),
            (AbsDiff, Short) => _mm_sub_epi16(_mm_max_epi16(a, b), _mm_min_epi16(a, b)),
            (AbsDiff, UShort) => _mm_or_si128(_mm_subs_epu16(a, b), _mm_subs_epu16(b, a)),
            (AddSat, Char) => _mm_adds_epi8(a, b),
            (AddSat, UChar) => _mm_adds_epu8(a, b),
            (AddSat, Short) => _mm_adds_epi16(a, b),
            (AddSat, UShort) => _mm_adds_epu16(a, b),
            (SubSat, Char) => _mm_subs_epi8(a, b),
            (SubSat, UChar) => _mm_subs_epu8(a, b),
            (SubSat, Short) => _mm_subs_epi16(a, b),
            (SubSat, UShort) => _mm_subs_epu16(a, b),
            (Hadd, UChar) => not(_mm_avg_epu8(not(a), not(b))),
            (Hadd, UShort) => not(_mm_avg_epu16(not(a), not(b))),
            (Rhadd, UChar) => _mm_avg_epu8(a, b),
            (Rhadd, UShort) => _mm_avg_epu16(a, b),
            (MulHi, Short) => _mm_mulhi_epi16(a, b),
            (MulHi, UShort) => _mm_mulhi_epu16(a, b),
            (Min, Char) => pick(_mm_cmplt_epi8(a, b), a, b),
            (Min, UChar) => _mm_min_epu8(a, b),
            (Min, Short) => _mm_min_epi16(a, b),
            (Min, UShort) => _mm_sub_epi16(a, _mm_subs_epu16(a, b)),
            (Min, Int) => pick(_mm_cmplt_epi32(a, b), a, b),
            (Min, UInt) => pick(_mm_cmplt_epi32(flip(a), flip(b)), a, b),
            (Max, Char) => pick(_mm_cmpgt_epi8(a, b), a, b),
            (Max, UChar) => _mm_max_epu8(a, b),
            (Max, Short) => _mm_max_epi16(a, b),
            (Max, UShort) => _mm_add_epi16(b, _mm_subs_epu16(a, b)),
            (Max, Int) => pick(_mm_cmpgt_epi32(a, b), a, b),
            (Max, UInt) => pick(_mm_cmpgt_epi32(flip(a), flip(b)), a, b),
            _ => return None,
        })
    }
}
