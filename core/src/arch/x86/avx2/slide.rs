//! Shifting lanes from one vector into the next, which is what a scan is made of.

use core::arch::x86_64::*;

use super::opaque;
use crate::Primitive;
use crate::arch::registers::{assemble, piece, piece_count};

/// Slides by 4, 8, 16, 32 or 64 bytes.
#[inline]
#[target_feature(enable = "avx2")]
pub fn slide<V: Primitive>(previous: V, current: V, bytes: usize) -> V {
    let slid = |index| {
        let before = |places: usize| -> __m256i {
            match usize::checked_sub(index, places) {
                Some(index) => piece(&current, index),
                None => piece(&previous, piece_count::<__m256i, V>() + index - places),
            }
        };
        let (high, low) = (before(0), before(1));
        let middle = _mm256_permute2x128_si256::<0x21>(low, high);
        match bytes {
            4 => _mm256_alignr_epi8::<12>(high, middle),
            8 => _mm256_alignr_epi8::<8>(high, middle),
            16 => middle,
            32 => low,
            _ => before(2),
        }
    };
    // If LLVM could follow each lane, it would regroup them, with twice the shuffles.
    opaque(assemble(slid))
}
