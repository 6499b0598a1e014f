use gentype::prelude::*;
use gentype::slice;

#[overload(types(f32, i32), slices)]
fn gap(a: Gen, b: Gen) -> Gen { a - b }

#[overload(types(f32), slices)]
fn is_small(x: Gen) -> Gen::Mask { x.cmp_lt(1.0) }

#[overload(types(f32), slices)]
fn owns(x: Gen, terms: Vec<f32>) -> Gen { x + terms[0] }

fn overloads(floats: &[f32], doubles: &[f64], vectors: &[Float4], owned: Vec<f32>, out: &mut [f32]) {
    let _ = gap::sum(doubles, doubles);
    let _ = gap::sum(vectors, vectors);
    let _ = gap::sum(floats, doubles);
    let _ = gap::sum(floats, 1u8);
    let _ = gap::sum(floats, owned);
    gap::map(floats, 1.0, &mut [0i32]);
    is_small::map(floats, out);
}

fn unbounded<T: gentype::Scalar>(x: &[T]) -> T {
    gap::sum(x, x)
}

fn built_ins(floats: &[f32], doubles: &[f64], ints: &mut [i32], out: &mut [f32]) {
    slice::pow(floats, doubles, out);
    slice::ldexp(floats, 2.0f32, out);
    slice::exp(&[1i32], ints);
    let _ = slice::sum_rtp(ints);
}

fn lanes(v: Float4, table: &mut [f32]) {
    let _ = compress(v, Int8::ZERO);
    let _ = mask_bits(v);
    let _ = reduce_xor(v);
    let _ = gather(table, v);
    scatter(v, table, Int2::ZERO);
}

fn main() {}
