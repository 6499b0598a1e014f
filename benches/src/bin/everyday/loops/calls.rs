//! Calls from `#[dispatch]` to code that is not marked with it.

use std::ops::Mul;

use bytemuck::{cast_slice, cast_slice_mut};
use gentype::prelude::*;
use gentype_benches::report::Report;
use rayon::prelude::*;

use crate::jobs::floats::{self, CHUNK};
use crate::peers::CUBIC;

#[derive(Clone, Copy)]
struct Complex<V> {
    re: V,
    im: V,
}

#[inline]
fn product(a: Complex<Float8>, b: Complex<Float8>) -> Complex<Float8> {
    Complex { re: fma(a.re, b.re, -(a.im * b.im)), im: fma(a.re, b.im, a.im * b.re) }
}

impl<V: GenFloat> Mul for Complex<V> {
    type Output = Self;

    #[inline]
    fn mul(self, b: Self) -> Self {
        Self { re: fma(self.re, b.re, -(self.im * b.im)), im: fma(self.re, b.im, self.im * b.re) }
    }
}

#[dispatch]
fn with_helper(zs: &[[Float8; 2]], out: &mut [[Float8; 2]]) {
    for (out, &[re, im]) in out.iter_mut().zip(zs) {
        let mut total = Complex { re: Float8::splat(CUBIC[0]), im: Float8::ZERO };
        for &next in &CUBIC[1..] {
            total = product(total, Complex { re, im });
            total.re += next;
        }
        *out = [total.re, total.im];
    }
}

#[dispatch]
fn with_operator(zs: &[[Float8; 2]], out: &mut [[Float8; 2]]) {
    for (out, &[re, im]) in out.iter_mut().zip(zs) {
        let mut total = Complex { re: Float8::splat(CUBIC[0]), im: Float8::ZERO };
        for &next in &CUBIC[1..] {
            total = total * Complex { re, im };
            total.re += next;
        }
        *out = [total.re, total.im];
    }
}

#[overload(types(f32), widths(16))]
fn cubic(x: Gen) -> Gen {
    fma(fma(fma(x, CUBIC[0], CUBIC[1]), x, CUBIC[2]), x, CUBIC[3])
}

/// Stands for a helper with several callers, which LLVM has left as a function.
#[inline(never)]
fn outlined_cubic(x: Float16) -> Float16 {
    cubic(x)
}

#[dispatch]
fn apply(xs: &[Float16], out: &mut [Float16], function: impl Fn(Float16) -> Float16) {
    for (out, &x) in out.iter_mut().zip(xs) {
        *out = function(x);
    }
}

#[dispatch]
fn in_parallel_chunks(xs: &mut [Float16]) {
    xs.par_chunks_mut(CHUNK / 16).for_each(|chunk| {
        for v in chunk {
            *v = fma(fma(fma(*v, CUBIC[0], CUBIC[1]), *v, CUBIC[2]), *v, CUBIC[3]);
        }
    });
}

#[dispatch]
fn in_parallel(xs: &mut [Float16]) {
    xs.par_iter_mut()
        .for_each(|v| *v = fma(fma(fma(*v, CUBIC[0], CUBIC[1]), *v, CUBIC[2]), *v, CUBIC[3]));
}

pub fn run(report: &mut Report) {
    report.section("Calls out of #[dispatch]");
    floats::complex_cubic(report, "#[inline] helper, Complex<Float8>", |zs, out| {
        with_helper(cast_slice(zs), cast_slice_mut(out));
    });
    floats::complex_cubic(report, "#[inline] operator, Complex<Float8>", |zs, out| {
        with_operator(cast_slice(zs), cast_slice_mut(out));
    });
    floats::cubic(report, "closure as an argument", |xs, out| {
        apply(cast_slice(xs), cast_slice_mut(out), |x| {
            fma(fma(fma(x, CUBIC[0], CUBIC[1]), x, CUBIC[2]), x, CUBIC[3])
        });
    });
    floats::cubic(report, "overload as an argument", |xs, out| {
        apply(cast_slice(xs), cast_slice_mut(out), cubic);
    });
    floats::cubic(report, "helper that is not inlined", |xs, out| {
        apply(cast_slice(xs), cast_slice_mut(out), outlined_cubic);
    });
    floats::parallel_cubic(report, "rayon, par_chunks_mut", |xs| {
        in_parallel_chunks(cast_slice_mut(xs))
    });
    floats::parallel_cubic(report, "rayon, par_iter_mut", |xs| in_parallel(cast_slice_mut(xs)));
}
