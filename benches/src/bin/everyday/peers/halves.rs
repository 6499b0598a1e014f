//! `a * b + c` on halves, in intrinsics: by way of floats, unless the processor has it.

use std::arch::x86_64::*;

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use gentype::Isa;
use half::f16;

const NEAREST: i32 = _MM_FROUND_TO_NEAREST_INT;

pub fn multiply_add<const FUSED: bool>(inputs: [&[f16]; 3], out: &mut [f16]) {
    match Isa::current() {
        // SAFETY: the instruction set in use has the feature.
        Isa::Avx512Fp16 => unsafe { natively::<FUSED>(inputs, out) },
        _ if FUSED => fused(inputs, out),
        _ => rounded_twice(inputs, out),
    }
}

#[inline(always)]
fn map<R: Pod>([a, b, c]: [&[f16]; 3], out: &mut [f16], function: impl Fn(R, R, R) -> R) {
    let inputs = cast_slice(a).iter().zip(cast_slice(b)).zip(cast_slice(c));
    for (out, ((&a, &b), &c)) in cast_slice_mut(out).iter_mut().zip(inputs) {
        *out = function(a, b, c);
    }
}

#[target_feature(enable = "avx512fp16")]
fn natively<const FUSED: bool>(inputs: [&[f16]; 3], out: &mut [f16]) {
    map(inputs, out, |a, b, c| {
        let (a, b, c) = (_mm512_castsi512_ph(a), _mm512_castsi512_ph(b), _mm512_castsi512_ph(c));
        let sum =
            if FUSED { _mm512_fmadd_ph(a, b, c) } else { _mm512_add_ph(_mm512_mul_ph(a, b), c) };
        _mm512_castph_si512(sum)
    });
}

for_each_width!(
    /// The sum is rounded to a float first, so it is now and then one value out.
    pub fn fused(inputs: [&[f16]; 3], out: &mut [f16]) {
        map::<Halves>(inputs, out, |a, b, c| {
            to_halves::<NEAREST>(fmadd(from_halves(a), from_halves(b), from_halves(c)))
        });
    }

    pub fn rounded_twice(inputs: [&[f16]; 3], out: &mut [f16]) {
        map::<Halves>(inputs, out, |a, b, c| {
            let product = to_halves::<NEAREST>(mul(from_halves(a), from_halves(b)));
            to_halves::<NEAREST>(add(from_halves(product), from_halves(c)))
        });
    }
);
