//! Loads and stores of some lanes, of 32 or 64 bits. A lane that is not live never faults.

use core::arch::x86_64::*;

use crate::Primitive;
use crate::arch::registers::{assemble, piece, piece_count};

/// The mask of the register at `index`, from a bit for each lane of the vector.
#[inline]
#[target_feature(enable = "avx2")]
pub fn words<V: Primitive>(live: u32, index: usize) -> __m256i {
    let (lanes, to_top) = if const { V::LANE_BITS == 32 } {
        (8, _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24))
    } else {
        (4, _mm256_setr_epi32(31, 31, 30, 30, 29, 29, 28, 28))
    };
    _mm256_sllv_epi32(_mm256_set1_epi32((live >> (lanes * index)) as i32), to_top)
}

/// # Safety
///
/// As for `Backend::load_live`.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn load<V: Primitive>(from: *const V::Elem, live: u32, fallback: V) -> V {
    assemble(|at| {
        let (mask, from) = (words::<V>(live, at), from.cast::<f32>().wrapping_add(8 * at));
        // SAFETY: this reads only the live lanes.
        let loaded = unsafe { _mm256_maskload_ps(from, mask) };
        _mm256_blendv_ps(piece(&fallback, at), loaded, _mm256_castsi256_ps(mask))
    })
}

/// # Safety
///
/// As for `Backend::store_live`.
#[inline]
#[target_feature(enable = "avx2")]
pub unsafe fn store<V: Primitive>(vector: V, to: *mut V::Elem, live: u32) {
    for at in 0..piece_count::<__m256, V>() {
        let to = to.cast::<f32>().wrapping_add(8 * at);
        // SAFETY: this writes only the live lanes.
        unsafe { _mm256_maskstore_ps(to, words::<V>(live, at), piece(&vector, at)) };
    }
}
