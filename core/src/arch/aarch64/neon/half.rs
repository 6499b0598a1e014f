//! Halves, four at a time, by way of floats.

use core::arch::aarch64::*;
use core::mem::transmute;

use super::float::{by_pairs, sqrt};
use crate::Primitive;
use crate::arch::registers::{assemble, piece, piece_count};
use crate::arch::target::fpcr;
use crate::soft::odd;
use crate::types::mode::{Mode, Operation, Rounding};

#[inline]
#[target_feature(enable = "neon")]
fn widen(halves: uint16x4_t) -> float32x4_t {
    // SAFETY: both are four lanes of any 16 bits. The intrinsic for this asks for FP16.
    vcvt_f32_f16(unsafe { transmute::<uint16x4_t, float16x4_t>(halves) })
}

/// Rounds to nearest, and then steps the lanes that fell on the wrong side. A mask is -1.
#[inline]
#[target_feature(enable = "neon")]
fn narrow(mode: Mode, exact: float32x4_t) -> uint16x4_t {
    // SAFETY: as in `widen`.
    let nearest = unsafe { transmute::<float16x4_t, uint16x4_t>(vcvt_f16_f32(exact)) };
    let kept = widen(nearest);
    let upward = vorr_u16(vcltz_s16(vreinterpret_s16_u16(nearest)), vdup_n_u16(1));
    match mode {
        Mode::NearestEven => nearest,
        Mode::TowardZero => vadd_u16(nearest, vmovn_u32(vcagtq_f32(kept, exact))),
        Mode::Upward => vadd_u16(nearest, vand_u16(upward, vmovn_u32(vcltq_f32(kept, exact)))),
        Mode::Downward => vsub_u16(nearest, vand_u16(upward, vmovn_u32(vcgtq_f32(kept, exact)))),
    }
}

#[inline]
#[target_feature(enable = "neon")]
pub fn to_float<H: Primitive, F: Primitive>(halves: H) -> F {
    assemble(|at| widen(piece(&halves, at)))
}

#[inline]
#[target_feature(enable = "neon")]
pub fn from_float<F: Primitive, H: Primitive>(mode: Mode, floats: F) -> H {
    assemble(|at| narrow(mode, piece(&floats, at)))
}

/// A float that was rounded to odd gives the same half as the double would, in any mode.
#[inline]
#[target_feature(enable = "neon")]
pub fn from_double<R: Rounding, D: Primitive, H: Primitive>(_: R, doubles: D) -> H {
    assemble(|at| {
        let pair = |at| vcvtx_f32_f64(piece(&doubles, at % piece_count::<float64x2_t, D>()));
        narrow(R::MODE, vcombine_f32(pair(2 * at), pair(2 * at + 1)))
    })
}

#[inline]
#[target_feature(enable = "neon")]
pub fn nearest<V: Primitive>(operation: Operation, a: V, b: V, c: V) -> V {
    if const { V::LANES == 1 } {
        let [a, b, c]: [f32; 3] = [to_float(a), to_float(b), to_float(c)];
        return from_float(Mode::NearestEven, on_floats(operation, a, b, c));
    }
    assemble(|at| {
        let (a, b, c) = (widen(piece(&a, at)), widen(piece(&b, at)), widen(piece(&c, at)));
        // `rounding::arithmetic` says why each of these may be rounded again.
        let result = match operation {
            Operation::Add => vaddq_f32(a, b),
            Operation::Sub => vsubq_f32(a, b),
            Operation::Mul => vmulq_f32(a, b),
            Operation::Div => vdivq_f32(a, b),
            Operation::Sqrt => vsqrtq_f32(a),
            Operation::Fma => add_to_odd(vmulq_f32(a, b), c),
        };
        narrow(Mode::NearestEven, result)
    })
}

/// What `nearest` does between its conversions, in a form that LLVM can vectorise a loop of.
#[inline]
#[target_feature(enable = "neon")]
fn on_floats(operation: Operation, a: f32, b: f32, c: f32) -> f32 {
    match operation {
        Operation::Add => a + b,
        Operation::Sub => a - b,
        Operation::Mul => a * b,
        Operation::Div => a / b,
        Operation::Sqrt => sqrt(a),
        Operation::Fma => odd::add_float(a * b, c, Mode::NearestEven),
    }
}

/// Two roundings in one direction are as good as one.
#[inline]
#[target_feature(enable = "neon")]
pub fn directed_fma<V: Primitive>(mode: Mode, a: V, b: V, c: V) -> V {
    by_pairs([a, b, c], |a, b, c| {
        let wide = |[low, high]: [uint16x4_t; 2]| [widen(low), widen(high)];
        let [low, high] = fpcr::fma_floats(mode, wide(a), wide(b), wide(c));
        [narrow(mode, low), narrow(mode, high)]
    })
}

/// The vector form of `soft::odd::add_float`.
#[inline]
#[target_feature(enable = "neon")]
fn add_to_odd(a: float32x4_t, b: float32x4_t) -> float32x4_t {
    let sum = vaddq_f32(a, b);
    let b_part = vsubq_f32(sum, a);
    let error = vaddq_f32(vsubq_f32(a, vsubq_f32(sum, b_part)), vsubq_f32(b, b_part));
    let lowest_bit = vshrq_n_u32::<31>(vcagtq_f32(error, vdupq_n_f32(0.0)));
    let (sum, error) = (vreinterpretq_u32_f32(sum), vreinterpretq_u32_f32(error));
    let too_large = vandq_u32(vshrq_n_u32::<31>(veorq_u32(error, sum)), lowest_bit);
    vreinterpretq_f32_u32(vorrq_u32(vsubq_u32(sum, too_large), lowest_bit))
}
