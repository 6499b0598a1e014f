//! The gamma function and its logarithm.

use super::circular::HALF_PI;
use super::exponential::exponential;
use super::logarithm::ln;
use super::{Pair, Precise, TINY, log, pair, recip, sinpi};

/// The even Bernoulli numbers from the second on, as fractions.
const BERNOULLI: [(i32, i32); 10] = [
    (1, 6),
    (-1, 30),
    (1, 42),
    (-1, 30),
    (5, 66),
    (-691, 2730),
    (7, 6),
    (-3617, 510),
    (43867, 798),
    (-174_611, 330),
];

/// `ln(Γ(x))` for `x` above zero, by Stirling's series once the recurrence has made `x` large.
fn stirling(mut x: Pair) -> Pair {
    let mut skipped = pair(1);
    while x.0 < 30.0 {
        (skipped, x) = (skipped * x, x + pair(1));
    }
    let series = (1..11).zip(BERNOULLI).rev().fold(pair(0), |sum, (n, (top, bottom))| {
        sum / (x * x) + pair(top) / pair(bottom * 2 * n * (2 * n - 1))
    });
    let constant = ln((HALF_PI.scaled(2).sqrt() / skipped).into());
    (x - pair(0.5)) * ln(x.into()) - x + constant + series / x
}

fn is_pole(x: f64) -> bool {
    x <= 0.0 && x == x.floor()
}

/// `ln|Γ(x)|`. Near its zeros, only the absolute error is small.
pub fn lgamma(x: f64) -> Precise {
    match x {
        _ if x.is_nan() => Precise::NAN,
        _ if is_pole(x) || x.is_infinite() => Precise::exactly(f64::INFINITY),
        1.0 | 2.0 => Precise::exactly(0.0),
        _ if x.abs() < TINY => -log(x.abs()),
        1e100.. => Precise::exactly(x) * (log(x).pair() - pair(1)).into(),
        0.0.. => stirling(pair(x)).into(),
        _ => {
            let product = Precise::from(HALF_PI.scaled(1)) / sinpi(x).times_sign(sign(x));
            (ln(product) - stirling(pair(1) - pair(x))).into()
        }
    }
}

fn sign(x: f64) -> f64 {
    if x > 0.0 || x.floor() % 2.0 == 0.0 { 1.0 } else { -1.0 }
}

/// The sign that `lgamma_r` gives: 0 at a pole, and a NaN where any will do.
pub fn gamma_sign(x: f64) -> Precise {
    match x {
        _ if !x.is_finite() => Precise::NAN,
        _ => Precise::exactly(if is_pole(x) { 0.0 } else { sign(x) }),
    }
}

/// `Γ(x)`.
pub fn tgamma(x: f64) -> Precise {
    match x {
        _ if x.abs() < TINY => recip(x),
        _ if is_pole(x) => Precise::NAN,
        _ => exponential(lgamma(x)).times_sign(sign(x)),
    }
}
