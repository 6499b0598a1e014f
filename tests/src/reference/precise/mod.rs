//! The functions that cannot be exact, by plain series on pairs of doubles.
//!
//! They are good to a thousandth of a double's last place, which the `mpfr` program in `proof/`
//! checks. Special values follow Annex F of C99 and the edge cases of OpenCL C.

mod circular;
mod error_function;
mod exponential;
mod gamma;
mod hyperbolic;
mod inverse_circular;
mod logarithm;
mod pair;
mod power;

use std::ops::{Div, Mul, Neg};

pub use self::circular::*;
pub use self::error_function::*;
pub use self::exponential::*;
pub use self::gamma::*;
pub use self::hyperbolic::*;
pub use self::inverse_circular::*;
pub use self::logarithm::*;
use self::pair::{Pair, exponent, pair, scaled};
pub use self::power::*;
use super::intrinsics::{nearest, value};
use crate::check::Expected;
use crate::format::Format;

/// Below this, a function with a slope at zero is a line, and the tail of a pair might underflow.
const TINY: f64 = 1e-100;

/// A function's true result: a pair times a power of two. A zero, an infinity or a NaN is exact.
#[derive(Clone, Copy, Debug)]
pub struct Precise(Pair, i32);

impl Precise {
    const NAN: Self = Self(Pair(f64::NAN, 0.0), 0);

    /// `(head + tail) * 2^scale`, where `tail` is below the last place of `head`.
    pub fn new(head: f64, tail: f64, scale: i32) -> Self {
        if is_special(head) {
            return Self(pair(head), 0);
        }
        let exponent = exponent(head);
        Self(Pair(head, tail).scaled(-exponent), scale + exponent)
    }

    /// The double itself.
    pub fn exactly(x: f64) -> Self {
        Self::new(x, 0.0, 0)
    }

    /// The nearest double, or a neighbour of it.
    pub fn approximate(self) -> f64 {
        self.pair().0
    }

    fn pair(self) -> Pair {
        self.0.scaled(self.1)
    }

    fn scaled(self, n: i32) -> Self {
        Self::new(self.0.0, self.0.1, self.1 + n)
    }

    /// Negated if `sign` has its sign bit set.
    fn times_sign(self, sign: f64) -> Self {
        if sign.is_sign_negative() { -self } else { self }
    }

    /// How many last places the bits are off by. A wrong special value is infinitely far off, and
    /// so is a zero of the wrong sign.
    pub fn error(self, format: Format, actual: u64) -> f64 {
        self.error_with_floor(format, actual, None)
    }

    /// As [`error`](Self::error), but results below `2^floor` have the last place of that number.
    pub fn error_with_floor(self, format: Format, actual: u64, floor: Option<i32>) -> f64 {
        let Self(Pair(head, tail), scale) = self;
        let require = |x| match Expected::Value(nearest(format, x)).admits(format, actual) {
            true => 0.0,
            false => f64::INFINITY,
        };
        if is_special(head) {
            return require(head);
        }
        let just_below_a_power = head.abs() == 1.0 && head * tail < 0.0;
        let exponent = scale - i32::from(just_below_a_power);
        if exponent > format.bias() + 1 {
            return require(f64::INFINITY.copysign(head));
        }
        let actual = value(format, actual) * head.signum();
        if actual.is_nan() || floor.is_none() && actual == 0.0 && actual.is_sign_negative() {
            return f64::INFINITY;
        }
        let lowest = floor.unwrap_or(1 - format.bias());
        let last_place = exponent.clamp(lowest, format.bias()) - format.fraction_bits() as i32;
        let Pair(head, tail) = Pair(head.abs(), tail * head.signum()).scaled(scale - last_place);
        if actual == f64::INFINITY {
            // It stands for the first power of two out of range, and for all that rounds to that.
            let short = scaled(1.0, format.bias() + 1 - last_place) - head - tail;
            return if short <= 0.5 { 0.0 } else { short };
        }
        (scaled(actual, -last_place) - head - tail).abs()
    }
}

/// Whether this is a zero, an infinity or a NaN.
fn is_special(x: f64) -> bool {
    x == 0.0 || !x.is_finite()
}

impl From<Pair> for Precise {
    fn from(Pair(head, tail): Pair) -> Self {
        Self::new(head, tail, 0)
    }
}

impl Neg for Precise {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0, self.1)
    }
}

impl Mul for Precise {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        match self.0.0 * other.0.0 {
            special if is_special(special) => Self::exactly(special),
            _ => Self::from(self.0 * other.0).scaled(self.1 + other.1),
        }
    }
}

impl Div for Precise {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        match self.0.0 / other.0.0 {
            special if is_special(special) => Self::exactly(special),
            _ => Self::from(self.0 / other.0).scaled(self.1 - other.1),
        }
    }
}

/// `x + x * step / 3 + x * step^2 / 5 + ...`, for `|x| <= 1/5`. It is the inverse hyperbolic
/// tangent if `step` is `x^2`, and the inverse tangent if it is `-x^2`.
fn odd_series(x: Pair, step: Pair) -> Pair {
    (0..23).rev().fold(pair(0), |sum, n| sum * step + pair(1) / pair(2 * n + 1)) * x
}
