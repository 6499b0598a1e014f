//! Integer built-ins inside `#[dispatch]`, against the instruction that each one has.

use std::arch::x86_64::*;

use bytemuck::{cast_slice, cast_slice_mut};
use gentype::prelude::*;

use crate::data::{fill, inputs};
use crate::foundation::row;
use crate::report::{Agreement, Limit, Peer, Report};

/// All values of a type's lanes.
fn whole_range<V: Primitive>() -> std::ops::Range<f64> {
    convert(V::Elem::MIN)..convert(V::Elem::MAX)
}

/// A row for each `type: register = instruction`. A register of `i64` is the low half of a real one.
macro_rules! rows {
    ($report:ident, $name:literal, $builtin:ident $operands:tt: $($vector:ident: $register:ident = $peer:ident),+) => {
        $(rows!(@one $report, $name, $builtin $operands, $vector, $register, $peer);)+
    };
    (@one $report:ident, $name:literal, $builtin:ident($a:ident $(, $b:ident)?), $vector:ident, i64, $peer:ident) => {
        rows!(@row $report, $name, $builtin($a $(, $b)?), $vector, i64,
            _mm_cvtsi128_si64($peer(_mm_cvtsi64_si128($a) $(, _mm_cvtsi64_si128($b))?)))
    };
    (@one $report:ident, $name:literal, $builtin:ident $operands:tt, $vector:ident, $register:ident, $peer:ident) => {
        rows!(@row $report, $name, $builtin $operands, $vector, $register, $peer $operands)
    };
    (@row $report:ident, $name:literal, $builtin:ident($a:ident), $($rest:tt)*) => {
        rows!(@named $report, $name, |$a, b| $builtin($a), $($rest)*)
    };
    (@row $report:ident, $name:literal, $builtin:ident($a:ident, $b:ident), $($rest:tt)*) => {
        rows!(@named $report, $name, |$a, $b| $builtin($a, $b), $($rest)*)
    };
    (@named $report:ident, $name:literal, |$a:ident, $b:ident| $ours:expr, $vector:ident, $register:ident, $theirs:expr) => {
        row!($report, $name, $vector, $register, whole_range::<$vector>(),
            |$a, $b, c| $vector::from_unsigned($ours.as_unsigned()), $theirs)
    };
}

#[rustfmt::skip]
pub fn run(report: &mut Report) {
    report.section("Integer built-ins");
    rows!(report, "add_sat", add_sat(a, b):
        Char16: __m128i = _mm_adds_epi8, UChar16: __m128i = _mm_adds_epu8, UChar8: i64 = _mm_adds_epu8,
        Short16: __m256i = _mm256_adds_epi16, UShort16: __m256i = _mm256_adds_epu16);
    rows!(report, "sub_sat", sub_sat(a, b):
        Char16: __m128i = _mm_subs_epi8, UChar16: __m128i = _mm_subs_epu8, Short4: i64 = _mm_subs_epi16,
        Short16: __m256i = _mm256_subs_epi16, UShort16: __m256i = _mm256_subs_epu16);
    rows!(report, "rhadd", rhadd(a, b):
        UChar16: __m128i = _mm_avg_epu8, UChar8: i64 = _mm_avg_epu8, UShort16: __m256i = _mm256_avg_epu16);
    rows!(report, "mul_hi", mul_hi(a, b):
        Short16: __m256i = _mm256_mulhi_epi16, UShort16: __m256i = _mm256_mulhi_epu16,
        Short4: i64 = _mm_mulhi_epi16);
    rows!(report, "abs", abs(a):
        Char16: __m128i = _mm_abs_epi8, Short16: __m256i = _mm256_abs_epi16, Int8: __m256i = _mm256_abs_epi32,
        Int2: i64 = _mm_abs_epi32);
    rows!(report, "min", min(a, b):
        Char16: __m128i = _mm_min_epi8, UChar16: __m128i = _mm_min_epu8, Char8: i64 = _mm_min_epi8,
        Short16: __m256i = _mm256_min_epi16, UShort16: __m256i = _mm256_min_epu16,
        Int8: __m256i = _mm256_min_epi32, UInt8: __m256i = _mm256_min_epu32);
    rows!(report, "max", max(a, b):
        Char16: __m128i = _mm_max_epi8, UChar16: __m128i = _mm_max_epu8, UShort4: i64 = _mm_max_epu16,
        Short16: __m256i = _mm256_max_epi16, UShort16: __m256i = _mm256_max_epu16,
        Int8: __m256i = _mm256_max_epi32, UInt8: __m256i = _mm256_max_epu32);

    rows!(report, "clz", clz(a): u32: u32 = _lzcnt_u32, u64: u64 = _lzcnt_u64);
    rows!(report, "ctz", ctz(a): u32: u32 = _tzcnt_u32, u64: u64 = _tzcnt_u64);
    rows!(report, "popcount", popcount(a): i32: i32 = _popcnt32);
    row!(report, "popcount", i64, i64, whole_range::<i64>(), |a, b, c| popcount(a), _popcnt64(a).into());
    // Rust has no intrinsic for `rol`, only this method.
    row!(report, "rotate", u32, u32, whole_range::<u32>(), |a, b, c| rotate(a, b), a.rotate_left(b));

    row!(report, "shuffle", UInt8, __m256i, whole_range::<UInt8>(),
        |a, b, c| shuffle(a, b), _mm256_permutevar8x32_epi32(a, b));
    row!(report, "shuffle", UChar16, __m128i, whole_range::<UChar16>(),
        |a, b, c| shuffle(a, b), _mm_shuffle_epi8(a, _mm_and_si128(b, _mm_set1_epi8(15))));
}
