//! The lane-wise instructions.

use core::arch::aarch64::*;

use super::Neon;
use crate::Scalar;
use crate::arch::instructions::{Registers, sole_table, table};
use crate::arch::registers::recast;

sole_table!(Neon);

impl Registers for Neon {
    type Floats = float32x4_t;
    type Doubles = float64x2_t;
    type Integers = uint32x4_t;

    /// Each lane that is negative keeps its own bit, and the lanes are added.
    #[inline(always)]
    unsafe fn top_bits<T: Scalar>(lanes: uint32x4_t) -> u32 {
        // SAFETY: the caller promises the instruction set. Each load is of a whole array.
        unsafe {
            match T::LANE_BITS {
                8 => {
                    let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
                    let bits = vandq_u8(vcltzq_s8(recast(lanes)), weights);
                    vaddvq_u16(recast(vzip1q_u8(bits, vextq_u8::<8>(bits, bits)))).into()
                }
                16 => {
                    let weights = vld1q_u16([1, 2, 4, 8, 16, 32, 64, 128].as_ptr());
                    vaddvq_u16(vandq_u16(vcltzq_s16(recast(lanes)), weights)).into()
                }
                32 => {
                    let weights = vld1q_u32([1, 2, 4, 8].as_ptr());
                    vaddvq_u32(vandq_u32(vcltzq_s32(recast(lanes)), weights))
                }
                _ => {
                    let weights = vld1q_u64([1, 2].as_ptr());
                    vaddvq_u64(vandq_u64(vcltzq_s64(recast(lanes)), weights)) as u32
                }
            }
        }
    }
}

table! {
    Neon:
    Add(a, b) {
        Char | UChar => vaddq_u8(a, b),
        Short | UShort => vaddq_u16(a, b),
        Int | UInt => vaddq_u32(a, b),
        Long | ULong => vaddq_u64(a, b),
        Float => vaddq_f32(a, b),
        Double => vaddq_f64(a, b),
    }
    Sub(a, b) {
        Char | UChar => vsubq_u8(a, b),
        Short | UShort => vsubq_u16(a, b),
        Int | UInt => vsubq_u32(a, b),
        Long | ULong => vsubq_u64(a, b),
        Float => vsubq_f32(a, b),
        Double => vsubq_f64(a, b),
    }
    Mul(a, b) {
        Char | UChar => vmulq_u8(a, b),
        Short | UShort => vmulq_u16(a, b),
        Int | UInt => vmulq_u32(a, b),
        Float => vmulq_f32(a, b),
        Double => vmulq_f64(a, b),
    }
    Div(a, b) {
        Float => vdivq_f32(a, b),
        Double => vdivq_f64(a, b),
    }
    // The backend has these two, since it has them for scalars as well.
    Sqrt() {}
    Fma() {}
    And(a, b) {
        Char | UChar => vandq_u8(a, b),
        Short | UShort => vandq_u16(a, b),
        Int | UInt | Float => vandq_u32(a, b),
        Long | ULong | Double => vandq_u64(a, b),
    }
    Or(a, b) {
        Char | UChar => vorrq_u8(a, b),
        Short | UShort => vorrq_u16(a, b),
        Int | UInt => vorrq_u32(a, b),
        Long | ULong => vorrq_u64(a, b),
    }
    Xor(a, b) {
        Char | UChar => veorq_u8(a, b),
        Short | UShort => veorq_u16(a, b),
        Int | UInt | Float => veorq_u32(a, b),
        Long | ULong | Double => veorq_u64(a, b),
    }
    Equal(a, b) {
        Char | UChar => vceqq_u8(a, b),
        Short | UShort => vceqq_u16(a, b),
        Int | UInt => vceqq_u32(a, b),
        Long | ULong => vceqq_u64(a, b),
        Float => vceqq_f32(a, b),
        Double => vceqq_f64(a, b),
    }
    Less(a, b) {
        Char => vcltq_s8(a, b),
        Short => vcltq_s16(a, b),
        Int => vcltq_s32(a, b),
        Long => vcltq_s64(a, b),
        UChar => vcltq_u8(a, b),
        UShort => vcltq_u16(a, b),
        UInt => vcltq_u32(a, b),
        ULong => vcltq_u64(a, b),
        Float => vcltq_f32(a, b),
        Double => vcltq_f64(a, b),
    }
    LessOrEqual(a, b) {
        Float => vcleq_f32(a, b),
        Double => vcleq_f64(a, b),
    }
    Select(a, b, mask) {
        Char | UChar => vbslq_u8(vcltzq_s8(mask), b, a),
        Short | UShort | Half => vbslq_u16(vcltzq_s16(mask), b, a),
        Int | UInt | Float => vbslq_u32(vcltzq_s32(mask), b, a),
        Long | ULong | Double => vbslq_u64(vcltzq_s64(mask), b, a),
    }
    ShiftLeft(a, b) {
        Char | UChar => vshlq_u8(a, vandq_s8(b, vdupq_n_s8(7))),
        Short | UShort => vshlq_u16(a, vandq_s16(b, vdupq_n_s16(15))),
        Int | UInt => vshlq_u32(a, vandq_s32(b, vdupq_n_s32(31))),
        Long | ULong => vshlq_u64(a, vandq_s64(b, vdupq_n_s64(63))),
    }
    ShiftRight(a, b) {
        Char => vshlq_s8(a, vnegq_s8(vandq_s8(b, vdupq_n_s8(7)))),
        UChar => vshlq_u8(a, vnegq_s8(vandq_s8(b, vdupq_n_s8(7)))),
        Short => vshlq_s16(a, vnegq_s16(vandq_s16(b, vdupq_n_s16(15)))),
        UShort => vshlq_u16(a, vnegq_s16(vandq_s16(b, vdupq_n_s16(15)))),
        Int => vshlq_s32(a, vnegq_s32(vandq_s32(b, vdupq_n_s32(31)))),
        UInt => vshlq_u32(a, vnegq_s32(vandq_s32(b, vdupq_n_s32(31)))),
        Long => vshlq_s64(a, vnegq_s64(vandq_s64(b, vdupq_n_s64(63)))),
        ULong => vshlq_u64(a, vnegq_s64(vandq_s64(b, vdupq_n_s64(63)))),
    }
    Min(a, b) {
        Char => vminq_s8(a, b),
        Short => vminq_s16(a, b),
        Int => vminq_s32(a, b),
        UChar => vminq_u8(a, b),
        UShort => vminq_u16(a, b),
        UInt => vminq_u32(a, b),
        Float => vbslq_f32(vcltq_f32(a, b), a, b),
        Double => vbslq_f64(vcltq_f64(a, b), a, b),
    }
    Max(a, b) {
        Char => vmaxq_s8(a, b),
        Short => vmaxq_s16(a, b),
        Int => vmaxq_s32(a, b),
        UChar => vmaxq_u8(a, b),
        UShort => vmaxq_u16(a, b),
        UInt => vmaxq_u32(a, b),
        Float => vbslq_f32(vcgtq_f32(a, b), a, b),
        Double => vbslq_f64(vcgtq_f64(a, b), a, b),
    }
    Abs(a) {
        Char => vabsq_s8(a),
        Short => vabsq_s16(a),
        Int => vabsq_s32(a),
        Long => vabsq_s64(a),
    }
    AbsDiff(a, b) {
        Char => vabdq_s8(a, b),
        Short => vabdq_s16(a, b),
        Int => vabdq_s32(a, b),
        UChar => vabdq_u8(a, b),
        UShort => vabdq_u16(a, b),
        UInt => vabdq_u32(a, b),
    }
    AddSat(a, b) {
        Char => vqaddq_s8(a, b),
        Short => vqaddq_s16(a, b),
        Int => vqaddq_s32(a, b),
        Long => vqaddq_s64(a, b),
        UChar => vqaddq_u8(a, b),
        UShort => vqaddq_u16(a, b),
        UInt => vqaddq_u32(a, b),
        ULong => vqaddq_u64(a, b),
    }
    SubSat(a, b) {
        Char => vqsubq_s8(a, b),
        Short => vqsubq_s16(a, b),
        Int => vqsubq_s32(a, b),
        Long => vqsubq_s64(a, b),
        UChar => vqsubq_u8(a, b),
        UShort => vqsubq_u16(a, b),
        UInt => vqsubq_u32(a, b),
        ULong => vqsubq_u64(a, b),
    }
    Hadd(a, b) {
        Char => vhaddq_s8(a, b),
        Short => vhaddq_s16(a, b),
        Int => vhaddq_s32(a, b),
        UChar => vhaddq_u8(a, b),
        UShort => vhaddq_u16(a, b),
        UInt => vhaddq_u32(a, b),
    }
    Rhadd(a, b) {
        Char => vrhaddq_s8(a, b),
        Short => vrhaddq_s16(a, b),
        Int => vrhaddq_s32(a, b),
        UChar => vrhaddq_u8(a, b),
        UShort => vrhaddq_u16(a, b),
        UInt => vrhaddq_u32(a, b),
    }
    MulHi() {}
}
