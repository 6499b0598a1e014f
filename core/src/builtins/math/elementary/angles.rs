//! Reducing an angle by whole turns and simple parts of one.

use core::f64::consts::{FRAC_1_PI, FRAC_2_PI, FRAC_PI_2};

use super::numbers::{DOUBLE_TURNS, FLOAT_QUARTERS, HALF_PI};
use super::shortcut::unless_extreme;
use crate::builtins::convert::convert;
use crate::builtins::math::format::{Format, flip_sign};
use crate::builtins::math::{fabs, fma, rint};
use crate::builtins::relational::select;
use crate::overload;

/// How many digits after the point it takes to find an angle's half turn.
const GUARD_BITS: u32 = 8;

/// Below this size, three parts of π/2 leave even the smallest rest with all its digits.
#[overload(types(f32, f64), any_width)]
fn is_ordinary(angle: Gen) -> Gen::Mask {
    fabs(angle).cmp_lt(Gen::Elem::WHOLE / (1 << GUARD_BITS) as Gen::Elem)
}

/// An angle within a quarter turn of zero that has the same sine, and minus its square.
#[overload(types(f32, f64), any_width)]
pub(super) fn with_same_sine(x: Gen) -> (Gen, Gen) {
    unless_extreme(is_ordinary(x), || ordinary_with_same_sine(x), move || any_with_same_sine(x))
}

/// An angle within a quarter turn of zero whose sine is this one's cosine, and minus its square.
#[overload(types(f32, f64), any_width)]
pub(super) fn with_cosine_as_sine(x: Gen) -> (Gen, Gen) {
    unless_extreme(is_ordinary(x), || ordinary_with_cosine(x), move || any_with_cosine(x))
}

/// [`with_same_sine`] and [`with_cosine_as_sine`], with one test of the angle's size.
#[overload(types(f32, f64), any_width)]
pub(super) fn with_both(x: Gen) -> [(Gen, Gen); 2] {
    unless_extreme(
        is_ordinary(x),
        || [ordinary_with_same_sine(x), ordinary_with_cosine(x)],
        move || [any_with_same_sine(x), any_with_cosine(x)],
    )
}

#[overload(types(f32, f64), any_width)]
fn ordinary_with_same_sine(x: Gen) -> (Gen, Gen) {
    let shifted = fma(x, Gen::literal(FRAC_1_PI), Gen::Elem::ROUNDER);
    less_half_turns(x, shifted - Gen::Elem::ROUNDER, shifted.as_unsigned())
}

#[overload(types(f32, f64), any_width)]
fn ordinary_with_cosine(x: Gen) -> (Gen, Gen) {
    const GUARDED: Gen::Elem = Gen::Elem::WHOLE / (1 << GUARD_BITS) as Gen::Elem;
    let shifted = fma(fabs(x), Gen::literal(FRAC_1_PI), GUARDED);
    let whole = shifted.as_unsigned() & !((1 << GUARD_BITS) - 1);
    let middle = -Gen::from_unsigned(whole) + (GUARDED - 0.5);
    less_half_turns(-fabs(x), middle, whole >> GUARD_BITS)
}

#[overload(types(f32, f64), any_width)]
fn any_with_same_sine(x: Gen) -> (Gen, Gen) {
    let huge = flip_sign(huge_with_same_sine(fabs(x), 0), x.as_unsigned());
    by_size(x, ordinary_with_same_sine(x), huge)
}

#[overload(types(f32, f64), any_width)]
fn any_with_cosine(x: Gen) -> (Gen, Gen) {
    by_size(x, ordinary_with_cosine(x), huge_with_same_sine(fabs(x), 1))
}

/// The reduced angle that suits each lane of `x`, and minus its square.
#[overload(types(f32, f64), any_width)]
fn by_size(x: Gen, (angle, minus_square): (Gen, Gen), huge: Gen) -> (Gen, Gen) {
    (select(huge, angle, is_ordinary(x)), select(-huge * huge, minus_square, is_ordinary(x)))
}

/// `x - count * π`, negated if `parity` is odd, and minus its square.
#[overload(types(f32, f64), any_width)]
fn less_half_turns(x: Gen, count: Gen, parity: Gen::Unsigned) -> (Gen, Gen) {
    // The parts of π are positive, so `-0.0` stays as it is.
    let less = |rest, part| fma(count, HALF_PI.at::<Gen::Elem>(part) * -2.0, rest);
    // The last part matters only to a rest whose square does not.
    let rough = less(less(x, 0), 1);
    (flip_sign(less(rough, 2), parity << (Gen::LANE_BITS - 1)), fma(-rough, rough, 0.0))
}

/// `(quadrant, rest)` such that `|x|` is `quadrant * π/2 + rest`, less whole turns. Only the low two
/// bits of the quadrant count, and the rest is about `π/4` at most.
#[overload(types(f32, f64), any_width)]
pub(super) fn in_quarters(x: Gen) -> (Gen::Unsigned, Gen) {
    let ordinary = |x: Gen| {
        let shifted = fma(fabs(x), Gen::literal(FRAC_2_PI), Gen::Elem::ROUNDER);
        let less = |rest, part| fma(shifted - Gen::Elem::ROUNDER, -HALF_PI.at::<Gen>(part), rest);
        (shifted.as_unsigned(), less(less(less(fabs(x), 0), 1), 2))
    };
    unless_extreme(
        is_ordinary(x),
        || ordinary(x),
        move || {
            let (ordinary, huge) = (ordinary(x), huge_in_quarters(fabs(x)));
            (select(huge.0, ordinary.0, is_ordinary(x)), select(huge.1, ordinary.1, is_ordinary(x)))
        },
    )
}

/// The angle of [`with_same_sine`] for a positive angle of any size, and some more quarter turns.
#[overload(types(f32, f64), any_width)]
fn huge_with_same_sine(angle: Gen, more: Gen::Elem::Unsigned) -> Gen {
    let (quadrant, rest) = huge_in_quarters(angle);
    let complement = HALF_PI.at::<Gen>(1) - fabs(rest) + HALF_PI.at::<Gen>(0);
    let sign = (quadrant + more) << (Gen::LANE_BITS - 2);
    flip_sign(select(rest, complement, sign << 1), sign)
}

/// [`in_quarters`] for a large positive angle. The leading bits of 2/π give it only whole turns, so
/// a table has what is left for each 16 exponents.
#[overload(types(f32, f64), any_width)]
fn huge_in_quarters(angle: Gen) -> (Gen::Unsigned, Gen) {
    match Gen {
        f32 => {
            let row = angle.as_unsigned() >> (Gen::Elem::FRACTION_BITS + 4);
            let part = |index: usize| row.map_lanes(|row| FLOAT_QUARTERS[row as usize & 7][index]);
            let angle = convert::<Gen::With<f64>>(angle);
            let shifted = fma(angle, part(0), f64::ROUNDER);
            let quarters = fma(angle, part(1), fma(angle, part(0), -(shifted - f64::ROUNDER)));
            (convert(shifted.as_unsigned()), convert(quarters * FRAC_PI_2))
        }
        f64 => {
            let (shifted, head, tail) = huge_in_turns(angle);
            let turn = |index| HALF_PI.at::<Gen>(index) * 4.0;
            // An infinity or a NaN has lost its exponent by now.
            let nan_if_not_finite = angle * 0.0;
            let small = fma(head, turn(1), fma(tail, turn(0), nan_if_not_finite));
            (shifted.as_unsigned(), fma(head, turn(0), small))
        }
    }
}

/// A large positive angle as a quadrant, added to `ROUNDER`, and a rest in turns. That is a sum of two, good to `2^-130`.
#[overload(types(f64), any_width)]
pub fn huge_in_turns(angle: Gen) -> (Gen, Gen, Gen) {
    let row = angle.as_unsigned() >> (Gen::Elem::FRACTION_BITS + 4);
    let part = |index: usize| row.map_lanes(|row| DOUBLE_TURNS[row as usize & 63][index]);
    // The angle in units of the last place of its row's first.
    let units = (angle.as_unsigned() & (u64::MAX >> 8)) + f64::WHOLE.to_bits();
    let units = Gen::from_unsigned(units);
    let fraction = |turns: Gen| turns - rint(turns);
    // The table's parts are cut so that nothing is rounded as far as `coarse`.
    let first = fraction(fma(units, part(0), -rint(units * part(0))));
    let second = units * part(1);
    let turns = first + fraction(second);
    let shifted = fma(turns, 4.0, f64::ROUNDER);
    let coarse = fma(shifted - f64::ROUNDER, -0.25, turns);
    let (finer, first_error) = sum_and_error(coarse, fma(units, part(1), -second));
    let third = units * part(2);
    let (head, second_error) = sum_and_error(finer, third);
    let lost = first_error + second_error + fma(units, part(2), -third);
    (shifted, head, fma(units, part(3), lost))
}

#[overload(types(f64), any_width)]
fn sum_and_error(a: Gen, b: Gen) -> (Gen, Gen) {
    let sum = a + b;
    let b_part = sum - a;
    (sum, (a - (sum - b_part)) + (b - b_part))
}
