//! Doubles of any width, as the vector steps use them.

use core::ops::{Add, Div, Mul, Neg, Shl, Shr, Sub};

use crate::builtins::math::format::{AtLeast, AtMost, FlipSign, Format};
use crate::builtins::math::reductions::{HugeInTurns, SplitFrom, UnlessExtreme};
use crate::builtins::math::{Fabs, Fma, Sqrt, fma};
use crate::builtins::relational::Select;
use crate::{Arg, Gentype, Lanes, Primitive, Vector, Width};

/// `f64` and its vectors. Generic code on this is checked once, where an overload would be for each type.
pub trait Doubles:
    Primitive<
        Elem = f64,
        Unsigned: Shl<u32, Output = Self::Unsigned> + Shr<u32, Output = Self::Unsigned>,
    > + Gentype<Elem: Arg<Self>, Mask: UnlessExtreme>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f64, Output = Self>
    + Sub<f64, Output = Self>
    + Mul<f64, Output = Self>
    + Select<<Self as Gentype>::Mask>
    + AtLeast
    + AtMost
    + Fabs
    + FlipSign
    + Fma
    + HugeInTurns
    + SplitFrom
    + Sqrt
{
}

impl Doubles for f64 {}

impl<const N: usize> Doubles for Vector<f64, N> where Lanes<N>: Width {}

/// `2^exponent`, for a normal result.
pub const fn two_to(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << f64::FRACTION_BITS)
}

/// The whole number nearest to `x * scale`, and bits that end in it.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn nearest_whole<D: Doubles>(x: D, scale: f64) -> (D, D::Unsigned) {
    let shifted = fma(x, scale, f64::ROUNDER);
    (shifted - f64::ROUNDER, shifted.as_unsigned())
}

/// Takes the lowest power first.
///
/// A long polynomial is one in `x⁴` whose coefficients are cubics. That chain of dependent steps is a quarter
/// as long as that of Horner's rule, which a short one keeps for its smaller error.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn polynomial<D: Doubles>(x: D, coefficients: &[f64]) -> D {
    let (count, square) = (coefficients.len(), x * x);
    if count < 7 {
        return nested(
            x,
            count,
            #[inline(always)]
            |power| D::splat(coefficients[power]),
        );
    }
    nested(
        square * square,
        count.div_ceil(4),
        #[inline(always)]
        |cubic| {
            let cubic = &coefficients[4 * cubic..count.min(4 * cubic + 4)];
            nested(
                square,
                cubic.len().div_ceil(2),
                #[inline(always)]
                |line| {
                    let line = &cubic[2 * line..];
                    if let [constant, slope, ..] = *line {
                        fma(x, slope, constant)
                    } else {
                        D::splat(line[0])
                    }
                },
            )
        },
    )
}

/// Horner's rule.
#[cfg_attr(not(debug_assertions), inline(always))]
fn nested<D: Doubles>(x: D, count: usize, coefficient: impl Fn(usize) -> D) -> D {
    let (mut power, mut sum) = (count - 1, coefficient(count - 1));
    while power > 0 {
        power -= 1;
        sum = fma(sum, x, coefficient(power));
    }
    sum
}

/// For each lane, an entry of the row that the low bits of `rows` name.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn look_up<D: Doubles, const COLUMNS: usize>(
    table: &[[f64; COLUMNS]],
    rows: D::Unsigned,
    column: usize,
) -> D {
    D::from_fn(
        #[inline(always)]
        |lane| table[rows.lanes()[lane] as usize % table.len()][column],
    )
}
