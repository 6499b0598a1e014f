//! SSE2, which every x86-64 processor has. It is what [`Isa::Portable`](crate::Isa) runs on.

mod table;

use core::arch::x86_64::*;

pub(super) use self::table::shift_count;
use crate::Primitive;
use crate::arch::Backend;
use crate::arch::instructions::Sqrt;
use crate::arch::registers::{assemble, piece};
use crate::arch::simd;
use crate::types::cast::cast;

#[derive(Clone, Copy)]
pub struct Sse2;

impl Backend for Sse2 {
    #[inline(always)]
    fn sqrt<V: Primitive>(self, x: V) -> Option<V> {
        // SAFETY: this module is compiled only for targets with SSE2.
        Some(simd(
            Sqrt,
            [x],
            #[inline(always)]
            |lane, _, _| unsafe {
                if const { V::LANE_BITS == 32 } {
                    cast(_mm_cvtss_f32(_mm_sqrt_ss(_mm_set_ss(cast(lane)))))
                } else {
                    let register = _mm_set_sd(cast(lane));
                    cast(_mm_cvtsd_f64(_mm_sqrt_sd(register, register)))
                }
            },
        ))
    }

    /// Every x86 backend comes down to this one, and `widen` picks the registers itself.
    #[inline(always)]
    fn widen<S: Primitive, T: Primitive>(self, x: S) -> Option<T> {
        super::widen::widen(x)
    }

    /// Given a plain truncation, LLVM would narrow the arithmetic before it to bytes too, which x86
    /// is slower at.
    #[inline(always)]
    fn low_bytes<V: Primitive, B: Primitive>(self, shorts: V) -> Option<B> {
        if const { V::LANES != 16 } {
            return None;
        }
        // Masking all the lanes at once keeps that arithmetic in whole registers.
        let low = V::from_unsigned(shorts.as_unsigned() & crate::Gentype::literal(0xFF));
        // SAFETY: this module is compiled only for targets with SSE2.
        let bytes = unsafe { _mm_packus_epi16(piece(&low, 0), piece(&low, 1)) };
        Some(assemble(|_| bytes))
    }
}
