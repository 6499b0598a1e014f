//! Dual numbers: a value with its derivative, for every float type and width.
//!
//! Compute with `Dual::variable(x)` in place of `x`, and the result's `slope` is the derivative.

use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

use gentype::prelude::*;

/// `value + slope * e`, where `e * e` is zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dual<T> {
    /// The result.
    pub value: T,
    /// Its derivative with respect to the variable.
    pub slope: T,
}

#[overload(types(floats))]
impl Dual<Gen> {
    /// The variable that derivatives are taken with respect to.
    pub fn variable(value: Gen) -> Self {
        Self { value, slope: Gen::ONE }
    }

    /// A value that does not depend on the variable.
    pub fn constant(value: Gen) -> Self {
        Self { value, slope: Gen::ZERO }
    }

    /// The chain rule, given a function's value and derivative at this point.
    pub fn chain(self, value: Gen, derivative: Gen) -> Self {
        Self { value, slope: self.slope * derivative }
    }

    /// The sine.
    pub fn sin(self) -> Self {
        let (sine, cosine) = sincos(self.value);
        self.chain(sine, cosine)
    }

    /// The cosine.
    pub fn cos(self) -> Self {
        let (sine, cosine) = sincos(self.value);
        self.chain(cosine, -sine)
    }

    /// The exponential.
    pub fn exp(self) -> Self {
        let power = exp(self.value);
        self.chain(power, power)
    }

    /// The natural logarithm.
    pub fn log(self) -> Self {
        self.chain(log(self.value), 1.0 / self.value)
    }

    /// The square root.
    pub fn sqrt(self) -> Self {
        let root = sqrt(self.value);
        self.chain(root, 0.5 / root)
    }
}

#[overload(types(floats))]
impl<R: OneOf<Dual<Gen>, Gen, Gen::Elem>> Add<R> for Dual<Gen> {
    type Output = Self;

    fn add(self, right: R) -> Self {
        match R {
            Dual::<Gen> => {
                Self { value: self.value + right.value, slope: self.slope + right.slope }
            }
            _ => Self { value: self.value + right, ..self },
        }
    }
}

#[overload(types(floats))]
impl<R: OneOf<Dual<Gen>, Gen, Gen::Elem>> Sub<R> for Dual<Gen> {
    type Output = Self;

    fn sub(self, right: R) -> Self {
        self + -right
    }
}

#[overload(types(floats))]
impl<R: OneOf<Dual<Gen>, Gen, Gen::Elem>> Mul<R> for Dual<Gen> {
    type Output = Self;

    fn mul(self, right: R) -> Self {
        match R {
            Dual::<Gen> => {
                let slope = fma(self.slope, right.value, self.value * right.slope);
                Self { value: self.value * right.value, slope }
            }
            _ => Self { value: self.value * right, slope: self.slope * right },
        }
    }
}

#[overload(types(floats))]
impl Div for Dual<Gen> {
    type Output = Self;

    fn div(self, right: Self) -> Self {
        let value = self.value / right.value;
        Self { value, slope: fma(-value, right.slope, self.slope) / right.value }
    }
}

#[overload(types(floats))]
impl Neg for Dual<Gen> {
    type Output = Self;

    fn neg(self) -> Self {
        Self { value: -self.value, slope: -self.slope }
    }
}

#[overload(types(floats))]
impl AddAssign for Dual<Gen> {
    fn add_assign(&mut self, right: Self) {
        *self = *self + right;
    }
}

#[overload(types(floats))]
impl Sum for Dual<Gen> {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::constant(Gen::ZERO), Add::add)
    }
}
