//! The sine, cosine and tangent of radians, half turns and turns.

use std::sync::LazyLock;

use num_bigint::{BigInt, Sign};

use super::{Pair, Precise, TINY, exponent, pair, scaled};
use crate::reference::intrinsics::{PI, PI_BITS};

/// The fraction bits kept of an angle in quarter turns. No double cancels more than 62 of them.
const KEPT: i32 = 192;

pub(super) static HALF_PI: LazyLock<Pair> =
    LazyLock::new(|| to_pair(&(&*PI >> (PI_BITS as i32 - KEPT))).scaled(-KEPT - 1));

/// In fixed point, with as many fraction bits as [`PI`].
static TWO_OVER_PI: LazyLock<BigInt> = LazyLock::new(|| (BigInt::from(2) << (2 * PI_BITS)) / &*PI);

fn to_pair(number: &BigInt) -> Pair {
    let digits = number.iter_u32_digits().rev();
    let size = digits.fold(pair(0), |sum, digit| sum.scaled(32) + pair(digit));
    if number.sign() == Sign::Minus { -size } else { size }
}

/// A whole number of quarter turns, and at most an eighth of a turn more in radians.
#[derive(Clone, Copy)]
struct Angle(i32, Precise);

impl Angle {
    fn of_radians(x: f64) -> Self {
        if x.abs() < 0.75 || !x.is_finite() {
            return Self(0, if x.is_finite() { Precise::exactly(x) } else { Precise::NAN });
        }
        let last_place = exponent(x) - 52;
        let product = &*TWO_OVER_PI * scaled(x, -last_place) as i64;
        let quarters = product >> (PI_BITS as i32 - last_place - KEPT);
        let whole = (&quarters + (BigInt::from(1) << (KEPT - 1))) >> KEPT;
        let rest = to_pair(&(quarters - (&whole << KEPT))).scaled(-KEPT);
        Self(i32::try_from(whole % 4).expect("it is small"), (rest * *HALF_PI).into())
    }

    fn of_half_turns(x: f64) -> Self {
        let quarters = x % 2.0 * 2.0;
        let rest = Precise::exactly(quarters - quarters.round());
        Self(quarters.round() as i32, rest * (*HALF_PI).into())
    }

    /// The sine so many quarter turns further on. An exact zero has the sign of `zero`.
    fn sine(self, ahead: i32, zero: f64) -> Precise {
        let (quadrant, rest) = ((self.0 + ahead).rem_euclid(4), self.1.pair());
        let square = if rest.0.abs() < TINY { pair(0) } else { rest * rest };
        let series = |first: i32| {
            let steps = (0..14).rev().map(|n| 2 * n + first);
            Precise::from(steps.fold(pair(1), |sum, n| pair(1) - sum * square / pair(n * (n + 1))))
        };
        match if quadrant % 2 == 0 { self.1 * series(2) } else { series(1) } {
            Precise(Pair(0.0, _), _) => Precise::exactly(0f64.copysign(zero)),
            unsigned if quadrant < 2 => unsigned,
            unsigned => -unsigned,
        }
    }
}

/// The sine.
pub fn sin(x: f64) -> Precise {
    Angle::of_radians(x).sine(0, x)
}

/// The cosine.
pub fn cos(x: f64) -> Precise {
    Angle::of_radians(x).sine(1, 0.0)
}

/// The tangent.
pub fn tan(x: f64) -> Precise {
    let angle = Angle::of_radians(x);
    angle.sine(0, x) / angle.sine(1, 0.0)
}

/// `sin(πx)`.
pub fn sinpi(x: f64) -> Precise {
    Angle::of_half_turns(x).sine(0, x)
}

/// `cos(πx)`.
pub fn cospi(x: f64) -> Precise {
    Angle::of_half_turns(x).sine(1, 0.0)
}

/// `tan(πx)`. The quotient has the signs that OpenCL gives to the zeros and the poles.
pub fn tanpi(x: f64) -> Precise {
    sinpi(x) / cospi(x)
}

/// `sin(2πx)`.
pub fn sin_turns(x: f64) -> Precise {
    Angle::of_half_turns(x % 1.0 * 2.0).sine(0, if x == 0.0 { x } else { 0.0 })
}

/// `cos(2πx)`.
pub fn cos_turns(x: f64) -> Precise {
    cospi(x % 1.0 * 2.0)
}

/// Radians as degrees.
pub fn degrees(x: f64) -> Precise {
    Precise::exactly(x) * (pair(90) / *HALF_PI).into()
}

/// Degrees as radians.
pub fn radians(x: f64) -> Precise {
    Precise::exactly(x) * (*HALF_PI / pair(90)).into()
}

/// The multiple of `2^last_place`, of at most `digits` bits, that is nearest to a multiple of π/2.
///
/// Its digits are the denominator of a convergent of the continued fraction of `2^last_place * 2/π`.
pub fn hardest_angle(digits: u32, last_place: i32) -> f64 {
    let unit = 1u128 << 127;
    let fraction = (&*TWO_OVER_PI >> (PI_BITS as i32 - last_place - 127)) % unit;
    let (mut long, mut short) = (unit, u128::try_from(fraction).expect("it is below the unit"));
    let (mut earlier, mut denominator) = (0, 1);
    while let Some(next) = long.checked_div(short).map(|times| times * denominator + earlier)
        && next >> digits == 0
    {
        (long, short, earlier, denominator) = (short, long % short, denominator, next);
    }
    scaled(denominator as f64, last_place)
}
