//! Strips on AVX-512.

use core::arch::asm;
use core::arch::x86_64::*;

use crate::arch::registers::{assemble, piece, piece_count};
use crate::arch::runners::Runner;
use crate::arch::{enter_runner, is_in_use};
use crate::{Isa, Primitive};

/// Proof that the set is in use.
#[derive(Clone, Copy)]
pub struct Widest(());

impl Runner for Widest {
    const HAS_MASK_REGISTERS: bool = true;

    running_on!(Avx512, "avx512f,avx512dq,avx512cd,avx512bw,avx512vl,bmi1,bmi2,lzcnt,popcnt");

    #[inline(always)]
    fn spread<V: Primitive>(self, live: u16) -> Option<V> {
        // SAFETY: `self` proves the features.
        Some(unsafe { spread(live) })
    }

    #[inline(always)]
    unsafe fn load_racy<V: Primitive>(self, from: *const V::Elem, live: u16, rest: V) -> Option<V> {
        // SAFETY: `self` proves the features, and the caller promises the rest.
        Some(unsafe { load_masked(from, live, rest) })
    }

    #[inline(always)]
    unsafe fn store_racy<V: Primitive>(self, vector: V, to: *mut V::Elem, live: u16) -> bool {
        // SAFETY: as in `load_racy`.
        unsafe { store_masked(vector, to, live) };
        true
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512dq,avx512bw,avx512vl")]
fn spread<V: Primitive>(live: u16) -> V {
    match V::LANE_BITS {
        8 => assemble(|_| _mm_movm_epi8(live)),
        16 => assemble(|_| _mm256_movm_epi16(live)),
        32 => assemble(|_| _mm512_movm_epi32(live)),
        _ => assemble(|at| _mm512_movm_epi64((live >> (8 * at)) as u8)),
    }
}

/// Calls a macro with the move, the class of register and its type for the lanes of `V`.
macro_rules! by_lane_size {
    ($with:ident) => {
        if const { V::LANE_BITS == 8 } {
            $with!("vmovdqu8", xmm_reg, __m128i)
        } else if const { V::LANE_BITS == 16 } {
            $with!("vmovdqu16", ymm_reg, __m256i)
        } else if const { V::LANE_BITS == 32 } {
            $with!("vmovups", zmm_reg, __m512)
        } else {
            $with!("vmovupd", zmm_reg, __m512d)
        }
    };
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl")]
unsafe fn load_masked<V: Primitive>(from: *const V::Elem, live: u16, rest: V) -> V {
    macro_rules! load {
        ($move:literal, $class:ident, $register:ty) => {
            assemble(|at| {
                let (mut register, from): ($register, _) = (piece(&rest, at), from.wrapping_add(8 * at));
                // SAFETY: this reads only the live lanes.
                unsafe {
                    if live == u16::MAX {
                        asm!(concat!($move, " {}, [{}]"), out($class) register, in(reg) from, options(readonly, nostack, preserves_flags));
                        return register;
                    }
                    asm!(concat!($move, " {} {{{}}}, [{}]"), inout($class) register, in(kreg) live >> (8 * at), in(reg) from, options(readonly, nostack, preserves_flags));
                }
                register
            })
        };
    }
    by_lane_size!(load)
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vl")]
unsafe fn store_masked<V: Primitive>(vector: V, to: *mut V::Elem, live: u16) {
    macro_rules! store {
        ($move:literal, $class:ident, $register:ty) => {
            for at in 0..piece_count::<$register, V>() {
                let (register, to): ($register, _) = (piece(&vector, at), to.wrapping_add(8 * at));
                // SAFETY: this writes only the live lanes.
                unsafe {
                    asm!(concat!($move, " [{}] {{{}}}, {}"), in(reg) to, in(kreg) live >> (8 * at), in($class) register, options(nostack, preserves_flags));
                }
            }
        };
    }
    by_lane_size!(store);
}
