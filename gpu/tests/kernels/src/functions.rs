//! A user's own generated functions.

use gentype::prelude::*;

#[overload(types(f16, f32, f64))]
fn lerp(a: Gen, b: Gen, t: Gen) -> Gen {
    fma(t, b - a, a)
}

#[overload(types(i8, i32), alias(unsigned))]
fn churn(a: Gen, b: Gen) -> Gen {
    (a * b + a) << b
}

fn square_half(x: f16) -> f16 {
    mul_rte(x, x)
}

fn square_pair(x: Half2) -> Half2 {
    x * x
}

fn square_float(x: f32) -> f32 {
    x * x
}

#[wrap(f16 = square_half, f32 = square_float, packed(f16 = square_pair))]
fn square(x: Gen) -> Gen;

#[derive(Clone, Copy, Gentype)]
struct Rgb {
    r: f32,
    g: f32,
    b: f32,
}

#[dispatch]
fn brightness(pixel: Float3) -> f32 {
    let colour = Rgb { r: pixel.x(), g: pixel.y(), b: pixel.z() };
    let Rgb { r, g, b } = clamp(lerp(colour, square(colour), 0.25), 0.0, 1.0);
    // A GPU's assembler must not fuse these.
    r * 0.3 + g * 0.6 + b * 0.1
}

/// With a constant sign, the compiler would like to use a float instruction.
#[kernel]
pub fn signs(floats: &mut Float4, doubles: &mut Double4) {
    let (float, double) = (floats.x(), doubles.x());
    *floats = Float4::new(copysign(float, 1.0), copysign(float, -1.0), fabs(float), (-*floats).x());
    *doubles =
        Double4::new(copysign(double, 1.0), copysign(double, -1.0), fabs(double), (-*doubles).x());
}

#[kernel]
pub fn generated(input: &[Float3], floats: &mut Float4, halves: &mut Half4, bytes: &mut UChar4) {
    let pixel = input[get_global_id(0)];
    *floats =
        Float4::new(brightness(pixel), sin(pixel.x() * 1e9), pixel.y() % 0.3, pixel.z() / 0.7);
    let narrow = convert_half3(pixel);
    halves.set_xyz(lerp(square(narrow), narrow, f16::from_f32_const(0.3)));
    *bytes = churn(as_uchar4(pixel.x()), as_uchar4(pixel.y()));
}
