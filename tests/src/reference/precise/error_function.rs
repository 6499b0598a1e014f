//! The error function and its complement.

use super::circular::HALF_PI;
use super::exponential::exponential;
use super::{Precise, pair};

/// The series serves below this, and the continued fraction above.
const BORDER: f64 = 3.0;

/// `e^(-x^2) / sqrt(π)`.
fn bell(x: f64) -> Precise {
    exponential(-Precise::exactly(x) * Precise::exactly(x)) / HALF_PI.scaled(1).sqrt().into()
}

/// The error function.
pub fn erf(x: f64) -> Precise {
    if x.abs() >= BORDER {
        return Precise::from(pair(1) - erfc(x.abs()).pair()).times_sign(x);
    }
    let (step, terms) = (pair(2.0 * x) * pair(x), 20 + (20.0 * x.abs()) as i32);
    let series = (1..terms).rev().fold(pair(1), |sum, n| sum * step / pair(2 * n + 1) + pair(1));
    bell(x) * Precise::exactly(2.0 * x) * series.into()
}

/// `1 - erf(x)`.
pub fn erfc(x: f64) -> Precise {
    match x {
        f64::INFINITY => Precise::exactly(0.0),
        BORDER.. => {
            let levels = (1..20 + (900.0 / (x * x)) as i32).rev();
            let fraction = levels.fold(pair(x), |tail, n| pair(x) + pair(n) * pair(0.5) / tail);
            bell(x) / fraction.into()
        }
        _ => (pair(1) - erf(x).pair()).into(),
    }
}
