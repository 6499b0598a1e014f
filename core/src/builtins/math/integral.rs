//! Rounding to whole numbers. The sign is kept, so `ceil(-0.5)` is `-0.0`.

use super::copysign;
use crate::builtins::convert::{convert, whole};
use crate::overload;
use crate::types::mode::{Rounding, Rte, Rtn, Rtp, Rtz};

#[overload(types(floats), any_width)]
fn whole_in_mode<R: Rounding>(x: Gen, _: R) -> Gen {
    match Gen {
        f16 => convert(whole::<R, Gen::With<f32>>(convert(x))),
        _ => whole::<R, Gen>(x),
    }
}

/// The nearest whole number, ties to even.
#[must_use]
#[overload(types(floats), any_width)]
pub fn rint(x: Gen) -> Gen {
    whole_in_mode(x, Rte)
}

/// The next whole number toward zero.
#[must_use]
#[overload(types(floats), any_width)]
pub fn trunc(x: Gen) -> Gen {
    whole_in_mode(x, Rtz)
}

/// The least whole number that is not below `x`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn ceil(x: Gen) -> Gen {
    whole_in_mode(x, Rtp)
}

/// The greatest whole number that is not above `x`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn floor(x: Gen) -> Gen {
    whole_in_mode(x, Rtn)
}

/// The nearest whole number, ties away from zero.
#[must_use]
#[overload(types(floats), any_width)]
pub fn round(x: Gen) -> Gen {
    match Gen {
        f16 => convert(round(convert::<Gen::With<f32>>(x))),
        _ => {
            // A full half would carry the float just below 0.5 up to 1. With this, a tie still rounds
            // up to the whole number.
            const ALMOST_HALF: Gen::Elem = Gen::Elem::next_down(0.5);
            trunc(x + copysign(Gen::splat(ALMOST_HALF), x))
        }
    }
}
