//! Reducing an angle to a whole number of quarter turns and a rest.

use core::f64::consts::{FRAC_2_PI, FRAC_PI_2};

use super::format::Format;
use super::numbers::{DOUBLE_TURNS, FLOAT_QUARTERS, HALF_PI};
use super::shortcut::shortcut;
use crate::builtins::convert::convert;
use crate::builtins::math::{fma, rint};
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// `(quadrant, rest)` such that an angle that is not negative is `quadrant * π/2 + rest`, less whole
/// turns. Only the low two bits of the quadrant count, and the rest is about `π/4` at most.
#[overload(types(f32, f64), any_width)]
pub(super) fn reduce(angle: Gen) -> (Gen::Unsigned, Gen) {
    /// Up to here, three parts of π/2 leave the smallest rest with all its digits.
    const HUGE: Gen::Elem = match Gen {
        f32 => (1 << 17) as f32,
        f64 => (1u64 << 44) as f64,
    };
    let is_ordinary = angle.cmp_lt(HUGE);
    shortcut(
        is_ordinary,
        || reduce_ordinary(angle),
        move || {
            let (ordinary, huge) = (reduce_ordinary(angle), reduce_huge(angle));
            let is_ordinary = angle.cmp_lt(HUGE);
            (select(huge.0, ordinary.0, is_ordinary), select(huge.1, ordinary.1, is_ordinary))
        },
    )
}

#[overload(types(f32, f64), any_width)]
fn reduce_ordinary(angle: Gen) -> (Gen::Unsigned, Gen) {
    let shifted = fma(angle, Gen::literal(FRAC_2_PI), Gen::Elem::ROUNDER);
    let n = shifted - Gen::Elem::ROUNDER;
    let less = |rest, part| fma(n, -HALF_PI.at::<Gen>(part), rest);
    (shifted.as_unsigned(), less(less(less(angle, 0), 1), 2))
}

/// The leading bits of 2/π give only whole turns, so a table has what is left for each 16 exponents.
#[overload(types(f32, f64), any_width)]
#[dispatch]
fn reduce_huge(angle: Gen) -> (Gen::Unsigned, Gen) {
    let row = angle.as_unsigned() >> (Gen::Elem::FRACTION_BITS + 4);
    match Gen {
        f32 => {
            let part = |index: usize| row.map_lanes(|row| FLOAT_QUARTERS[row as usize & 7][index]);
            let angle = convert::<Gen::With<f64>>(angle);
            let shifted = fma(angle, part(0), f64::ROUNDER);
            let quarters = fma(angle, part(1), fma(angle, part(0), -(shifted - f64::ROUNDER)));
            (convert(shifted.as_unsigned()), convert(quarters * FRAC_PI_2))
        }
        f64 => {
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
            let second_error = fma(units, part(1), -second);
            let finer = coarse + second_error;
            let head = fma(units, part(2), finer);
            let lost = (coarse - finer) + second_error + fma(units, part(2), finer - head);
            let tail = fma(units, part(3), lost);
            let turn = |index| HALF_PI.at::<Gen>(index) * 4.0;
            // An infinity or a NaN has lost its exponent by now.
            let nan_if_not_finite = angle * 0.0;
            let small = fma(head, turn(1), fma(tail, turn(0), nan_if_not_finite));
            (shifted.as_unsigned(), fma(head, turn(0), small))
        }
    }
}
