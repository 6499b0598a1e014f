//! Operations on the lanes that have a bit in a mask. A lane that is not live never faults.

use core::arch::x86_64::*;

use crate::Primitive;
use crate::arch::registers::{assemble, piece, piece_count};

/// # Safety
///
/// As for `Backend::load_live`.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl")]
pub unsafe fn load<V: Primitive>(from: *const V::Elem, live: u32, fallback: V) -> V {
    // SAFETY: each reads only the live lanes.
    unsafe {
        if const { V::LANE_BITS == 8 } {
            assemble(|at| _mm_mask_loadu_epi8(piece(&fallback, at), live as u16, from.cast()))
        } else if const { V::LANE_BITS == 16 } {
            assemble(|at| _mm256_mask_loadu_epi16(piece(&fallback, at), live as u16, from.cast()))
        } else if const { V::LANE_BITS == 32 } {
            assemble(|at| _mm512_mask_loadu_epi32(piece(&fallback, at), live as u16, from.cast()))
        } else {
            assemble(|at| {
                let (live, from) = ((live >> (8 * at)) as u8, from.wrapping_add(8 * at));
                _mm512_mask_loadu_epi64(piece(&fallback, at), live, from.cast())
            })
        }
    }
}

/// # Safety
///
/// As for `Backend::store_live`.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl")]
pub unsafe fn store<V: Primitive>(vector: V, to: *mut V::Elem, live: u32) {
    // SAFETY: each writes only the live lanes.
    unsafe {
        if const { V::LANE_BITS == 8 } {
            _mm_mask_storeu_epi8(to.cast(), live as u16, piece(&vector, 0));
        } else if const { V::LANE_BITS == 16 } {
            _mm256_mask_storeu_epi16(to.cast(), live as u16, piece(&vector, 0));
        } else if const { V::LANE_BITS == 32 } {
            _mm512_mask_storeu_epi32(to.cast(), live as u16, piece(&vector, 0));
        } else {
            for at in 0..piece_count::<__m512i, V>() {
                let (live, to) = ((live >> (8 * at)) as u8, to.wrapping_add(8 * at));
                _mm512_mask_storeu_epi64(to.cast(), live, piece(&vector, at));
            }
        }
    }
}

/// Takes one register's worth of lanes of 32 or 64 bits.
#[inline]
#[target_feature(enable = "avx512f")]
pub fn compress<V: Primitive>(vector: V, live: u32) -> V {
    if const { V::LANE_BITS == 32 } {
        assemble(|at| _mm512_maskz_compress_epi32(live as u16, piece(&vector, at)))
    } else {
        assemble(|at| _mm512_maskz_compress_epi64(live as u8, piece(&vector, at)))
    }
}

/// Takes whole registers of lanes of 32 or 64 bits.
///
/// # Safety
///
/// As for `Backend::gather`.
#[inline]
#[target_feature(enable = "avx512f")]
pub unsafe fn gather<V: Primitive, I: Primitive>(
    table: *const V::Elem,
    indices: I,
    live: u32,
    fallback: V,
) -> V {
    // SAFETY: each reads only at the live lanes' indices.
    unsafe {
        if const { V::LANE_BITS == 32 } {
            let (fallback, indices) = (piece(&fallback, 0), piece(&indices, 0));
            assemble(|_| {
                _mm512_mask_i32gather_epi32::<4>(fallback, live as u16, indices, table.cast())
            })
        } else {
            assemble(|at| {
                let (fallback, live) = (piece(&fallback, at), (live >> (8 * at)) as u8);
                _mm512_mask_i32gather_epi64::<8>(fallback, live, piece(&indices, at), table.cast())
            })
        }
    }
}
