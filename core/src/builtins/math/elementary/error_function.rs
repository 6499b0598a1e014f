//! The error function.

use super::exponential::exp2;
use super::numbers::{ERF, ERFC};
use crate::builtins::math::format::{at_most, flip_sign};
use crate::builtins::math::{fabs, fma};
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// The error function, `2/√π` times the integral of `e^(-t²)` from zero to `x`.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn erf(x: Gen) -> Gen {
    const GIVES_ONE: Gen::Elem = match Gen {
        f32 => 4.0,
        f64 => 6.0,
    };
    let magnitude = at_most(fabs(x), GIVES_ONE);
    let near = fma(magnitude, ERF.paired(magnitude * magnitude), magnitude);
    let far = Gen::ONE - exp2(ERFC.paired(magnitude - 1.0));
    flip_sign(select(far, near, magnitude.cmp_lt(1.0)), x.as_unsigned())
}
