//! The spellings that outside programs are written against.

use gentype::prelude::*;

use crate::half;

#[overload(types(f16, f32, f64))]
pub fn lerp(a: Gen, b: Gen, t: Gen) -> Gen {
    fma(t, b - a, a)
}

#[overload(types(i8, i16, i32, i64), alias(unsigned))]
pub fn toggle(a: Gen, b: Gen) -> Gen {
    a ^ b
}

#[wrap(f16 = square_half, f32 = square_float, packed(f16 = square_half2))]
pub fn square(x: Gen) -> Gen;

fn square_half(x: f16) -> f16 {
    fma(x, x, f16::ZERO)
}

fn square_float(x: f32) -> f32 {
    x * x
}

fn square_half2(x: Half2) -> Half2 {
    x * x
}

#[derive(Clone, Copy, Gentype)]
struct Rgb {
    r: f32,
    g: f32,
    b: f32,
}

#[dispatch]
fn blend(a: &[Float8], b: &[Float8], out: &mut [Float8]) {
    for ((a, b), out) in a.iter().zip(b).zip(out) {
        *out = lerp(*a, *b, 0.25);
    }
}

#[test]
fn types_and_built_ins() {
    let a = Float4::from([1.0, 2.0, 3.0, 4.0]);
    let b = Float4::splat(0.5);
    let c: [f32; 4] = fma(a, b, a * b).to_array();
    let d = select(a, b, Int4::from([0, -1, 0, -1]));
    assert_eq!((c, d.to_array()), ([1.0, 2.0, 3.0, 4.0], [1.0, 0.5, 3.0, 0.5]));
    assert_eq!((clamp(1.5f32, 0.0, 1.0), clamp(a, 0.0, 1.0)), (1.0, Float4::ONE));
}

#[test]
fn macros() {
    assert_eq!(lerp(half(1.0), half(3.0), half(0.5)), half(2.0));
    assert_eq!(toggle(ULong16::MAX, 1), ULong16::splat(u64::MAX - 1));
    assert_eq!(square(Half3::literal(3)), Half3::literal(9));
    assert_eq!(square(Rgb { r: 1.0, g: 2.0, b: 3.0 }).b, 9.0);
    let mut out = [Float8::ZERO];
    blend(&[Float8::ZERO], &[Float8::splat(8.0)], &mut out);
    assert_eq!(out, [Float8::splat(2.0)]);
}
