//! The lane-wise instructions.

#![allow(
    unused_unsafe,
    reason = "the table allows for intrinsics that are unsafe, and these are not"
)]

use core::arch::wasm32::*;

use super::Simd128;
use crate::Scalar;
use crate::arch::instructions::{Registers, sole_table, table};

sole_table!(Simd128);

impl Registers for Simd128 {
    type Floats = v128;
    type Doubles = v128;
    type Integers = v128;

    #[inline(always)]
    unsafe fn top_bits<T: Scalar>(lanes: v128) -> u32 {
        match T::LANE_BITS {
            8 => i8x16_bitmask(lanes).into(),
            16 => i16x8_bitmask(lanes).into(),
            32 => i32x4_bitmask(lanes).into(),
            _ => i64x2_bitmask(lanes).into(),
        }
    }
}

/// The count of a shift, which the instruction takes modulo the lane's bits.
#[inline(always)]
fn count(lanes: v128) -> u32 {
    u32x4_extract_lane::<0>(lanes)
}

table! {
    Simd128:
    Add(a, b) {
        Char | UChar => i8x16_add(a, b),
        Short | UShort => i16x8_add(a, b),
        Int | UInt => i32x4_add(a, b),
        Long | ULong => i64x2_add(a, b),
        Float => f32x4_add(a, b),
        Double => f64x2_add(a, b),
    }
    Sub(a, b) {
        Char | UChar => i8x16_sub(a, b),
        Short | UShort => i16x8_sub(a, b),
        Int | UInt => i32x4_sub(a, b),
        Long | ULong => i64x2_sub(a, b),
        Float => f32x4_sub(a, b),
        Double => f64x2_sub(a, b),
    }
    Mul(a, b) {
        Short | UShort => i16x8_mul(a, b),
        Int | UInt => i32x4_mul(a, b),
        Long | ULong => i64x2_mul(a, b),
        Float => f32x4_mul(a, b),
        Double => f64x2_mul(a, b),
    }
    Div(a, b) {
        Float => f32x4_div(a, b),
        Double => f64x2_div(a, b),
    }
    And(a, b) {
        Char | UChar | Short | UShort | Int | UInt | Long | ULong | Float | Double => v128_and(a, b),
    }
    Or(a, b) {
        Char | UChar | Short | UShort | Int | UInt | Long | ULong | Float | Double => v128_or(a, b),
    }
    Xor(a, b) {
        Char | UChar | Short | UShort | Int | UInt | Long | ULong | Float | Double => v128_xor(a, b),
    }
    Equal(a, b) {
        Char | UChar => i8x16_eq(a, b),
        Short | UShort => i16x8_eq(a, b),
        Int | UInt => i32x4_eq(a, b),
        Long | ULong => i64x2_eq(a, b),
        Float => f32x4_eq(a, b),
        Double => f64x2_eq(a, b),
    }
    Less(a, b) {
        Char => i8x16_lt(a, b),
        Short => i16x8_lt(a, b),
        Int => i32x4_lt(a, b),
        UChar => u8x16_lt(a, b),
        UShort => u16x8_lt(a, b),
        UInt => u32x4_lt(a, b),
        Long => i64x2_lt(a, b),
        Float => f32x4_lt(a, b),
        Double => f64x2_lt(a, b),
    }
    LessOrEqual(a, b) {
        Float => f32x4_le(a, b),
        Double => f64x2_le(a, b),
    }
    Select(a, b, mask) {
        Char | UChar => v128_bitselect(b, a, i8x16_shr(mask, 7)),
        Short | UShort | Half => v128_bitselect(b, a, i16x8_shr(mask, 15)),
        Int | UInt | Float => v128_bitselect(b, a, i32x4_shr(mask, 31)),
        Long | ULong | Double => v128_bitselect(b, a, i64x2_shr(mask, 63)),
    }
    ShiftLeft(a, b) {
        Char | UChar => i8x16_shl(a, count(b)),
        Short | UShort => i16x8_shl(a, count(b)),
        Int | UInt => i32x4_shl(a, count(b)),
        Long | ULong => i64x2_shl(a, count(b)),
    }
    ShiftRight(a, b) {
        Char => i8x16_shr(a, count(b)),
        Short => i16x8_shr(a, count(b)),
        Int => i32x4_shr(a, count(b)),
        UChar => u8x16_shr(a, count(b)),
        UShort => u16x8_shr(a, count(b)),
        UInt => u32x4_shr(a, count(b)),
        Long => i64x2_shr(a, count(b)),
        ULong => u64x2_shr(a, count(b)),
    }
    Min(a, b) {
        Char => i8x16_min(a, b),
        Short => i16x8_min(a, b),
        Int => i32x4_min(a, b),
        UChar => u8x16_min(a, b),
        UShort => u16x8_min(a, b),
        UInt => u32x4_min(a, b),
        Float => f32x4_pmin(b, a),
        Double => f64x2_pmin(b, a),
    }
    Max(a, b) {
        Char => i8x16_max(a, b),
        Short => i16x8_max(a, b),
        Int => i32x4_max(a, b),
        UChar => u8x16_max(a, b),
        UShort => u16x8_max(a, b),
        UInt => u32x4_max(a, b),
        Float => f32x4_pmax(b, a),
        Double => f64x2_pmax(b, a),
    }
    Abs(a) {
        Char => i8x16_abs(a),
        Short => i16x8_abs(a),
        Int => i32x4_abs(a),
        Long => i64x2_abs(a),
    }
    AddSat(a, b) {
        Char => i8x16_add_sat(a, b),
        Short => i16x8_add_sat(a, b),
        UChar => u8x16_add_sat(a, b),
        UShort => u16x8_add_sat(a, b),
    }
    SubSat(a, b) {
        Char => i8x16_sub_sat(a, b),
        Short => i16x8_sub_sat(a, b),
        UChar => u8x16_sub_sat(a, b),
        UShort => u16x8_sub_sat(a, b),
    }
    Rhadd(a, b) {
        UChar => u8x16_avgr(a, b),
        UShort => u16x8_avgr(a, b),
    }
    // The backend has the first two.
    Sqrt() {}
    Fma() {}
    AbsDiff() {}
    Hadd() {}
    MulHi() {}
}
