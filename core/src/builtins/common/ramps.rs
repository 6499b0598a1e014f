//! Steps and slopes from one value to another.

use super::clamp;
use crate::builtins::math::{copysign, fabs};
use crate::builtins::relational::{isnan, select};
use crate::overload;

/// `1.0` above zero and `-1.0` below. A zero is returned as it is, and a NaN gives `0.0`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn sign(x: Gen) -> Gen {
    let size = select(Gen::ZERO, Gen::ONE, fabs(x).cmp_gt(Gen::ZERO));
    select(copysign(size, x), Gen::ZERO, isnan(x))
}

/// `x + (y - x) * a`, with each operation rounded. An `a` outside 0 to 1 extrapolates.
#[must_use]
#[overload(types(floats), any_width)]
pub fn mix(x: Gen, y: Gen, a: Gen) -> Gen {
    x + (y - x) * a
}

/// `0.0` where `x < edge`, and `1.0` elsewhere, for a NaN too. `x` decides the type.
#[must_use]
#[overload(types(floats), lead = x, any_width)]
pub fn step(edge: Gen, x: Gen) -> Gen {
    select(Gen::ONE, Gen::ZERO, x.cmp_lt(edge))
}

/// A smooth rise from `0.0` at `edge0` to `1.0` at `edge1`. `x` decides the type.
///
/// It is `t * t * (3 - 2 * t)` for `t = clamp((x - edge0) / (edge1 - edge0), 0, 1)`, whatever the
/// order of the edges. So a NaN gives `0.0`.
#[must_use]
#[overload(types(floats), lead = x, any_width)]
pub fn smoothstep(edge0: Gen, edge1: Gen, x: Gen) -> Gen {
    let t = clamp((x - edge0) / (edge1 - edge0), Gen::ZERO, Gen::ONE);
    t * t * (3.0 - (t + t))
}
