//! The lesser and the greater value.

use crate::arch::{IntegerOperation, zip_integers};
use crate::builtins::relational::select;
use crate::overload;

/// The lesser value in each lane. If one is a NaN, it is the other.
#[must_use]
#[overload(types(all), any_width)]
pub fn min(x: Gen, y: Gen) -> Gen {
    match Gen {
        integers => zip_integers(IntegerOperation::Min, x, y, Ord::min),
        floats => {
            let lesser = select(y, x, x.cmp_lt(y));
            // Equal values differ only if they are zeros, and then the sign bit should stay.
            let sign = select(Gen::ZERO, x, x.cmp_eq(y)).as_signed();
            unless_nan(y, Gen::from_signed(lesser.as_signed() | sign), x)
        }
    }
}

/// The greater value in each lane. If one is a NaN, it is the other.
#[must_use]
#[overload(types(all), any_width)]
pub fn max(x: Gen, y: Gen) -> Gen {
    match Gen {
        integers => zip_integers(IntegerOperation::Max, x, y, Ord::max),
        floats => {
            let greater = select(y, x, x.cmp_gt(y));
            // Equal values differ only if they are zeros, and then the sign bit should go.
            let sign = select(!Gen::Signed::ZERO, x.as_signed(), x.cmp_eq(y));
            unless_nan(y, Gen::from_signed(greater.as_signed() & sign), x)
        }
    }
}

/// `value`, except `fallback` where `tested` is a NaN. A NaN fallback is made quiet.
#[overload(types(floats), any_width)]
fn unless_nan(tested: Gen, value: Gen, fallback: Gen) -> Gen {
    let all_ones_if_nan = select(!Gen::Signed::ZERO, 0, fallback.cmp_eq(fallback));
    let fallback = Gen::from_signed(fallback.as_signed() | all_ones_if_nan);
    select(fallback, value, tested.cmp_eq(tested))
}

/// `min(max(x, low), high)`. So a NaN gives `low`, and crossed bounds give `high`.
#[must_use]
#[overload(types(all), any_width)]
pub fn clamp(x: Gen, low: Gen, high: Gen) -> Gen {
    min(max(x, low), high)
}
