//! Sums and differences that cannot overflow.

use crate::arch::{instructions, simd};
use crate::overload;

/// The magnitude. It is unsigned, so that of `i8::MIN` is 128. For floats, use
/// [`fabs`](crate::builtins::math::fabs()).
#[must_use]
#[overload(types(integers), any_width, note = "for floats, write `fabs`")]
pub fn abs(x: Gen) -> Gen::Unsigned {
    match Gen {
        signed => simd(instructions::Abs, [x], |x, _, _| x.unsigned_abs()),
        unsigned => x,
    }
}

/// The magnitude of the exact `x - y`.
#[must_use]
#[overload(types(integers), any_width)]
pub fn abs_diff(x: Gen, y: Gen) -> Gen::Unsigned {
    simd(instructions::AbsDiff, [x, y], |x, y, _| x.abs_diff(y))
}

/// `x + y`, clamped to the type's range.
#[must_use]
#[overload(types(integers), any_width)]
pub fn add_sat(x: Gen, y: Gen) -> Gen {
    simd(instructions::AddSat, [x, y], |x, y, _| x.saturating_add(y))
}

/// `x - y`, clamped to the type's range.
#[must_use]
#[overload(types(integers), any_width)]
pub fn sub_sat(x: Gen, y: Gen) -> Gen {
    simd(instructions::SubSat, [x, y], |x, y, _| x.saturating_sub(y))
}

/// Half of the exact `x + y`, rounded down. So `hadd(-1, 0)` is -1.
#[must_use]
#[overload(types(integers), any_width)]
pub fn hadd(x: Gen, y: Gen) -> Gen {
    simd(instructions::Hadd, [x, y], |x, y, _| (x & y).wrapping_add((x ^ y).wrapping_shr(1)))
}

/// Half of the exact `x + y`, rounded up.
#[must_use]
#[overload(types(integers), any_width)]
pub fn rhadd(x: Gen, y: Gen) -> Gen {
    simd(instructions::Rhadd, [x, y], |x, y, _| (x | y).wrapping_sub((x ^ y).wrapping_shr(1)))
}
