//! Shifting lanes from one vector into the next, which is what a scan is made of.

use core::arch::asm;
use core::arch::x86_64::*;

use crate::Primitive;
use crate::arch::registers::{assemble, piece, piece_count};
use crate::types::lane::{Kind, Lane};

/// Slides by 4, 8, 16, 32 or 64 bytes.
#[inline]
#[target_feature(enable = "avx512f")]
pub fn slide<V: Primitive>(previous: V, current: V, bytes: usize) -> V {
    let slid = |index| {
        let high: __m512i = piece(&current, index);
        let low = match index {
            0 => piece(&previous, piece_count::<__m512i, V>() - 1),
            _ => piece(&current, index - 1),
        };
        match bytes {
            4 => _mm512_alignr_epi32::<15>(high, low),
            8 => _mm512_alignr_epi32::<14>(high, low),
            16 => _mm512_alignr_epi32::<12>(high, low),
            32 => _mm512_alignr_epi32::<8>(high, low),
            _ => low,
        }
    };
    // If LLVM could follow each lane, it would regroup them, with more shuffles.
    macro_rules! opaque {
        ($cast:path) => {
            assemble(|index| {
                let mut register = $cast(slid(index));
                // SAFETY: there is no instruction.
                unsafe { asm!("/* {} */", inout(zmm_reg) register, options(pure, nomem, nostack, preserves_flags)) };
                register
            })
        };
    }
    match V::Elem::LANE_KIND {
        Kind::Float => opaque!(_mm512_castsi512_ps),
        Kind::Double => opaque!(_mm512_castsi512_pd),
        _ => opaque!(core::convert::identity),
    }
}
