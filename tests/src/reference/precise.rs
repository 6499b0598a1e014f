//! Elementary functions to about 100 bits, by plain series on pairs of doubles.

use std::ops::{Add, Div, Mul, Neg};
use std::sync::LazyLock;

use super::intrinsics::{PI, PI_BITS, frexp, ldexp, nearest, value};
use crate::check::Expected;
use crate::format::{DOUBLE, Format};

/// A double, and a correction below its last place.
#[derive(Clone, Copy, Debug)]
struct Pair(f64, f64);

impl Pair {
    fn sum(a: f64, b: f64) -> Self {
        let sum = a + b;
        let from_b = sum - a;
        Self(sum, (a - (sum - from_b)) + (b - from_b))
    }
}

fn pair(x: impl Into<f64>) -> Pair {
    Pair(x.into(), 0.0)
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
        Self::sum(head, (self + -other * pair(head)).0 / other.0)
    }
}

static LN_2: LazyLock<Pair> = LazyLock::new(|| ln(2.0));

static HALF_PI: LazyLock<Pair> = LazyLock::new(|| {
    let digits = u128::try_from(&*PI >> (PI_BITS - 103)).expect("105 bits fit");
    let (high, low) = ((digits >> 52) as f64, (digits % (1 << 52)) as f64);
    Pair::sum(times_power_of_two(high, -52), times_power_of_two(low, -104))
});

fn times_power_of_two(x: f64, n: i32) -> f64 {
    f64::from_bits(ldexp(DOUBLE, x.to_bits(), n))
}

fn split(x: f64) -> (f64, i32) {
    let (mantissa, exponent) = frexp(DOUBLE, x.to_bits());
    (f64::from_bits(mantissa), exponent)
}

/// For `x` from 1/2 to 2.
fn ln(x: f64) -> Pair {
    let ratio = pair(x - 1.0) / Pair::sum(x, 1.0);
    let square = ratio * ratio;
    (0..33).rev().fold(pair(0), |sum, n| sum * square + pair(2) / pair(2 * n + 1)) * ratio
}

/// A function's true result: a pair times a power of two. A zero, an infinity or a NaN is exact.
#[derive(Clone, Copy, Debug)]
pub struct Precise(Pair, i32);

impl Precise {
    fn exactly(x: f64) -> Self {
        Self(pair(x), 0)
    }

    /// How many last places the bits are off by. A wrong special value is infinitely far off.
    pub fn error(self, format: Format, actual: u64) -> f64 {
        let Self(Pair(head, tail), scale) = self;
        let require = |x| match Expected::Value(nearest(format, x)).admits(format, actual) {
            true => 0.0,
            false => f64::INFINITY,
        };
        if head == 0.0 || !head.is_finite() {
            return require(head);
        }
        let (mantissa, exponent) = split(head);
        let just_below_a_power = mantissa.abs() == 0.5 && head * tail < 0.0;
        let exponent = exponent - 1 + scale - i32::from(just_below_a_power);
        if exponent > format.bias() {
            return require(f64::INFINITY.copysign(head));
        }
        let last_place = exponent.max(1 - format.bias()) - format.fraction_bits() as i32;
        let difference = times_power_of_two(value(format, actual), -scale) - head - tail;
        times_power_of_two(difference.abs(), scale - last_place)
    }
}

/// `2^x`.
pub fn exp2(x: f64) -> Precise {
    if x.is_nan() || x.abs() > 1200.0 {
        return Precise::exactly(x.exp2());
    }
    let power = pair(x - x.round()) * *LN_2;
    let series = (1..24).rev().fold(pair(1), |sum, n| sum * power / pair(n) + pair(1));
    Precise(series, x.round() as i32)
}

/// The base-2 logarithm.
pub fn log2(x: f64) -> Precise {
    if x <= 0.0 || !x.is_finite() {
        return Precise::exactly(x.log2());
    }
    // Keeps the exponent zero near one, where a sum would cancel.
    let (mantissa, exponent) = match split(x) {
        (mantissa, exponent) if mantissa < 0.75 => (2.0 * mantissa, exponent - 1),
        parts => parts,
    };
    Precise(ln(mantissa) / *LN_2 + pair(exponent), 0)
}

/// `1 / sqrt(x)`.
pub fn rsqrt(x: f64) -> Precise {
    if x <= 0.0 || !x.is_finite() {
        return Precise::exactly(1.0 / x.sqrt());
    }
    let halved = split(x).1 / 2;
    let near_one = times_power_of_two(x, -2 * halved);
    let root = pair(near_one.sqrt());
    Precise(pair(2) / (root + pair(near_one) / root), -halved)
}

/// `sin(2πx)`.
pub fn sin_turns(x: f64) -> Precise {
    match x {
        0.0 => Precise::exactly(x),
        // The sine is linear here, and a pair would underflow.
        _ if x.abs() < 1e-100 => Precise(pair(split(x).0) * *HALF_PI, split(x).1 + 2),
        _ => sine_ahead(x, 0),
    }
}

/// `cos(2πx)`.
pub fn cos_turns(x: f64) -> Precise {
    sine_ahead(x, 1)
}

fn sine_ahead(turns: f64, more_quarters: i32) -> Precise {
    let quarters = turns % 1.0 * 4.0;
    let quadrant = (quarters.round() as i32 + more_quarters).rem_euclid(4);
    let angle = pair(quarters - quarters.round()) * *HALF_PI;
    let series = |first: i32| {
        (0..14)
            .rev()
            .map(|n| 2 * n + first)
            .fold(pair(1), |sum, n| pair(1) + -sum * angle * angle / pair(n * (n + 1)))
    };
    let unsigned = if quadrant % 2 == 0 { angle * series(2) } else { series(1) };
    Precise(if quadrant < 2 { unsigned } else { -unsigned } + pair(0), 0)
}
