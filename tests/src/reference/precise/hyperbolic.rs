//! Hyperbolic functions and their inverses.

use super::logarithm::{ln, ln_one_plus};
use super::{Precise, TINY, exp, expm1, pair};

/// Beyond this, `e^-x` is lost beside `e^x`.
const ONE_SIDED: f64 = 50.0;

/// Beyond this, 1 is lost beside `x^2`.
const HUGE: f64 = 1e20;

/// The hyperbolic sine.
pub fn sinh(x: f64) -> Precise {
    let doubled = match x.abs() {
        size if size < TINY => return Precise::exactly(x),
        size if size < ONE_SIDED => (expm1(size).pair() - expm1(-size).pair()).into(),
        size => exp(size),
    };
    doubled.scaled(-1).times_sign(x)
}

/// The hyperbolic cosine.
pub fn cosh(x: f64) -> Precise {
    let rising = exp(x.abs());
    let both = || (rising.pair() + pair(1) / rising.pair()).into();
    if x.abs() < ONE_SIDED { both() } else { rising }.scaled(-1)
}

/// The hyperbolic tangent.
pub fn tanh(x: f64) -> Precise {
    if x.is_infinite() {
        return Precise::exactly(x.signum());
    }
    let rise = expm1(-2.0 * x.abs().clamp(0.0, ONE_SIDED));
    (-rise / (rise.pair() + pair(2)).into()).times_sign(x)
}

/// The inverse hyperbolic sine.
pub fn asinh(x: f64) -> Precise {
    let size = pair(x.abs());
    let unsigned = match size.0 {
        _ if size.0 < TINY || !x.is_finite() => return Precise::exactly(x),
        HUGE.. => ln(Precise::from(size).scaled(1)),
        _ => ln_one_plus(size + size * size / ((size * size + pair(1)).sqrt() + pair(1))),
    };
    Precise::from(unsigned).times_sign(x)
}

/// The inverse hyperbolic cosine.
pub fn acosh(x: f64) -> Precise {
    let excess = pair(x) - pair(1);
    match x {
        f64::INFINITY => Precise::exactly(x),
        HUGE.. => ln(Precise::exactly(x).scaled(1)).into(),
        1.0.. => ln_one_plus(excess + (excess * (excess + pair(2))).sqrt()).into(),
        _ => Precise::NAN,
    }
}

/// The inverse hyperbolic tangent.
pub fn atanh(x: f64) -> Precise {
    let doubled = match x.abs() {
        ..TINY => return Precise::exactly(x),
        size @ ..1.0 => ln_one_plus(pair(2.0 * size) / (pair(1) - pair(size))).into(),
        1.0 => Precise::exactly(f64::INFINITY),
        _ => Precise::NAN,
    };
    doubled.scaled(-1).times_sign(x)
}
