//! Choosing and moving lanes.

use core::arch::aarch64::*;
use core::arch::asm;

use crate::Primitive;
use crate::arch::registers::{assemble, piece, piece_count};

/// Slides by a power of two of bytes, from 2 up to the vector's size.
#[inline]
#[target_feature(enable = "neon")]
pub fn slide<V: Primitive>(previous: V, current: V, bytes: usize) -> V {
    assemble(|at| {
        let before = |places: usize| match usize::checked_sub(at, places) {
            Some(at) => piece(&current, at),
            None => piece(&previous, piece_count::<uint8x16_t, V>() + at - places),
        };
        let mut slid = match bytes {
            2 => vextq_u8::<14>(before(1), before(0)),
            4 => vextq_u8::<12>(before(1), before(0)),
            8 => vextq_u8::<8>(before(1), before(0)),
            _ => before(bytes / 16),
        };
        // If LLVM could follow each lane, it would regroup them, with more shuffles.
        // SAFETY: there is no instruction.
        unsafe {
            asm!("/* {:v} */", inout(vreg) slid, options(pure, nomem, nostack, preserves_flags));
        }
        slid
    })
}

/// Takes lanes of up to 32 bits, so the table fills at most four registers.
#[inline]
#[target_feature(enable = "neon")]
pub fn permute<T: Primitive, I: Primitive, R: Primitive>(table: T, indices: I) -> R {
    let (last, row) = (T::LANES - 1, |at| piece(&table, at));
    assemble(|at| {
        // Each index becomes those of its lane's bytes.
        let bytes = if const { T::LANE_BITS == 8 } {
            vandq_u8(piece(&indices, at), vdupq_n_u8(last as u8))
        } else if const { T::LANE_BITS == 16 } {
            let lanes = vandq_u16(piece(&indices, at), vdupq_n_u16(last as u16));
            vreinterpretq_u8_u16(vmlaq_n_u16(vdupq_n_u16(0x0100), lanes, 0x0202))
        } else {
            let lanes = vandq_u32(piece(&indices, at), vdupq_n_u32(last as u32));
            vreinterpretq_u8_u32(vmlaq_n_u32(vdupq_n_u32(0x0302_0100), lanes, 0x0404_0404))
        };
        if const { size_of::<T>() <= 16 } {
            vqtbl1q_u8(row(0), bytes)
        } else if const { size_of::<T>() == 32 } {
            vqtbl2q_u8(uint8x16x2_t(row(0), row(1)), bytes)
        } else {
            vqtbl4q_u8(uint8x16x4_t(row(0), row(1), row(2), row(3)), bytes)
        }
    })
}
