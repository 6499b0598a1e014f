//! Sums and differences that cannot overflow.

use crate::arch::{IntegerOperation, zip_integers};
use crate::overload;

/// The magnitude. It is unsigned, so that of `i8::MIN` is 128. For floats, use
/// [`fabs`](crate::builtins::math::fabs()).
#[must_use]
#[overload(types(integers), any_width)]
pub fn abs(x: Gen) -> Gen::Unsigned {
    match Gen {
        signed => zip_integers(IntegerOperation::Abs, x, x, |x, _| x.wrapping_abs()).as_unsigned(),
        unsigned => x,
    }
}

/// The magnitude of the exact `x - y`.
#[must_use]
#[overload(types(integers), any_width)]
pub fn abs_diff(x: Gen, y: Gen) -> Gen::Unsigned {
    zip_integers(IntegerOperation::AbsDiff, x, y, |x, y| x.abs_diff(y) as Gen::Elem).as_unsigned()
}

/// `x + y`, clamped to the type's range.
#[must_use]
#[overload(types(integers), any_width)]
pub fn add_sat(x: Gen, y: Gen) -> Gen {
    zip_integers(IntegerOperation::AddSat, x, y, Gen::Elem::saturating_add)
}

/// `x - y`, clamped to the type's range.
#[must_use]
#[overload(types(integers), any_width)]
pub fn sub_sat(x: Gen, y: Gen) -> Gen {
    zip_integers(IntegerOperation::SubSat, x, y, Gen::Elem::saturating_sub)
}

/// Half of the exact `x + y`, rounded down. So `hadd(-1, 0)` is -1.
#[must_use]
#[overload(types(integers), any_width)]
pub fn hadd(x: Gen, y: Gen) -> Gen {
    zip_integers(IntegerOperation::Hadd, x, y, |x, y| (x & y).wrapping_add((x ^ y).wrapping_shr(1)))
}

/// Half of the exact `x + y`, rounded up.
#[must_use]
#[overload(types(integers), any_width)]
pub fn rhadd(x: Gen, y: Gen) -> Gen {
    zip_integers(IntegerOperation::Rhadd, x, y, |x, y| {
        (x | y).wrapping_sub((x ^ y).wrapping_shr(1))
    })
}
