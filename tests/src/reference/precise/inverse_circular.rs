//! The inverse sine, cosine and tangent, in radians and in half turns.

use super::circular::HALF_PI;
use super::{Pair, Precise, TINY, divide, odd_series, pair};

/// The inverse tangent of a ratio that is not negative.
fn arctangent(ratio: Precise) -> Precise {
    match ratio.approximate() {
        ..TINY => ratio,
        ..=1.0 => {
            let halve = |t: Pair| t / (pair(1) + (t * t + pair(1)).sqrt());
            let quarter = halve(halve(ratio.pair()));
            Precise::from(odd_series(quarter, -quarter * quarter)).scaled(2)
        }
        1.0.. => (*HALF_PI - arctangent(Precise::exactly(1.0) / ratio).pair()).into(),
        _ => Precise::NAN,
    }
}

fn in_half_turns(radians: Precise) -> Precise {
    radians / HALF_PI.scaled(1).into()
}

/// The angle of the point `(x, y)`.
pub fn atan2(y: f64, x: f64) -> Precise {
    let acute = arctangent(match y {
        0.0 if x == 0.0 => Precise::exactly(0.0),
        _ if y.is_infinite() && x.is_infinite() => Precise::exactly(1.0),
        _ => divide(y.abs(), x.abs()),
    });
    let obtuse = || (HALF_PI.scaled(1) - acute.pair()).into();
    if x.is_sign_negative() { obtuse() } else { acute }.times_sign(y)
}

/// The inverse tangent.
pub fn atan(x: f64) -> Precise {
    atan2(x, 1.0)
}

/// The inverse sine.
pub fn asin(x: f64) -> Precise {
    let cosine = ((pair(1) - pair(x)) * (pair(1) + pair(x))).sqrt();
    arctangent(Precise::exactly(x.abs()) / cosine.into()).times_sign(x)
}

/// The inverse cosine.
pub fn acos(x: f64) -> Precise {
    let root_of_one_plus = |x| Precise::from((pair(1) + pair(x)).sqrt());
    arctangent(root_of_one_plus(-x) / root_of_one_plus(x)).scaled(1)
}

/// `atan2(y, x) / π`.
pub fn atan2pi(y: f64, x: f64) -> Precise {
    in_half_turns(atan2(y, x))
}

/// `atan(x) / π`.
pub fn atanpi(x: f64) -> Precise {
    in_half_turns(atan(x))
}

/// `asin(x) / π`.
pub fn asinpi(x: f64) -> Precise {
    in_half_turns(asin(x))
}

/// `acos(x) / π`.
pub fn acospi(x: f64) -> Precise {
    in_half_turns(acos(x))
}
