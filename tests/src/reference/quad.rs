//! Geometry and angles in quadruple precision, where no product of doubles overflows.

use rustc_apfloat::ieee::Double;
pub use rustc_apfloat::ieee::Quad;
use rustc_apfloat::{Float, FloatConvert};

use super::intrinsics::{PI, PI_BITS, value};
use crate::format::Format;

/// The value of a float of any format.
pub fn read(format: Format, x: u64) -> Quad {
    Double::from_bits(value(format, x).to_bits().into()).convert(&mut false).value
}

/// A whole number.
pub fn number(n: u128) -> Quad {
    Quad::from_u128(n).value
}

/// π.
pub fn pi() -> Quad {
    number(u128::try_from(&*PI >> (PI_BITS - 120)).expect("122 bits")).scalbn(-120)
}

/// `a / b`.
pub fn quotient(a: Quad, b: Quad) -> Quad {
    (a / b).value
}

/// `a - b`, lane by lane.
pub fn difference(a: &[Quad], b: &[Quad]) -> Vec<Quad> {
    a.iter().zip(b).map(|(&a, &b)| (a - b).value).collect()
}

/// The sum of the products.
pub fn dot(a: &[Quad], b: &[Quad]) -> Quad {
    a.iter().zip(b).fold(Quad::ZERO, |sum, (&a, &b)| a.mul_add(b, sum).value)
}

/// The square root of a finite number, by Newton's method.
pub fn sqrt(x: Quad) -> Quad {
    if x.is_zero() {
        return x;
    }
    let scale = x.ilogb() / 2;
    let near_one: Double = x.scalbn(-2 * scale).convert(&mut false).value;
    let rough = f64::from_bits(near_one.to_bits() as u64).sqrt();
    let rough = read(crate::format::DOUBLE, rough.to_bits()).scalbn(scale);
    (rough + quotient(x, rough)).value.scalbn(-1)
}

/// The Euclidean length.
pub fn length(p: &[Quad]) -> Quad {
    sqrt(dot(p, p))
}

/// `|actual - exact| / unit`. An infinity counts as the next power of two, or as `exact` if that is
/// as far out.
pub fn error(format: Format, actual: u64, exact: Quad, unit: Quad) -> f64 {
    let mut actual = read(format, actual);
    if actual.is_infinite() {
        actual = number(1).scalbn(format.bias() + 1).max(exact.abs()).copy_sign(actual);
    }
    let ratio: Double = quotient((actual - exact).value, unit).abs().convert(&mut false).value;
    f64::from_bits(ratio.to_bits() as u64)
}

/// The error in units of the last place of `exact`.
pub fn ulps(format: Format, actual: u64, exact: Quad) -> f64 {
    let exponent = exact.ilogb().max(1 - format.bias());
    error(format, actual, exact, number(1).scalbn(exponent - format.fraction_bits() as i32))
}
