//! SSE2, which every x86-64 processor has. It is what [`Isa::Portable`](crate::Isa) runs on.

mod short;

use core::arch::x86_64::*;

use crate::Primitive;
use crate::arch::registers::{assemble, piece};
use crate::arch::{Backend, IntegerOperation};
use crate::types::cast::cast;
use crate::types::lanewise::map;

#[derive(Clone, Copy)]
pub struct Sse2;

impl Backend for Sse2 {
    /// LLVM joins the lanes into the widest instruction that the caller has.
    #[inline(always)]
    fn sqrt<V: Primitive>(self, x: V) -> Option<V> {
        // SAFETY: this module is compiled only for targets with SSE2.
        Some(map(
            x,
            #[inline(always)]
            |lane| unsafe {
                if const { V::LANE_BITS == 32 } {
                    cast(_mm_cvtss_f32(_mm_sqrt_ss(_mm_set_ss(cast(lane)))))
                } else {
                    let register = _mm_set_sd(cast(lane));
                    cast(_mm_cvtsd_f64(_mm_sqrt_sd(register, register)))
                }
            },
        ))
    }

    #[inline(always)]
    fn integers<V: Primitive>(self, operation: IntegerOperation, a: V, b: V) -> Option<V> {
        if const { size_of::<V>() <= 8 } { short::integers(operation, a, b) } else { None }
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

    /// x86 multiplies no bytes. Even and odd ones go through 16-bit lanes in place, which spares
    /// the shuffles that LLVM would widen them with.
    #[inline(always)]
    fn integer_product<V: Primitive>(self, a: V, b: V) -> Option<V> {
        if const { V::LANE_BITS != 8 || V::LANES < 8 } {
            return None;
        }
        let (a, b) = (piece(&a, 0), piece(&b, 0));
        // SAFETY: this module is compiled only for targets with SSE2.
        let product = unsafe {
            let low_bytes = _mm_set1_epi16(0xFF);
            let even = _mm_and_si128(low_bytes, _mm_mullo_epi16(a, b));
            let odd = _mm_mullo_epi16(_mm_srli_epi16::<8>(a), _mm_andnot_si128(low_bytes, b));
            _mm_or_si128(even, odd)
        };
        Some(assemble(|_| product))
    }
}
