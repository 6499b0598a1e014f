//! Plain Rust, which the compiler may vectorise with the same features as the intrinsics have.

use half::f16;

use super::{BYTE_POLYNOMIAL, CUBIC, EPSILON, GREY_WEIGHTS, MANDELBROT_STEPS, map};

#[inline(always)]
fn cubic_of(x: f32) -> f32 {
    CUBIC[0].mul_add(x, CUBIC[1]).mul_add(x, CUBIC[2]).mul_add(x, CUBIC[3])
}

/// The compiler may not reorder a sum of floats, so this one comes in parts.
#[inline(always)]
fn sum(xs: &[f32], term: impl Fn(f32) -> f32) -> f32 {
    let (blocks, rest) = xs.as_chunks::<64>();
    let mut totals = [0.0; 64];
    for block in blocks {
        for (total, &x) in totals.iter_mut().zip(block) {
            *total += term(x);
        }
    }
    totals.into_iter().chain(rest.iter().map(|&x| term(x))).sum()
}

for_each_width!(
    pub fn maximum(xs: &[f32]) -> f32 {
        xs.iter().fold(f32::NEG_INFINITY, |top, &x| top.max(x))
    }

    pub fn squares(xs: &[f32]) -> [f32; 16] {
        let mut totals = [0.0; 16];
        for block in xs.as_chunks::<16>().0 {
            for (total, &x) in totals.iter_mut().zip(block) {
                *total = x.mul_add(x, *total);
            }
        }
        totals
    }

    pub fn mandelbrot(re: &[f32], im: &[f32], out: &mut [i32]) {
        for ((out, &re), &im) in out.iter_mut().zip(re).zip(im) {
            let (mut x, mut y, mut count) = (0.0f32, 0.0f32, 0);
            while count < MANDELBROT_STEPS && x * x + y * y <= 4.0 {
                (x, y, count) = (x * x - y * y + re, (x + x).mul_add(y, im), count + 1);
            }
            *out = count as i32;
        }
    }

    pub fn complex_cubic(zs: &[f32], out: &mut [f32]) {
        map(zs, out, |[x, y]: [[f32; 8]; 2]| {
            let (mut re, mut im) = ([CUBIC[0]; 8], [0.0; 8]);
            for &next in &CUBIC[1..] {
                for k in 0..8 {
                    let product = re[k].mul_add(x[k], -(im[k] * y[k]));
                    (re[k], im[k]) = (product + next, re[k].mul_add(y[k], im[k] * x[k]));
                }
            }
            [re, im]
        });
    }

    pub fn cubic(xs: &[f32], out: &mut [f32]) {
        map(xs, out, cubic_of);
    }

    pub fn cubic_in_place(xs: &mut [f32]) {
        for x in xs {
            *x = cubic_of(*x);
        }
    }

    pub fn keep_finite(xs: &[f32], out: &mut [f32]) {
        map(xs, out, |x: f32| if x.is_finite() { x } else { 0.0 });
    }

    pub fn keep_normal(xs: &[f32], out: &mut [f32]) {
        map(xs, out, |x: f32| if x.is_normal() { x } else { 0.0 });
    }

    pub fn half_operators(inputs: [&[f16]; 3], out: &mut [f16]) {
        let [a, b, c] = inputs;
        for (((out, &a), &b), &c) in out.iter_mut().zip(a).zip(b).zip(c) {
            *out = a * b + c;
        }
    }

    pub fn half_fma(inputs: [&[f16]; 3], out: &mut [f16]) {
        let [a, b, c] = inputs;
        for (((out, &a), &b), &c) in out.iter_mut().zip(a).zip(b).zip(c) {
            *out = f16::from_f32(a.to_f32().mul_add(b.to_f32(), c.to_f32()));
        }
    }

    pub fn find(bytes: &[u8], needle: u8) -> Option<usize> {
        bytes.iter().position(|&byte| byte == needle)
    }

    pub fn count(bytes: &[u8], needle: u8) -> usize {
        bytes.iter().filter(|&&byte| byte == needle).count()
    }

    pub fn multiply(a: &[u8], b: &[u8], out: &mut [u8]) {
        for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
            *out = a.wrapping_mul(b);
        }
    }

    pub fn polynomial(xs: &[u8], out: &mut [u8]) {
        map(xs, out, |x: u8| {
            BYTE_POLYNOMIAL
                .iter()
                .fold(0u8, |total, &next| total.wrapping_mul(x).wrapping_add(next))
        });
    }

    pub fn brighten(xs: &[i8], by: i8, out: &mut [i8]) {
        map(xs, out, |x: i8| x.saturating_add(by));
    }

    pub fn grey(rgb: &[u8], out: &mut [u8]) {
        let [red, green, blue] = GREY_WEIGHTS;
        for (out, &[r, g, b]) in out.iter_mut().zip(rgb.as_chunks().0) {
            *out = ((u16::from(r) * red + u16::from(g) * green + u16::from(b) * blue) >> 8) as u8;
        }
    }

    pub fn softmax(xs: &[f32], out: &mut [f32]) {
        let top = maximum(xs);
        map(xs, out, |x: f32| (x - top).exp());
        let scale = 1.0 / sum(out, |x| x);
        for out in out {
            *out *= scale;
        }
    }

    pub fn layer_norm(xs: &[f32], gains: &[f32], biases: &[f32], out: &mut [f32]) {
        let mean = sum(xs, |x| x) / xs.len() as f32;
        let variance = sum(xs, |x| (x - mean) * (x - mean)) / xs.len() as f32;
        let scale = 1.0 / (variance + EPSILON).sqrt();
        for (((out, &x), &gain), &bias) in out.iter_mut().zip(xs).zip(gains).zip(biases) {
            *out = ((x - mean) * scale).mul_add(gain, bias);
        }
    }

    pub fn argmax(xs: &[f32]) -> Option<usize> {
        let top = maximum(xs);
        xs.iter().position(|&x| x == top)
    }

    /// Stores every element, so that there is no branch to mispredict.
    pub fn filter(xs: &[f32], threshold: f32, out: &mut [f32]) -> usize {
        let mut kept = 0;
        for &x in xs {
            out[kept] = x;
            kept += usize::from(x > threshold);
        }
        kept
    }
);
