//! Code inside `#[dispatch]` against the same work in hand-written AVX2.

use std::arch::x86_64::*;

use bytemuck::{cast_slice, cast_slice_mut};
use gentype::prelude::*;

use super::{COEFFICIENTS, polynomial};
use crate::data::{fill, inputs};
use crate::report::{Agreement, Limit, Peer, Report};

/// One row. The peer sees the same memory as a slice of registers.
macro_rules! row {
    ($report:ident, $name:literal, $vector:ident, $register:ty, $range:expr,
     |$a:ident, $b:ident, $c:ident| $ours:expr, $theirs:expr) => {{
        #[dispatch]
        fn ours($a: &[$vector], $b: &[$vector], $c: &[$vector], out: &mut [$vector]) {
            fill!(out, |$a, $b, $c| $ours);
        }

        #[target_feature(enable = "avx2,fma,bmi1,bmi2,lzcnt,popcnt")]
        fn theirs($a: &[$register], $b: &[$register], $c: &[$register], out: &mut [$register]) {
            fill!(out, |$a, $b, $c| $theirs);
        }

        let [a, b, c] = inputs::<$vector>($range.start, $range.end);
        let run = |out: &mut [$vector]| {
            // SAFETY: `main` has checked that the processor has these features.
            unsafe { theirs(cast_slice(&a), cast_slice(&b), cast_slice(&c), cast_slice_mut(out)) }
        };
        let peer = Peer {
            name: "AVX2 intrinsics",
            limit: Limit::Time(1.1),
            agreement: Agreement::SameBits,
            run,
        };
        let name = concat!($name, ", ", stringify!($vector));
        $report.row(name, a.len(), |out| ours(&a, &b, &c, out), peer);
    }};
}
pub(crate) use row;

/// Horner's rule over `COEFFICIENTS`.
macro_rules! horner {
    ($splat:ident, |$total:ident, $next:ident| $step:expr) => {{
        let mut $total = $splat(COEFFICIENTS[0] as _);
        for &coefficient in &COEFFICIENTS[1..] {
            let $next = $splat(coefficient as _);
            $total = $step;
        }
        $total
    }};
}

macro_rules! float_rows {
    ($report:ident, $vector:ident, $register:ty,
     $add:ident, $sub:ident, $mul:ident, $fma:ident, $compare:ident, $blend:ident, $splat:ident) => {
        row!(
            $report,
            "operators",
            $vector,
            $register,
            -2.0..2.0,
            |a, b, c| (a + b) * c - a,
            $sub($mul($add(a, b), c), a)
        );
        row!($report, "fma", $vector, $register, -2.0..2.0, |a, b, c| fma(a, b, c), $fma(a, b, c));
        row!(
            $report,
            "select",
            $vector,
            $register,
            -2.0..2.0,
            |a, b, c| select(a, b, c.as_signed()),
            $blend(a, b, c)
        );
        row!(
            $report,
            "compare and select",
            $vector,
            $register,
            -2.0..2.0,
            |a, b, c| select(a, b, a.cmp_lt(c)),
            $blend(a, b, $compare::<_CMP_LT_OQ>(a, c))
        );
        row!(
            $report,
            "polynomial",
            $vector,
            $register,
            -2.0..2.0,
            |a, b, c| polynomial(a),
            horner!($splat, |total, next| $fma(total, a, next))
        );
    };
}

#[rustfmt::skip]
pub fn run(report: &mut Report) {
    report.section("Inside #[dispatch]");
    float_rows!(report, Float8, __m256, _mm256_add_ps, _mm256_sub_ps, _mm256_mul_ps,
        _mm256_fmadd_ps, _mm256_cmp_ps, _mm256_blendv_ps, _mm256_set1_ps);
    float_rows!(report, Float16, __m256, _mm256_add_ps, _mm256_sub_ps, _mm256_mul_ps,
        _mm256_fmadd_ps, _mm256_cmp_ps, _mm256_blendv_ps, _mm256_set1_ps);
    float_rows!(report, Double4, __m256d, _mm256_add_pd, _mm256_sub_pd, _mm256_mul_pd,
        _mm256_fmadd_pd, _mm256_cmp_pd, _mm256_blendv_pd, _mm256_set1_pd);

    row!(report, "operators", Int8, __m256i, -2e9..2e9,
        |a, b, c| ((a + b) * c) ^ (a >> 3),
        _mm256_xor_si256(_mm256_mullo_epi32(_mm256_add_epi32(a, b), c), _mm256_srai_epi32::<3>(a)));
    row!(report, "select", Int8, __m256i, -2e9..2e9,
        |a, b, c| select(a, b, c),
        _mm256_castps_si256(_mm256_blendv_ps(
            _mm256_castsi256_ps(a), _mm256_castsi256_ps(b), _mm256_castsi256_ps(c))));
    row!(report, "polynomial", Int8, __m256i, -2e9..2e9,
        |a, b, c| polynomial(a),
        horner!(_mm256_set1_epi32, |total, next| _mm256_add_epi32(_mm256_mullo_epi32(total, a), next)));

    row!(report, "operators", UChar16, __m128i, 0.0..256.0,
        |a, b, c| ((a + b) ^ c) - (a & b),
        _mm_sub_epi8(_mm_xor_si128(_mm_add_epi8(a, b), c), _mm_and_si128(a, b)));
    row!(report, "select", UChar16, __m128i, 0.0..256.0,
        |a, b, c| select(a, b, c), _mm_blendv_epi8(a, b, c));
    row!(report, "polynomial", UChar16, __m128i, 0.0..256.0,
        |a, b, c| polynomial(a), byte_polynomial(a));
    row!(report, "polynomial widened once", UChar16, __m128i, 0.0..256.0,
        |a, b, c| convert_uchar16(polynomial(convert_ushort16(a))), byte_polynomial(a));
}

/// There is no byte multiplication, so this works on 16-bit lanes and narrows once.
#[inline]
#[target_feature(enable = "avx2")]
fn byte_polynomial(bytes: __m128i) -> __m128i {
    let x = _mm256_cvtepu8_epi16(bytes);
    let wide = horner!(_mm256_set1_epi16, |total, next| _mm256_add_epi16(
        _mm256_mullo_epi16(total, x),
        next
    ));
    let low = _mm256_and_si256(wide, _mm256_set1_epi16(0xFF));
    _mm_packus_epi16(_mm256_castsi256_si128(low), _mm256_extracti128_si256::<1>(low))
}
