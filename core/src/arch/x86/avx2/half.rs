//! Halves, eight at a time, by way of floats.

use core::arch::x86_64::*;

use crate::arch::registers::{assemble, piece};
use crate::arch::target::modes::in_mode;
use crate::types::mode::{Mode, Operation, Rounding};
use crate::{Primitive, f16, soft};

#[inline]
#[target_feature(enable = "avx2,f16c")]
fn widen<V: Primitive>(halves: &V, index: usize) -> __m256 {
    _mm256_cvtph_ps(piece(halves, index))
}

#[inline]
#[target_feature(enable = "avx2,f16c")]
pub fn to_float<H: Primitive, F: Primitive>(halves: H) -> F {
    assemble(|index| widen(&halves, index))
}

#[inline]
#[target_feature(enable = "avx2,f16c")]
pub fn from_float<R: Rounding, F: Primitive, H: Primitive>(floats: F) -> H {
    assemble(|index| in_mode!(R::MODE, _mm256_cvtps_ph(piece(&floats, index))))
}

/// To nearest. A half needs of a double's low word only whether it is zero. With that in the word's
/// top bit, the double is exactly a float wherever it matters, and is rounded only once.
#[inline]
#[target_feature(enable = "avx2,f16c")]
pub fn from_double<D: Primitive, H: Primitive>(doubles: D) -> H {
    let floats = |index| {
        let sticky = _mm256_min_epu32(piece(&doubles, index), _mm256_set1_epi64x(-1 << 32 | 1));
        _mm256_cvtpd_ps(_mm256_castsi256_pd(_mm256_sllv_epi32(sticky, _mm256_set1_epi64x(31))))
    };
    assemble(|index| {
        let high = if const { D::LANES > 4 } { floats(2 * index + 1) } else { _mm_setzero_ps() };
        _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(_mm256_set_m128(high, floats(2 * index)))
    })
}

#[inline]
#[target_feature(enable = "avx2,fma,f16c")]
pub fn rounded<R: Rounding, V: Primitive>(operation: Operation, a: V, b: V, c: V) -> V {
    assemble(|index| {
        let (a, b, c) = (widen(&a, index), widen(&b, index), widen(&c, index));
        let negated = |x| _mm256_xor_ps(x, _mm256_set1_ps(-0.0));
        // Downward, terms that cancel give -0.
        let sum = |a, b| match R::MODE {
            Mode::Downward => negated(add_to_odd(negated(a), negated(b))),
            _ => add_to_odd(a, b),
        };
        let nearest = R::MODE == Mode::NearestEven;
        // `rounding::arithmetic` says why each of these may be rounded again.
        let result = match operation {
            Operation::Mul => _mm256_mul_ps(a, b),
            Operation::Div => _mm256_div_ps(a, b),
            Operation::Sqrt => _mm256_sqrt_ps(a),
            Operation::Add if nearest => _mm256_add_ps(a, b),
            Operation::Sub if nearest => _mm256_sub_ps(a, b),
            Operation::Add => sum(a, b),
            Operation::Sub => sum(a, negated(b)),
            Operation::Fma => sum(_mm256_mul_ps(a, b), c),
        };
        in_mode!(R::MODE, _mm256_cvtps_ph(result))
    })
}

/// One half, to nearest. LLVM can vectorise a loop of the widening instruction, but not of the
/// narrowing one, so that step is the portable code.
#[inline]
#[target_feature(enable = "avx2,fma,f16c")]
pub fn nearest_one(operation: Operation, a: f16, b: f16, c: f16) -> f16 {
    let widen = |half: f16| _mm_cvtss_f32(_mm_cvtph_ps(_mm_set1_epi16(half.to_bits() as i16)));
    let (a, b, c) = (widen(a), widen(b), widen(c));
    soft::half::from_float(match operation {
        Operation::Add => a + b,
        Operation::Sub => a - b,
        Operation::Mul => a * b,
        Operation::Div => a / b,
        Operation::Sqrt => _mm_cvtss_f32(_mm_sqrt_ss(_mm_set_ss(a))),
        Operation::Fma => soft::odd::add_float(a * b, c, Mode::NearestEven),
    })
}

/// The vector form of `soft::odd::add_float`.
#[inline]
#[target_feature(enable = "avx2")]
fn add_to_odd(a: __m256, b: __m256) -> __m256 {
    let sum = _mm256_add_ps(a, b);
    let b_part = _mm256_sub_ps(sum, a);
    let a_part = _mm256_sub_ps(sum, b_part);
    let error = _mm256_add_ps(_mm256_sub_ps(a, a_part), _mm256_sub_ps(b, b_part));
    let inexact = _mm256_castps_si256(_mm256_cmp_ps::<_CMP_NEQ_OQ>(error, _mm256_setzero_ps()));
    let lowest_bit = _mm256_srli_epi32::<31>(inexact);
    let signs_differ = _mm256_srli_epi32::<31>(_mm256_castps_si256(_mm256_xor_ps(error, sum)));
    let too_large = _mm256_and_si256(signs_differ, lowest_bit);
    let truncated = _mm256_sub_epi32(_mm256_castps_si256(sum), too_large);
    _mm256_castsi256_ps(_mm256_or_si256(truncated, lowest_bit))
}
