//! Exponentials.

use super::logarithm::{LN_2, LN_10};
use super::{Pair, Precise, TINY, pair};

/// `e^x` is far outside every format beyond this.
const REACH: f64 = 2000.0;

/// `e^x - 1`, for `|x| <= ln(2) / 2`.
fn series(x: Pair) -> Pair {
    (2..24).rev().fold(pair(1), |sum, n| sum * x / pair(n) + pair(1)) * x
}

/// `e^x`.
pub(super) fn exponential(x: Precise) -> Precise {
    let x = match x.0.0 {
        f64::NEG_INFINITY => return Precise::exactly(0.0),
        head if !head.is_finite() => return x,
        head if x.approximate().abs() > REACH => pair(REACH.copysign(head)),
        _ => x.pair(),
    };
    let doublings = (x.0 / LN_2.0).round();
    Precise::from(series(x - *LN_2 * pair(doublings)) + pair(1)).scaled(doublings as i32)
}

/// `e^x`.
pub fn exp(x: f64) -> Precise {
    exponential(Precise::exactly(x))
}

/// `2^x`.
pub fn exp2(x: f64) -> Precise {
    exponential(Precise::exactly(x) * (*LN_2).into())
}

/// `10^x`.
pub fn exp10(x: f64) -> Precise {
    exponential(Precise::exactly(x) * (*LN_10).into())
}

/// `e^x - 1`.
pub fn expm1(x: f64) -> Precise {
    match x {
        _ if x.abs() < TINY => Precise::exactly(x),
        _ if x.abs() < 0.34 => series(pair(x)).into(),
        _ if x < 100.0 => (exp(x).pair() - pair(1)).into(),
        _ => exp(x),
    }
}
