//! Strips on AVX2.

use core::arch::asm;
use core::arch::x86_64::*;

use crate::arch::registers::{assemble, piece, piece_count};
use crate::arch::runners::Runner;
use crate::arch::target::avx2::masked::words;
use crate::arch::{enter_runner, is_in_use};
use crate::{Isa, Primitive};

/// Proof that the set is in use.
#[derive(Clone, Copy)]
pub struct Wide(());

impl Runner for Wide {
    running_on!(Avx2, "avx2,fma,f16c,bmi1,bmi2,lzcnt,popcnt");

    #[inline(always)]
    unsafe fn load_racy<V: Primitive>(self, from: *const V::Elem, live: u16, rest: V) -> Option<V> {
        // SAFETY: `self` proves the features, and the caller promises the rest.
        if has_move::<V>(live) { Some(unsafe { load_words(from, live, rest) }) } else { None }
    }

    #[inline(always)]
    unsafe fn store_racy<V: Primitive>(self, vector: V, to: *mut V::Elem, live: u16) -> bool {
        if has_move::<V>(live) {
            // SAFETY: as in `load_racy`.
            unsafe { store_words(vector, to, live) };
        }
        has_move::<V>(live)
    }
}

/// AVX2 masks no lanes smaller than a word.
#[inline(always)]
fn has_move<V: Primitive>(live: u16) -> bool {
    V::LANE_BITS >= 32 || live == u16::MAX
}

#[inline]
#[target_feature(enable = "avx2")]
unsafe fn load_words<V: Primitive>(from: *const V::Elem, live: u16, rest: V) -> V {
    // SAFETY: each reads only the live lanes.
    unsafe {
        if const { V::LANE_BITS == 8 } {
            let bytes: __m128i;
            asm!("vmovdqu {}, [{}]", out(xmm_reg) bytes, in(reg) from, options(readonly, nostack, preserves_flags));
            return assemble(|_| bytes);
        }
        assemble(|at| {
            let from = from.wrapping_byte_add(32 * at);
            let loaded: __m256;
            if live == u16::MAX {
                asm!("vmovups {}, [{}]", out(ymm_reg) loaded, in(reg) from, options(readonly, nostack, preserves_flags));
                return loaded;
            }
            let mask = words::<V>(live.into(), at);
            asm!("vmaskmovps {}, {}, [{}]", out(ymm_reg) loaded, in(ymm_reg) mask, in(reg) from, options(readonly, nostack, preserves_flags));
            _mm256_blendv_ps(piece(&rest, at), loaded, _mm256_castsi256_ps(mask))
        })
    }
}

#[inline]
#[target_feature(enable = "avx2")]
unsafe fn store_words<V: Primitive>(vector: V, to: *mut V::Elem, live: u16) {
    // SAFETY: each writes only the live lanes.
    unsafe {
        if const { V::LANE_BITS == 8 } {
            let bytes: __m128i = piece(&vector, 0);
            return asm!("vmovdqu [{}], {}", in(reg) to, in(xmm_reg) bytes, options(nostack, preserves_flags));
        }
        for at in 0..piece_count::<__m256, V>() {
            let (register, to): (__m256, _) = (piece(&vector, at), to.wrapping_byte_add(32 * at));
            if live == u16::MAX {
                asm!("vmovups [{}], {}", in(reg) to, in(ymm_reg) register, options(nostack, preserves_flags));
            } else {
                let mask = words::<V>(live.into(), at);
                asm!("vmaskmovps [{}], {}, {}", in(reg) to, in(ymm_reg) mask, in(ymm_reg) register, options(nostack, preserves_flags));
            }
        }
    }
}
