//! Whole tasks on floats of any length, in intrinsics.

use std::arch::x86_64::{_CMP_EQ_OQ, _CMP_GT_OQ};
use std::f32::consts::{LN_2, LOG2_E};

use bytemuck::cast;

use super::{EPSILON, floats, fold, split, split_mut};

/// Adding it rounds to a whole number, and leaves that as a biased exponent in the low bits.
const ROUNDER: f32 = (3 << 22) as f32 + 127.0;
/// What `LN_2` lacks.
const LN_2_LOW: f32 = -1.904_654_2e-9;
/// Of `(exp(r) - 1) / r` within `ln(2) / 2` of zero, highest first.
const EXP_SERIES: [f32; 5] = [0.008_247_39, 0.041_899_767, 0.166_683_96, 0.499_991_27, 0.999_999_4];

for_each_width!(
    pub fn softmax(xs: &[f32], out: &mut [f32]) {
        let top = splat(floats::maximum(xs));
        // No argument is positive, so nothing overflows.
        let exp = |x| {
            let x = max(splat(-87.0), sub(x, top));
            let rounded = fmadd(x, splat(LOG2_E), splat(ROUNDER));
            let n = sub(rounded, splat(ROUNDER));
            let r = fmadd(n, splat(-LN_2_LOW), fmadd(n, splat(-LN_2), x));
            let mut series = splat(EXP_SERIES[0]);
            for &next in &EXP_SERIES[1..] {
                series = fmadd(series, r, splat(next));
            }
            let scale = cast(left_32::<23>(cast(rounded)));
            fmadd(mul(series, r), scale, scale)
        };
        let ((xs, rest), (out, out_rest)) = (split(xs), split_mut(out));
        let last = exp(load_rest(rest, f32::NEG_INFINITY));
        let mut total = splat(0.0);
        for (out, &x) in out.iter_mut().zip(xs) {
            *out = exp(x);
            total = add(total, *out);
        }
        let scale = splat(1.0 / sum_of_lanes(add(total, last)));
        for out in out {
            *out = mul(*out, scale);
        }
        store_rest(out_rest, mul(last, scale));
    }

    pub fn layer_norm(xs: &[f32], gains: &[f32], biases: &[f32], out: &mut [f32]) {
        let (count, (xs, rest)) = (xs.len() as f32, split(xs));
        let plus = |a, b| add(a, b);
        let mean =
            sum_of_lanes(add(fold(xs, splat(0.0), plus, plus), load_rest(rest, 0.0))) / count;
        let (last, mean) = (load_rest(rest, mean), splat(mean));
        let step = |total, x| fmadd(sub(x, mean), sub(x, mean), total);
        let variance = sum_of_lanes(step(fold(xs, splat(0.0), step, plus), last)) / count;
        let scale = splat(1.0 / (variance + EPSILON).sqrt());
        let normalise = |x, gain, bias| fmadd(mul(sub(x, mean), scale), gain, bias);
        let ((gains, gain), (biases, bias)) = (split(gains), split(biases));
        let (out, out_rest) = split_mut(out);
        for (((out, &x), &gain), &bias) in out.iter_mut().zip(xs).zip(gains).zip(biases) {
            *out = normalise(x, gain, bias);
        }
        store_rest(out_rest, normalise(last, load_rest(gain, 0.0), load_rest(bias, 0.0)));
    }

    /// Carries no indices: it notes the best block, and reads only that one again.
    pub fn argmax(xs: &[f32]) -> Option<usize> {
        const BLOCK: usize = 32 * LANES;
        let (blocks, rest) = xs.as_chunks::<BLOCK>();
        let (mut start, mut top) = (0, f32::NEG_INFINITY);
        let larger = |top, x| max(x, top);
        for (index, block) in blocks.iter().enumerate() {
            let found =
                max_of_lanes(fold(split(block).0, splat(f32::NEG_INFINITY), larger, larger));
            if found > top {
                (start, top) = (index * BLOCK, found);
            }
        }
        let found = floats::maximum(rest);
        if found > top {
            (start, top) = (blocks.len() * BLOCK, found);
        }
        let (whole, rest) = split(&xs[start..]);
        for (index, &x) in whole.iter().enumerate() {
            let found = bits(compare::<_CMP_EQ_OQ>(x, splat(top)));
            if found != 0 {
                return Some(start + index * LANES + found.trailing_zeros() as usize);
            }
        }
        Some(start + whole.len() * LANES + rest.iter().position(|&x| x == top)?)
    }

    pub fn filter(xs: &[f32], threshold: f32, out: &mut [f32]) -> usize {
        assert!(out.len() >= xs.len() + LANES);
        let ((whole, rest), mut kept) = (split(xs), 0);
        let mut append = |x| {
            let above = compare::<_CMP_GT_OQ>(x, splat(threshold));
            // SAFETY: no more are kept than `xs` has, and `out` is longer by a register.
            unsafe {
                out.as_mut_ptr().add(kept).cast::<Floats>().write_unaligned(compress(above, x))
            };
            kept += bits(above).count_ones() as usize;
        };
        for &x in whole {
            append(x);
        }
        append(load_rest(rest, threshold));
        kept
    }
);
