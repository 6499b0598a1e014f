//! Halves, eight at a time, by way of floats. The steps are those of [`soft::half`](crate::soft::half).

use core::arch::wasm32::*;

use crate::Primitive;
use crate::arch::registers::{assemble, piece};
use crate::types::mode::Operation;

/// The difference between the two exponent biases, in a float's exponent field.
const REBIAS: u32 = (127 - 15) << 23;
const SMALLEST_NORMAL: f32 = 1.0 / 16384.0;

/// The lower four and the upper four, as floats.
#[inline(always)]
fn widen(halves: v128) -> [v128; 2] {
    #[inline(always)]
    fn four(signed: v128) -> v128 {
        let magnitude = v128_and(i32x4_shl(signed, 13), u32x4_splat(0x7FFF << 13));
        let is_special = i32x4_ge(magnitude, u32x4_splat(0x7C00 << 13));
        let is_subnormal = i32x4_lt(magnitude, u32x4_splat(0x0400 << 13));
        let rebiased = i32x4_add(
            i32x4_add(magnitude, u32x4_splat(REBIAS)),
            v128_and(is_special, u32x4_splat(REBIAS)),
        );
        // A subnormal is lent a leading one. A subtraction takes that back.
        let lent = i32x4_add(rebiased, v128_and(is_subnormal, u32x4_splat(1 << 23)));
        let size = f32x4_sub(lent, v128_and(is_subnormal, f32x4_splat(SMALLEST_NORMAL)));
        v128_or(size, v128_and(signed, i32x4_splat(i32::MIN)))
    }
    [four(i32x4_extend_low_i16x8(halves)), four(i32x4_extend_high_i16x8(halves))]
}

/// Rounds to nearest. Every NaN gives the same one.
#[inline(always)]
fn narrow(low: v128, high: v128) -> v128 {
    #[inline(always)]
    fn four(floats: v128) -> v128 {
        let size = f32x4_pmin(f32x4_abs(floats), f32x4_splat(65536.0));
        // Beside this power of two a float's last place is the half's, so the addition does the rounding.
        let binade =
            i32x4_max(v128_and(size, f32x4_splat(f32::INFINITY)), f32x4_splat(SMALLEST_NORMAL));
        let rounder = i32x4_add(binade, u32x4_splat(13 << 23));
        let digits = i32x4_sub(f32x4_add(size, rounder), rounder);
        let field = u32x4_shr(i32x4_sub(binade, f32x4_splat(SMALLEST_NORMAL)), 13);
        let number =
            v128_bitselect(i32x4_add(field, digits), u32x4_splat(0x7E00), f32x4_eq(size, size));
        v128_or(number, v128_and(i32x4_shr(floats, 31), i32x4_splat(-0x8000)))
    }
    i16x8_narrow_i32x4(four(low), four(high))
}

/// The product of two halves is exact in a float, and this adds to it [rounded to odd](crate::soft::odd).
#[inline(always)]
fn fused(a: v128, b: v128, c: v128) -> v128 {
    let product = f32x4_mul(a, b);
    let sum = f32x4_add(product, c);
    let c_part = f32x4_sub(sum, product);
    let error = f32x4_add(f32x4_sub(product, f32x4_sub(sum, c_part)), f32x4_sub(c, c_part));
    let inexact = u32x4_shr(f32x4_gt(f32x4_abs(error), f32x4_splat(0.0)), 31);
    v128_or(i32x4_sub(sum, v128_and(u32x4_shr(v128_xor(sum, error), 31), inexact)), inexact)
}

/// For the other operations a float has enough digits that rounding twice is as good as once.
#[inline(always)]
fn apply(operation: Operation, a: v128, b: v128, c: v128) -> v128 {
    match operation {
        Operation::Add => f32x4_add(a, b),
        Operation::Sub => f32x4_sub(a, b),
        Operation::Mul => f32x4_mul(a, b),
        Operation::Div => f32x4_div(a, b),
        Operation::Sqrt => f32x4_sqrt(a),
        Operation::Fma => fused(a, b, c),
    }
}

#[inline(always)]
pub fn nearest<V: Primitive>(operation: Operation, [a, b, c]: [V; 3]) -> V {
    assemble(
        #[inline(always)]
        |at| {
            let (a, b, c) = (widen(piece(&a, at)), widen(piece(&b, at)), widen(piece(&c, at)));
            narrow(apply(operation, a[0], b[0], c[0]), apply(operation, a[1], b[1], c[1]))
        },
    )
}
