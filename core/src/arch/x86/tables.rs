//! Picks the table of instructions, by the vector's size and the function that the code is in.

use super::avx2::{Avx2, opaque};
use super::avx512::Avx512;
use super::context::has_registers_of;
use super::sse2::Sse2;
use crate::arch::in_registers;
use crate::arch::instructions::{
    Entry, Instruction, by_registers, is_listed, top_bits_by_registers,
};
use crate::arch::simd::by_lanes;
use crate::arch::steer::across_call;
use crate::types::lane::Lane;
use crate::types::layout::reinterpret;
use crate::{Isa, Primitive};

/// An operation that is in every table.
pub trait Listed: Entry<Sse2> + Entry<Avx2> + Entry<Avx512> {}

impl<I: Entry<Sse2> + Entry<Avx2> + Entry<Avx512>> Listed for I {}

/// SSE2's intrinsics serve the vectors of 16 bytes everywhere, since LLVM encodes them for the
/// function at hand. Outside a runner they serve all, as wider ones would cost a call each.
///
/// LLVM optimises this once for each type, and finds it small enough to inline.
#[inline]
pub fn by_table<I: Instruction, V: Primitive, R: Primitive, const N: usize>(
    operands: &[V; N],
    lane: impl Fn(V::Elem, V::Elem, V::Elem) -> R::Elem,
) -> R {
    let result = if const { size_of::<V>() >= 32 && is_listed::<Avx2, I, V>() }
        && has_registers_of(Isa::Avx2)
    {
        // SAFETY: the processor has AVX2.
        reinterpret(across_call(
            operands,
            #[inline(always)]
            |copies| unsafe { on_avx2::<I, V, N>(copies) },
        ))
    } else if const { is_listed::<Sse2, I, V>() } {
        // SAFETY: this module is compiled only for targets with SSE2.
        reinterpret(unsafe { by_registers::<Sse2, I, V, N>(operands) })
    } else {
        by_lanes(operands, lane)
    };
    // Otherwise the call writes straight to the result, which must then stay in memory.
    in_registers(result)
}

/// With the test for AVX-512 in here, an operation is one call until it reaches a runner. That
/// keeps a user's helper small enough to be inlined.
#[inline]
#[target_feature(enable = "avx2,fma")]
pub fn on_avx2<I: Instruction, V: Primitive, const N: usize>(operands: &[V; N]) -> V {
    #[inline]
    #[target_feature(enable = "avx512f,avx512dq")]
    fn on_avx512<I: Listed, V: Primitive, const N: usize>(operands: &[V; N]) -> V {
        // SAFETY: this function has the features.
        unsafe { by_registers::<Avx512, I, V, N>(operands) }
    }

    if const { size_of::<V>() >= 64 && is_listed::<Avx512, I, V>() }
        && has_registers_of(Isa::Avx512)
    {
        // SAFETY: the processor has AVX-512.
        across_call(
            operands,
            #[inline(always)]
            |copies| unsafe { on_avx512::<I, V, N>(copies) },
        )
    } else {
        // SAFETY: this function has the features.
        let result = unsafe { by_registers::<Avx2, I, V, N>(operands) };
        // LLVM would join the registers of such masks, and pack them into bytes to combine them.
        if const { I::COMPARES && size_of::<V>() >= 64 && !V::Elem::LANE_KIND.is_float() } {
            opaque(result)
        } else {
            result
        }
    }
}

/// [`top_bits_by_registers`], by the same choice of registers.
#[inline(always)]
pub fn top_bits<V: Primitive, const MERGED: bool>(value: V) -> Option<u32> {
    #[inline]
    #[target_feature(enable = "avx512f,avx512dq")]
    fn on_avx512<V: Primitive, const MERGED: bool>(value: V) -> u32 {
        // SAFETY: this function has the features.
        unsafe { top_bits_by_registers::<Avx512, V, MERGED>(&value) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn on_avx2<V: Primitive, const MERGED: bool>(value: V) -> u32 {
        if const { size_of::<V>() >= 64 } && has_registers_of(Isa::Avx512) {
            // SAFETY: the processor has AVX-512.
            unsafe { on_avx512::<V, MERGED>(in_registers(value)) }
        } else {
            // SAFETY: this function has the features.
            unsafe { top_bits_by_registers::<Avx2, V, MERGED>(&value) }
        }
    }

    Some(if const { size_of::<V>() >= 32 } && has_registers_of(Isa::Avx2) {
        // SAFETY: the processor has AVX2.
        unsafe { on_avx2::<V, MERGED>(in_registers(value)) }
    } else {
        // SAFETY: this module is compiled only for targets with SSE2.
        unsafe { top_bits_by_registers::<Sse2, V, MERGED>(&value) }
    })
}
