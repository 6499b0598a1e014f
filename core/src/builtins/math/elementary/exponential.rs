//! Exponentials.

use super::polynomial::polynomial;
use crate::builtins::convert::convert;
use crate::builtins::math::exponent::scale;
use crate::builtins::math::fma;
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// `2^x`, within 1 ulp, subnormal results included. It is exact for a whole `x`.
///
/// ```
/// use gentype::prelude::*;
///
/// assert_eq!(exp2(Float3::new(10.0, -1.0, f32::NEG_INFINITY)), Float3::new(1024.0, 0.5, 0.0));
/// ```
#[must_use]
#[overload(types(floats), any_width)]
#[dispatch]
pub fn exp2(x: Gen) -> Gen {
    match Gen {
        f16 => convert(wide_exp2(convert::<Gen::With<f32>>(x))),
        _ => wide_exp2(x),
    }
}

#[overload(types(f32, f64), any_width)]
fn wide_exp2(x: Gen) -> Gen {
    // Beyond this, the result is zero or infinity.
    const REACH: Gen::Elem = (Gen::Elem::MAX_EXP + Gen::Elem::MANTISSA_DIGITS as i32) as Gen::Elem;
    // Adding this rounds to a whole number, and leaves it in the low bits as `scale` wants it.
    const SHIFT: Gen::Elem = 1.0 / Gen::Elem::EPSILON + (2 * (Gen::Elem::MAX_EXP - 1)) as Gen::Elem;
    // Unlike `clamp`, these keep a NaN.
    let x = select(x, REACH, x.cmp_gt(REACH));
    let x = select(x, -REACH, x.cmp_lt(-REACH));
    let shifted = x + SHIFT;
    scale(exp2_near_zero(x - (shifted - SHIFT)), shifted.as_unsigned())
}

/// `2^x` for `|x| <= 1/2`.
#[allow(clippy::approx_constant, reason = "the coefficients are fitted together")]
#[overload(types(f32, f64), any_width)]
fn exp2_near_zero(x: Gen) -> Gen {
    let slope = match Gen {
        f32 => polynomial!(
            x,
            0.6931472,
            0.24022645,
            5.5503592e-2,
            9.618841e-3,
            1.3391137e-3,
            1.5238006e-4
        ),
        f64 => polynomial!(
            x,
            0.6931471805599453,
            0.24022650695910133,
            5.550410866482226e-2,
            9.618129107593498e-3,
            1.3333558146380658e-3,
            1.5403530457765014e-4,
            1.5252733805508415e-5,
            1.3215435001110848e-6,
            1.0178086773687693e-7,
            7.073826046303358e-9,
            4.449955477539561e-10
        ),
    };
    fma(x, slope, 1.0)
}
