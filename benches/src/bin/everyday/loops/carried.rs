//! Values and masks that are carried round a loop.

use bytemuck::{cast_slice, cast_slice_mut};
use gentype::prelude::*;
use gentype_benches::report::Report;

use crate::jobs::floats;
use crate::peers::MANDELBROT_STEPS;

#[dispatch]
fn maximum(xs: &[f32]) -> f32 {
    xs.iter().fold(f32::NEG_INFINITY, |m, &x| fmax(m, x))
}

#[dispatch]
fn squares(a: &[Float16]) -> Float16 {
    let mut s = Float16::ZERO;
    for &v in a {
        s = fma(v, v, s);
    }
    s
}

#[dispatch]
fn mandelbrot(re: &[Float16], im: &[Float16], out: &mut [Int16]) {
    for ((out, &re), &im) in out.iter_mut().zip(re).zip(im) {
        let (mut x, mut y) = (Float16::ZERO, Float16::ZERO);
        let (mut live, mut count) = (Int16::splat(-1), Int16::ZERO);
        for _ in 0..MANDELBROT_STEPS {
            live &= (x * x + y * y).cmp_le(4.0);
            if !any(live) {
                break;
            }
            count = select(count, count + 1, live);
            (x, y) = (x * x - y * y + re, fma(x + x, y, im));
        }
        *out = count;
    }
}

#[dispatch]
fn mandelbrot_in_pairs(re: &[Float16], im: &[Float16], out: &mut [Int16]) {
    for ((out, re), im) in out.chunks_exact_mut(2).zip(re.chunks_exact(2)).zip(im.chunks_exact(2)) {
        let (mut x, mut y) = ([Float16::ZERO; 2], [Float16::ZERO; 2]);
        let (mut live, mut count) = ([Int16::splat(-1); 2], [Int16::ZERO; 2]);
        for _ in 0..MANDELBROT_STEPS {
            for k in 0..2 {
                live[k] &= (x[k] * x[k] + y[k] * y[k]).cmp_le(4.0);
                count[k] = select(count[k], count[k] + 1, live[k]);
                (x[k], y[k]) = (x[k] * x[k] - y[k] * y[k] + re[k], fma(x[k] + x[k], y[k], im[k]));
            }
            if !any(live[0] | live[1]) {
                break;
            }
        }
        out.copy_from_slice(&count);
    }
}

pub fn run(report: &mut Report) {
    report.section("Carried round a loop");
    floats::maximum(report, "fold with fmax", maximum);
    floats::squares(report, "sum of squares, Float16", |xs| squares(cast_slice(xs)).to_array());
    floats::mandelbrot::<16>(report, "Mandelbrot, one Float16", |re, im, out| {
        mandelbrot(cast_slice(re), cast_slice(im), cast_slice_mut(out));
    });
    floats::mandelbrot::<32>(report, "Mandelbrot, two Float16", |re, im, out| {
        mandelbrot_in_pairs(cast_slice(re), cast_slice(im), cast_slice_mut(out));
    });
}
