//! Powers, roots and quotients. A whole exponent is passed as a double.

use super::exponential::exponential;
use super::{Precise, log, pair};

fn is_odd(x: f64) -> bool {
    (x % 2.0).abs() == 1.0
}

/// `e^(y ln(x))`, which is a NaN wherever that formula is.
pub fn powr(x: f64, y: f64) -> Precise {
    exponential(log(x) * Precise::exactly(y))
}

/// `x^y`. It serves for `pown` too.
pub fn pow(x: f64, y: f64) -> Precise {
    match x {
        _ if y == 0.0 || x == 1.0 || x == -1.0 && y.is_infinite() => Precise::exactly(1.0),
        _ if x < 0.0 && x.is_finite() && y != y.trunc() => Precise::NAN,
        _ if is_odd(y) => powr(x.abs(), y).times_sign(x),
        _ => powr(x.abs(), y),
    }
}

/// `x^(1/n)`.
pub fn rootn(x: f64, n: f64) -> Precise {
    let root = |x| exponential(log(x) / Precise::exactly(n));
    match n {
        0.0 => Precise::NAN,
        _ if is_odd(n) => root(x.abs()).times_sign(x),
        _ => root(x),
    }
}

/// The cube root.
pub fn cbrt(x: f64) -> Precise {
    rootn(x, 3.0)
}

/// The square root.
pub fn sqrt(x: f64) -> Precise {
    if x <= 0.0 || !x.is_finite() {
        return Precise::exactly(x.sqrt());
    }
    let Precise(mantissa, exponent) = Precise::exactly(x);
    Precise::from(mantissa.scaled(exponent & 1).sqrt()).scaled(exponent >> 1)
}

/// `1 / sqrt(x)`.
pub fn rsqrt(x: f64) -> Precise {
    Precise::exactly(1.0) / sqrt(x)
}

/// `x / y`.
pub fn divide(x: f64, y: f64) -> Precise {
    Precise::exactly(x) / Precise::exactly(y)
}

/// `1 / x`.
pub fn recip(x: f64) -> Precise {
    divide(1.0, x)
}

/// `sqrt(x^2 + y^2)`.
pub fn hypot(x: f64, y: f64) -> Precise {
    let (long, short) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
    match long {
        f64::INFINITY => Precise::exactly(long),
        _ if x.is_nan() || y.is_nan() => Precise::NAN,
        0.0 => Precise::exactly(0.0),
        _ => {
            let ratio = divide(short, long).pair();
            Precise::exactly(long) * (ratio * ratio + pair(1)).sqrt().into()
        }
    }
}
