//! AVX-512 and AVX2 as [`Runner`]s.
//!
//! The racy accesses are assembly, and so outside the compiler's reasoning. To Rust each is a series
//! of relaxed atomics, on the assumption that `racy_copy` states.

use core::arch::asm;
use core::arch::x86_64::*;

use crate::arch::registers::{assemble, piece, piece_count};
use crate::arch::runners::Runner;
use crate::arch::{enter_runner, is_in_use};
use crate::{Isa, Primitive};

/// The methods that differ only in the set and its features.
macro_rules! running_on {
    ($isa:ident, $features:literal) => {
        #[inline(always)]
        fn get() -> Option<Self> {
            (is_in_use(Isa::$isa) && super::is_served_by(Isa::$isa)).then_some(Self(()))
        }

        running_on!(@method run, inline, $isa, $features);
        running_on!(@method run_apart, inline(never), $isa, $features);
    };
    (@method $name:ident, $inline:meta, $isa:ident, $features:literal) => {
        #[inline(always)]
        fn $name<R>(self, code: impl FnOnce() -> R) -> R {
            #[$inline]
            #[target_feature(enable = $features)]
            unsafe fn $name<R>(code: impl FnOnce() -> R) -> R {
                // SAFETY: `get` has seen that this set serves.
                unsafe { enter_runner(Isa::$isa) };
                code()
            }
            // SAFETY: `self` proves the features.
            unsafe { $name(code) }
        }
    };
}

/// AVX-512.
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

/// AVX2.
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
            let mask = super::avx2::masked::words::<V>(live.into(), at);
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
                let mask = super::avx2::masked::words::<V>(live.into(), at);
                asm!("vmaskmovps [{}], {}, {}", in(reg) to, in(ymm_reg) mask, in(ymm_reg) register, options(nostack, preserves_flags));
            }
        }
    }
}
