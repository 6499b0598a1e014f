//! Logarithms.

use std::sync::LazyLock;

use super::{Pair, Precise, TINY, odd_series, pair};

// 2 is (3/2)(4/3), and 10 is 2^3 (5/4).
pub(super) static LN_2: LazyLock<Pair> =
    LazyLock::new(|| ln_near_one(pair(0.5)) - ln_near_one(pair(-0.25)));
pub(super) static LN_10: LazyLock<Pair> =
    LazyLock::new(|| *LN_2 * pair(3) + ln_near_one(pair(0.25)));

/// `ln(1 + x)`, for `x` from -1/4 to 1/2.
fn ln_near_one(x: Pair) -> Pair {
    let ratio = x / (x + pair(2));
    odd_series(ratio, ratio * ratio) * pair(2)
}

/// `ln(1 + x)`, for a finite `x` above -1.
pub(super) fn ln_one_plus(x: Pair) -> Pair {
    if (-0.25..0.5).contains(&x.0) { ln_near_one(x) } else { ln((x + pair(1)).into()) }
}

/// For a finite `x` above zero.
pub(super) fn ln(Precise(mantissa, exponent): Precise) -> Pair {
    // Keeps the exponent zero near one, where a sum would cancel.
    let carry = i32::from(mantissa.0 >= 1.5);
    ln_near_one(mantissa.scaled(-carry) - pair(1)) + *LN_2 * pair(exponent + carry)
}

/// The natural logarithm.
pub fn log(x: f64) -> Precise {
    match x {
        0.0 => Precise::exactly(f64::NEG_INFINITY),
        f64::INFINITY => Precise::exactly(x),
        _ if x > 0.0 => ln(Precise::exactly(x)).into(),
        _ => Precise::NAN,
    }
}

/// The base-2 logarithm.
pub fn log2(x: f64) -> Precise {
    log(x) / (*LN_2).into()
}

/// The base-10 logarithm.
pub fn log10(x: f64) -> Precise {
    log(x) / (*LN_10).into()
}

/// `ln(1 + x)`.
pub fn log1p(x: f64) -> Precise {
    match x {
        _ if x.abs() < TINY => Precise::exactly(x),
        _ if x > -1.0 && x.is_finite() => ln_one_plus(pair(x)).into(),
        _ => log(1.0 + x),
    }
}
