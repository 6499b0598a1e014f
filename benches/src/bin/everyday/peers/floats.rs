//! Short loops over floats, in intrinsics.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_slice, cast_slice_mut};

use super::{CUBIC, MANDELBROT_STEPS, fold, map, split};

for_each_width!(
    /// The instruction gives its second operand beside a NaN, so this skips them as `fmax` does.
    pub fn maximum(xs: &[f32]) -> f32 {
        let (whole, rest) = split(xs);
        let step = |top, x| max(x, top);
        let top = fold(whole, splat(f32::NEG_INFINITY), step, step);
        max_of_lanes(step(top, load_rest(rest, f32::NEG_INFINITY)))
    }

    /// Sixteen totals and no more, because more would round differently.
    pub fn squares(xs: &[f32]) -> [f32; 16] {
        let mut totals = [splat(0.0); 16 / LANES];
        for block in cast_slice::<_, [Floats; 16 / LANES]>(xs) {
            for (total, &x) in totals.iter_mut().zip(block) {
                *total = fmadd(x, x, *total);
            }
        }
        cast(totals)
    }

    /// Follows up to 32 points at a time.
    pub fn mandelbrot<const POINTS: usize>(re: &[f32], im: &[f32], out: &mut [i32]) {
        let registers = POINTS / LANES;
        let [re, im] = [re, im].map(|part| cast_slice::<_, Floats>(part).chunks_exact(registers));
        for ((out, re), im) in cast_slice_mut(out).chunks_exact_mut(registers).zip(re).zip(im) {
            let (mut x, mut y, mut counts) = ([splat(0.0); 4], [splat(0.0); 4], [splat_32(0); 4]);
            for _ in 0..MANDELBROT_STEPS {
                let mut live = 0;
                for k in 0..registers {
                    // A point that has left never comes back, so no mask needs carrying.
                    let (xx, yy) = (mul(x[k], x[k]), mul(y[k], y[k]));
                    let inside = compare::<_CMP_LE_OQ>(add(xx, yy), splat(4.0));
                    counts[k] = count_where(counts[k], inside);
                    live |= bits(inside);
                    y[k] = fmadd(add(x[k], x[k]), y[k], im[k]);
                    x[k] = add(sub(xx, yy), re[k]);
                }
                if live == 0 {
                    break;
                }
            }
            out.copy_from_slice(&counts[..registers]);
        }
    }

    /// Eight real parts and then eight imaginary ones suit 256 bits, on AVX-512 too.
    pub fn complex_cubic(zs: &[f32], out: &mut [f32]) {
        map(zs, out, |[x, y]: [__m256; 2]| {
            let (mut re, mut im) = (_mm256_set1_ps(CUBIC[0]), _mm256_setzero_ps());
            for &next in &CUBIC[1..] {
                let product = _mm256_fmsub_ps(re, x, _mm256_mul_ps(im, y));
                im = _mm256_fmadd_ps(re, y, _mm256_mul_ps(im, x));
                re = _mm256_add_ps(product, _mm256_set1_ps(next));
            }
            [re, im]
        });
    }

    pub fn cubic(xs: &[f32], out: &mut [f32]) {
        let [a, b, c, d] = CUBIC;
        map(xs, out, |x| fmadd(fmadd(fmadd(splat(a), x, splat(b)), x, splat(c)), x, splat(d)));
    }

    pub fn cubic_in_place(xs: &mut [f32]) {
        let [a, b, c, d] = CUBIC;
        for x in cast_slice_mut::<_, Floats>(xs) {
            *x = fmadd(fmadd(fmadd(splat(a), *x, splat(b)), *x, splat(c)), *x, splat(d));
        }
    }

    pub fn keep_finite(xs: &[f32], out: &mut [f32]) {
        map(xs, out, |x: Floats| {
            let size = cast(and(cast(x), splat_32(i32::MAX)));
            keep(compare::<_CMP_LE_OQ>(size, splat(f32::MAX)), x)
        });
    }

    pub fn keep_normal(xs: &[f32], out: &mut [f32]) {
        map(xs, out, |x: Floats| {
            let size = cast(and(cast(x), splat_32(i32::MAX)));
            let finite = compare::<_CMP_LE_OQ>(size, splat(f32::MAX));
            keep(both(finite, compare::<_CMP_GE_OQ>(size, splat(f32::MIN_POSITIVE))), x)
        });
    }
);
