//! Choosing lanes by index.

use core::arch::x86_64::*;

use crate::Primitive;
use crate::arch::registers::{assemble, piece};

/// The table has at most 32 bytes if its lanes have one or two, and otherwise at most 64.
#[inline]
#[target_feature(enable = "avx2")]
pub fn permute<T: Primitive, I: Primitive, R: Primitive>(table: T, indices: I) -> R {
    let last = T::LANES - 1;
    if const { T::LANE_BITS == 8 } {
        let indices = _mm_and_si128(piece(&indices, 0), _mm_set1_epi8(last as i8));
        return assemble(|_| _mm_shuffle_epi8(piece(&table, 0), indices));
    }
    assemble(|at| {
        let indices: __m256i = piece(&indices, at);
        // An index `i` of a double-sized lane becomes the pair `2i, 2i + 1`.
        if const { T::LANE_BITS == 16 } {
            let indices = _mm256_and_si256(indices, _mm256_set1_epi16(last as i16));
            let doubled = _mm256_mullo_epi16(indices, _mm256_set1_epi16(0x0202));
            bytes(&table, _mm256_or_si256(doubled, _mm256_set1_epi16(0x0100)))
        } else if const { T::LANE_BITS == 32 } {
            words(&table, indices)
        } else {
            let doubled = _mm256_shuffle_epi32::<0b10_10_00_00>(_mm256_slli_epi32::<1>(indices));
            words(&table, _mm256_or_si256(doubled, _mm256_set1_epi64x(1 << 32)))
        }
    })
}

/// Takes indices that are within the table.
#[inline]
#[target_feature(enable = "avx2")]
fn bytes<T: Primitive>(table: &T, indices: __m256i) -> __m256i {
    let from = |at| _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(piece(table, at)), indices);
    if const { size_of::<T>() <= 16 } {
        from(0)
    } else {
        _mm256_blendv_epi8(from(0), from(1), _mm256_slli_epi16::<3>(indices))
    }
}

/// Takes indices modulo the table's number of 32-bit words.
#[inline]
#[target_feature(enable = "avx2")]
fn words<T: Primitive>(table: &T, indices: __m256i) -> __m256i {
    let from = |at, indices| _mm256_permutevar8x32_ps(piece(table, at), indices);
    _mm256_castps_si256(if const { size_of::<T>() < 32 } {
        from(0, _mm256_and_si256(indices, _mm256_set1_epi32(size_of::<T>() as i32 / 4 - 1)))
    } else if const { size_of::<T>() == 32 } {
        from(0, indices)
    } else {
        let in_second = _mm256_castsi256_ps(_mm256_slli_epi32::<28>(indices));
        _mm256_blendv_ps(from(0, indices), from(1, indices), in_second)
    })
}
