//! The mistakes of the first hour.

use gentype::Scalar;
use gentype::prelude::*;

fn scalar_first(x: Float4) {
    let _ = max(0.0, x);
}

fn scalar_base(x: Float4) -> Float4 {
    pow(2.0, x)
}

fn scalar_choice(x: Float4) {
    let _ = select(0.0, x, x.cmp_gt(0.0));
}

fn mask_first(a: Float4, b: Float4) -> Float4 {
    select(a.cmp_gt(b), a, b)
}

fn scalar_mask_first(a: f32, b: f32) -> f32 {
    select(a > b, a, b)
}

fn compared(x: Float4) {
    let _ = x > 0.0;
}

fn compared_with_a_vector(x: Int8) {
    let _ = x <= x;
}

fn magnitude(x: Float4) -> Float4 {
    abs(x)
}

fn generic<T: GenFloat + Scalar>(x: Vector<T, 16>) -> Vector<T, 16> {
    exp(x)
}

#[overload(types(signed))]
fn negated_mask(x: Gen) -> Gen {
    select(x, 0, -x.cmp_eq(3))
}

#[overload(types(signed))]
fn negated_flag(x: Gen, flag: bool) -> Gen {
    if -flag { x } else { x }
}

#[overload(types(floats))]
fn positive(x: Gen) -> Gen {
    select(x, 0.0, x > 0.0)
}

#[overload(types(floats))]
fn rectified(x: Gen) -> Gen {
    max(0.0, x)
}

struct LayerNorm;

#[overload(types(floats))]
fn layer_norm(x: Gen) -> Gen {
    x
}

#[overload(types(floats))]
fn out_of_range(x: Gen) -> Gen {
    (x + 1e-8) * 1e6 + 1e-4 * 1e-4
}

fn main() {
    let _ = (LayerNorm, layer_norm(1.0f32));
}
