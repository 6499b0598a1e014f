//! Arithmetic to about 100 bits, on pairs of doubles.

use std::ops::{Add, Div, Mul, Neg, Sub};

/// A double, and a correction below its last place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair(pub f64, pub f64);

pub(super) fn pair(x: impl Into<f64>) -> Pair {
    Pair(x.into(), 0.0)
}

impl Pair {
    pub fn sum(a: f64, b: f64) -> Self {
        let sum = a + b;
        let from_b = sum - a;
        Self(sum, (a - (sum - from_b)) + (b - from_b))
    }

    pub fn sqrt(self) -> Self {
        let root = pair(self.0.sqrt());
        if root.0 == 0.0 { root } else { (root + self / root) * pair(0.5) }
    }

    pub fn scaled(self, n: i32) -> Self {
        Self(scaled(self.0, n), scaled(self.1, n))
    }
}

/// `x * 2^n`. It may round twice if the result is subnormal.
pub(super) fn scaled(x: f64, n: i32) -> f64 {
    let step = n.clamp(-1000, 1000);
    let product = x * f64::from_bits(((1023 + step) as u64) << 52);
    if step == n { product } else { scaled(product, n - step) }
}

/// The exponent of the leading bit of a finite number that is not zero.
pub(super) fn exponent(x: f64) -> i32 {
    match x.abs().to_bits() {
        subnormal if subnormal >> 52 == 0 => subnormal.ilog2() as i32 - 1074,
        normal => (normal >> 52) as i32 - 1023,
    }
}

impl Neg for Pair {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0, -self.1)
    }
}

impl Add for Pair {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let heads = Self::sum(self.0, other.0);
        Self::sum(heads.0, heads.1 + self.1 + other.1)
    }
}

impl Sub for Pair {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.add(-other)
    }
}

impl Mul for Pair {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let head = self.0 * other.0;
        Self::sum(head, self.0.mul_add(other.0, -head) + self.0 * other.1 + self.1 * other.0)
    }
}

impl Div for Pair {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        let head = self.0 / other.0;
        Self::sum(head, (other.0.mul_add(-head, self.0) + self.1 - head * other.1) / other.0)
    }
}
