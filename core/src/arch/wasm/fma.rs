//! `a * b + c` rounded once to nearest. The relaxed instruction need not fuse, so these do it in steps.

use core::arch::wasm32::*;

use crate::soft;
use crate::types::mode::Rte;

/// The product is exact in a double. Rounding the sum twice is then harmless, unless the first
/// rounding has put it half way between two floats, or among the subnormal ones.
#[inline(always)]
pub fn floats(a: v128, b: v128, c: v128) -> v128 {
    let upper = |x| i64x2_shuffle::<1, 1>(x, x);
    let wide = f64x2_promote_low_f32x4;
    // Exact ties are common, so they must stay off the slow path.
    let sum = |a, b, c| {
        let (product, c) = (f64x2_mul(wide(a), wide(b)), wide(c));
        let sum = f64x2_add(product, c);
        (sum, v128_and(f64x2_eq(f64x2_sub(sum, product), c), f64x2_eq(f64x2_sub(sum, c), product)))
    };
    let (low, high) = (sum(a, b, c), sum(upper(a), upper(b), upper(c)));
    let result = narrowed(low.0, high.0);
    let is_exact = i32x4_shuffle::<0, 2, 4, 6>(low.1, high.1);
    let dropped = i32x4_shl(i32x4_shuffle::<0, 2, 4, 6>(low.0, high.0), 3);
    let is_tie = i32x4_eq(dropped, i32x4_splat(i32::MIN));
    let is_tiny = f32x4_le(f32x4_abs(result), f32x4_splat(f32::MIN_POSITIVE));
    let is_doubtful = v128_andnot(v128_or(is_tie, is_tiny), is_exact);
    if v128_any_true(is_doubtful) { floats_by_odd(a, b, c) } else { result }
}

#[cold]
#[inline(never)]
fn floats_by_odd(a: v128, b: v128, c: v128) -> v128 {
    let upper = |x| i64x2_shuffle::<1, 1>(x, x);
    let wide = f64x2_promote_low_f32x4;
    let sum = |a, b, c| odd_sum(f64x2_mul(wide(a), wide(b)), wide(c));
    narrowed(sum(a, b, c), sum(upper(a), upper(b), upper(c)))
}

/// Given a shuffle in place of the swizzle, LLVM would narrow the lanes one by one.
#[inline(always)]
fn narrowed(low: v128, high: v128) -> v128 {
    let (narrow, raise) = (f32x4_demote_f64x2_zero, u64x2(u64::MAX, 0x0706_0504_0302_0100));
    v128_or(narrow(low), i8x16_swizzle(narrow(high), raise))
}

/// The product is split exactly into two doubles. With the two small parts added to odd, one last
/// rounding gives the result, as Boldo and Melquiond have shown. That needs all in range.
#[inline(always)]
pub fn doubles(a: v128, b: v128, c: v128) -> v128 {
    let halves = |x| {
        let spread = f64x2_mul(x, f64x2_splat(134_217_729.0));
        let head = f64x2_sub(spread, f64x2_sub(spread, x));
        (head, f64x2_sub(x, head))
    };
    let (product, (a_head, a_tail), (b_head, b_tail)) = (f64x2_mul(a, b), halves(a), halves(b));
    let mut lost = f64x2_sub(f64x2_mul(a_head, b_head), product);
    for (a, b) in [(a_head, b_tail), (a_tail, b_head), (a_tail, b_tail)] {
        lost = f64x2_add(lost, f64x2_mul(a, b));
    }
    let (sum, error) = sum_and_error(product, c);
    let result = f64x2_add(sum, odd_sum(error, lost));
    // An overflow on the way leaves no finite result.
    let is_whole = f64x2_gt(f64x2_abs(product), f64x2_splat(1e-280));
    let is_finite = f64x2_lt(f64x2_abs(result), f64x2_splat(f64::INFINITY));
    // With a zero factor the first sum is exact, and has the right sign. A `Double3` always has one.
    let is_zero = v128_or(f64x2_eq(a, f64x2_splat(0.0)), f64x2_eq(b, f64x2_splat(0.0)));
    if i64x2_all_true(v128_or(v128_and(is_whole, is_finite), is_zero)) {
        v128_bitselect(sum, result, is_zero)
    } else {
        doubles_by_lanes(a, b, c)
    }
}

#[cold]
#[inline(never)]
fn doubles_by_lanes(a: v128, b: v128, c: v128) -> v128 {
    let lane = |of: fn(v128) -> f64| soft::fma::double::<Rte>(of(a), of(b), of(c));
    f64x2(lane(f64x2_extract_lane::<0>), lane(f64x2_extract_lane::<1>))
}

#[inline(always)]
fn sum_and_error(a: v128, b: v128) -> (v128, v128) {
    let sum = f64x2_add(a, b);
    let b_part = f64x2_sub(sum, a);
    (sum, f64x2_add(f64x2_sub(a, f64x2_sub(sum, b_part)), f64x2_sub(b, b_part)))
}

/// The sum of doubles, [rounded to odd](soft::odd). An infinite one stays so.
#[inline(always)]
fn odd_sum(a: v128, b: v128) -> v128 {
    let (sum, error) = sum_and_error(a, b);
    let inexact = u64x2_shr(f64x2_gt(f64x2_abs(error), f64x2_splat(0.0)), 63);
    let too_large = v128_and(u64x2_shr(v128_xor(sum, error), 63), inexact);
    v128_or(i64x2_sub(sum, too_large), inexact)
}
