//! Taking a float's exponent out, and putting one in.

use crate::arch::accelerate;
use crate::builtins::common::clamp;
use crate::builtins::convert::convert;
use crate::builtins::math::fabs;
use crate::builtins::math::format::Format;
use crate::builtins::relational::{bitselect, isfinite, isnan, select};
use crate::overload;

/// `(m, e)` such that `x` is `m * 2^e` and `0.5 <= |m| < 1`.
///
/// A zero, an infinity or a NaN gives `(x, 0)`.
///
/// ```
/// use gentype::prelude::*;
///
/// assert_eq!(frexp(Float2::new(-6.0, 0.0)), (Float2::new(-0.75, 0.0), Int2::new(3, 0)));
/// ```
#[must_use]
#[overload(types(floats), any_width)]
pub fn frexp(x: Gen) -> (Gen, Gen::With<i32>) {
    match Gen {
        f16 => {
            let (mantissa, exponent) = frexp(convert::<Gen::With<f32>>(x));
            (convert(mantissa), exponent)
        }
        _ => {
            // Doubling makes a NaN quiet, keeps a zero or an infinity, and enlarges all else.
            let doubled = x + x;
            let ordinary = fabs(x).cmp_lt(fabs(doubled));
            if const { Gen::LANES > 1 } {
                accelerate!(return mantissa_and_exponent(x), |(mantissa, logb)| (
                    select(doubled, mantissa, ordinary),
                    convert(select(Gen::ZERO, logb + 1.0, ordinary)),
                ));
            }
            let subnormal = fabs(x).cmp_lt(Gen::Elem::MIN_POSITIVE);
            let normal = x * select(Gen::ONE, Gen::Elem::WHOLE, subnormal);
            let field = (fabs(normal).as_unsigned() >> Gen::Elem::FRACTION_BITS).as_signed();
            let lent =
                select(Gen::Signed::ZERO, Gen::Elem::FRACTION_BITS as Gen::Elem::Signed, subnormal);
            let exponent = field - lent + (Gen::Elem::MIN_EXP - 1) as Gen::Elem::Signed;
            let mantissa = bitselect(normal, 0.5, Gen::Elem::INFINITY);
            let mantissa = select(doubled, mantissa, ordinary);
            (mantissa, convert(select(Gen::Signed::ZERO, exponent, ordinary)))
        }
    }
}

/// The exponent of `x` as a float: the `e` such that `2^e <= |x| < 2^(e + 1)`.
///
/// A zero gives negative infinity, and an infinity gives positive infinity.
#[must_use]
#[overload(types(floats), any_width)]
pub fn logb(x: Gen) -> Gen {
    if const { Gen::LANES > 1 && Gen::LANE_BITS > 16 } {
        accelerate!(return mantissa_and_exponent(x), |(_, logb)| logb);
    }
    let exponent = select(x * x, convert::<Gen>(frexp(x).1 - 1), isfinite(x));
    select(exponent, Gen::Elem::NEG_INFINITY, x.cmp_eq(Gen::ZERO))
}

/// [`logb()`] as an integer. A zero gives `i32::MIN`, and an infinity or a NaN gives `i32::MAX`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn ilogb(x: Gen) -> Gen::With<i32> {
    match Gen {
        f16 => ilogb(convert::<Gen::With<f32>>(x)),
        _ => convert(select(logb(x), Gen::Elem::INFINITY, isnan(x))),
    }
}

/// `x * 2^n`, rounded once, for any `n`.
///
/// ```
/// use gentype::prelude::*;
///
/// assert_eq!(ldexp(Double2::splat(3.0), Int2::new(2, -1)), Double2::new(12.0, 1.5));
/// assert_eq!(ldexp(1.5f32, -150), f32::from_bits(1));
/// ```
#[must_use]
#[overload(types(floats), any_width)]
pub fn ldexp(x: Gen, n: Gen::With<i32>) -> Gen {
    match Gen {
        // A float is exact wherever the half is not zero or infinite.
        f16 => convert(ldexp(convert::<Gen::With<f32>>(x), n)),
        _ => {
            const REACH: i32 = Gen::Elem::REACH as i32;
            const TWO_BIASES: i32 = 2 * Gen::Elem::BIAS as i32;
            if const { Gen::LANES > 1 } {
                accelerate!(return scale(x, convert::<Gen>(n)), |scaled| scaled);
            }
            let (mantissa, exponent) = frexp(x);
            let total = clamp(n, -REACH - exponent, REACH - exponent) + exponent;
            scale(mantissa, convert::<Gen::Unsigned>(total + TWO_BIASES))
        }
    }
}

/// `x * 2^n`, rounded once, for an `x` near one and an `n` within 1.5 times the exponent bias.
///
/// The low bits of `fields` hold `n` plus twice the bias, which is the sum of the exponent fields
/// of two normal factors. Only the second product can be inexact.
#[overload(types(f32, f64), any_width)]
pub(super) fn scale(x: Gen, fields: Gen::Unsigned) -> Gen {
    let first = fields >> 1;
    let second = fields - first;
    let shift = Gen::Elem::FRACTION_BITS;
    x * Gen::from_unsigned(first << shift) * Gen::from_unsigned(second << shift)
}
