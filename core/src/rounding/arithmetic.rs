//! The six operations, generic over the mode.
//!
//! Floats and doubles are rounded to nearest, tested exactly for having fallen on the wrong side,
//! and then stepped by one value. To need only one test, the problem is first mirrored so that the
//! wanted direction is up. None of this branches, so loops of scalars can be vectorised.
//!
//! Halves are computed as floats and rounded again. Two roundings in one direction are as good as
//! one; a product is exact; and a quotient or root is never near enough to a half to round onto it.

use crate::builtins::convert::{convert, convert_rounded};
use crate::builtins::math::{fabs, fma, fma_in_mode, sqrt};
use crate::builtins::relational::select;
use crate::types::mode::{Mode, Operation, Rounding};
use crate::{arch, overload};

/// `a + b`, rounded once in the given mode.
#[must_use]
#[overload(types(floats), any_width)]
pub fn add_rounded<R: Rounding>(a: Gen, b: Gen, mode: R) -> Gen {
    if const { matches!(R::MODE, Mode::NearestEven) } {
        return a + b;
    }
    if let Some(result) = arch::rounded(Operation::Add, [a, b, b], mode) {
        return result;
    }
    match Gen {
        f16 => convert_rounded(add_rounded(widen(a), widen(b), mode), mode),
        _ => {
            // Downward, terms that cancel give -0.
            let sum = if const { matches!(R::MODE, Mode::Downward) } { -(-a - b) } else { a + b };
            let mirror = mirror(sum, mode);
            let (a, b, seen) = (flip(a, mirror), flip(b, mirror), flip(sum, mirror));
            // Taking the larger operand back out is exact; the other test cannot be wrongly true.
            step(sum, (seen - a).cmp_lt(b) | (seen - b).cmp_lt(a), mode)
        }
    }
}

/// `a - b`, rounded once in the given mode.
#[must_use]
#[overload(types(floats), any_width)]
pub fn sub_rounded<R: Rounding>(a: Gen, b: Gen, mode: R) -> Gen {
    if const { matches!(R::MODE, Mode::NearestEven) } {
        return a - b;
    }
    // Elsewhere the negation folds into the sum.
    if const { arch::SIGN_INSTRUCTIONS_SPOIL_NANS }
        && let Some(result) = arch::rounded(Operation::Sub, [a, b, b], mode)
    {
        return result;
    }
    add_rounded(a, -b, mode)
}

/// `a * b`, rounded once in the given mode.
#[must_use]
#[overload(types(floats), any_width)]
pub fn mul_rounded<R: Rounding>(a: Gen, b: Gen, mode: R) -> Gen {
    if const { matches!(R::MODE, Mode::NearestEven) } {
        return a * b;
    }
    if let Some(result) = arch::rounded(Operation::Mul, [a, b, b], mode) {
        return result;
    }
    match Gen {
        f16 => convert_rounded(widen(a) * widen(b), mode),
        _ => {
            let product = a * b;
            let mirror = mirror(product, mode);
            step(product, is_short(fma(-flip(a, mirror), b, flip(product, mirror))), mode)
        }
    }
}

/// `a / b`, rounded once in the given mode.
#[must_use]
#[overload(types(floats), any_width)]
pub fn div_rounded<R: Rounding>(a: Gen, b: Gen, mode: R) -> Gen {
    if const { matches!(R::MODE, Mode::NearestEven) } {
        return a / b;
    }
    if let Some(result) = arch::rounded(Operation::Div, [a, b, b], mode) {
        return result;
    }
    match Gen {
        f16 => convert_rounded(widen(a) / widen(b), mode),
        _ => {
            let quotient = a / b;
            let mirror = mirror(quotient, mode);
            let dividend = flip(a, mirror ^ (b.as_unsigned() & Gen::TOP_BIT));
            step(quotient, is_short(fma(flip(quotient, mirror), fabs(b), -dividend)), mode)
        }
    }
}

/// The square root, rounded once in the given mode.
#[must_use]
#[overload(types(floats), any_width)]
pub fn sqrt_rounded<R: Rounding>(a: Gen, mode: R) -> Gen {
    if const { matches!(R::MODE, Mode::NearestEven) } {
        return sqrt(a);
    }
    if let Some(result) = arch::rounded(Operation::Sqrt, [a; 3], mode) {
        return result;
    }
    match Gen {
        f16 => convert_rounded(sqrt(widen(a)), mode),
        _ => {
            let root = sqrt(a);
            // A root that needs a step is positive, as one is.
            let mirror = mirror(Gen::ONE, mode);
            step(root, is_short(fma(flip(root, mirror), root, -flip(fabs(a), mirror))), mode)
        }
    }
}

/// `a * b + c`, rounded once in the given mode.
#[must_use]
#[overload(types(floats), any_width)]
pub fn fma_rounded<R: Rounding>(a: Gen, b: Gen, c: Gen, mode: R) -> Gen {
    fma_in_mode(a, b, c, mode)
}

#[overload(types(f16), any_width)]
fn widen(x: Gen) -> Gen::With<f32> {
    convert(x)
}

/// The sign bits to flip so that the mode rounds `nearest` upward.
#[overload(types(f32, f64), any_width)]
fn mirror<R: Rounding>(nearest: Gen, _: R) -> Gen::Unsigned {
    match R::MODE {
        Mode::NearestEven | Mode::Upward => Gen::Unsigned::ZERO,
        Mode::Downward => Gen::TOP_BIT,
        Mode::TowardZero => !nearest.as_unsigned() & Gen::TOP_BIT,
    }
}

#[overload(types(f32, f64), any_width)]
fn flip(x: Gen, signs: Gen::Unsigned) -> Gen {
    Gen::from_unsigned(x.as_unsigned() ^ signs)
}

/// Whether a result is too low, given its excess over the exact value as `fma` computes it.
///
/// That holds if the excess is negative and no NaN. It covers underflow too, because a tiny
/// negative excess rounds to -0, while an exact result leaves +0.
#[overload(types(f32, f64), any_width)]
fn is_short(excess: Gen) -> Gen::Mask {
    excess.as_signed().cmp_le(Gen::Elem::NEG_INFINITY.as_signed())
}

/// Moves the lanes that are `wrong` to the next value in the mode's direction.
#[overload(types(f32, f64), any_width)]
fn step<R: Rounding>(nearest: Gen, wrong: Gen::Mask, _: R) -> Gen {
    let bits = nearest.as_signed();
    let upward = bits >> (Gen::LANE_BITS - 1) | 1;
    let change = match R::MODE {
        Mode::NearestEven | Mode::Upward => upward,
        Mode::Downward => -upward,
        Mode::TowardZero => -Gen::Signed::ONE,
    };
    Gen::from_signed(bits + select(Gen::Signed::ZERO, change, wrong))
}
