//! Lengths that survive overflow and underflow of the squares.
//!
//! The next wider type has room for any square of a half or a float. Doubles are scaled instead.

use super::products::sum_of_products;
use crate::builtins::convert::convert;
use crate::builtins::math::{copysign, sqrt};
use crate::builtins::relational::{isinf, select};
use crate::overload;

const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// A sum of squares that is at least this has lost nothing that matters to underflow.
pub(crate) const LEAST_SAFE_SUM: f64 = power_of_two(-900);
/// Factors that bring a sum which is too small, or has overflowed, into the safe range.
const ENLARGE: f64 = power_of_two(600);
const SHRINK: f64 = power_of_two(-600);

/// Right only if the squares neither overflow nor underflow.
#[overload(types(f32, f64), any_width)]
pub(super) fn plain_length(p: Gen) -> Gen::Elem {
    sqrt(sum_of_products(p, p))
}

/// The Euclidean length, even if the squares of the lanes would overflow or underflow.
#[must_use]
#[overload(types(floats), any_width)]
pub fn length(p: Gen) -> Gen::Elem {
    match Gen {
        f16 => convert(plain_length(convert::<Gen::With<f32>>(p))),
        f32 => convert(plain_length(convert::<Gen::With<f64>>(p))),
        f64 => {
            let sum = sum_of_products(p, p);
            if sum < LEAST_SAFE_SUM {
                plain_length(p * ENLARGE) * SHRINK
            } else if sum == f64::INFINITY {
                plain_length(p * SHRINK) * ENLARGE
            } else {
                sqrt(sum)
            }
        }
    }
}

/// `length(a - b)`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn distance(a: Gen, b: Gen) -> Gen::Elem {
    length(a - b)
}

/// `p` scaled to length 1, even if the squares of its lanes would overflow or underflow.
///
/// If all lanes are zeros, `p` is returned as it is. A NaN in one lane gives a NaN in each. If some
/// are infinite, they count as `±1.0` and the rest as `±0.0`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn normalize(p: Gen) -> Gen {
    match Gen {
        f16 => convert(normalize(convert::<Gen::With<f32>>(p))),
        f32 => convert(normalize(convert::<Gen::With<f64>>(p))),
        f64 => {
            let sum = sum_of_products(p, p);
            if sum < LEAST_SAFE_SUM {
                direction_of_small(p)
            } else if sum == f64::INFINITY {
                direction_of_large(p)
            } else {
                p / sqrt(sum)
            }
        }
    }
}

#[overload(types(f64), any_width)]
#[inline(never)]
fn direction_of_small(p: Gen) -> Gen {
    let enlarged = p * ENLARGE;
    let length = plain_length(enlarged);
    if length == 0.0 { p } else { enlarged / length }
}

#[overload(types(f64), any_width)]
#[inline(never)]
fn direction_of_large(p: Gen) -> Gen {
    let length = plain_length(p * SHRINK);
    if length == f64::INFINITY {
        let signs = copysign(select(Gen::ZERO, Gen::ONE, isinf(p)), p);
        signs / plain_length(signs)
    } else {
        // Shrunk first, a small lane would underflow although its quotient does not.
        p / length * SHRINK
    }
}
