//! Reducing an angle, and the sine of what is left.

use core::f64::consts;

use super::super::big::digits_and_exponent;
use super::steps::*;
use crate::arch::in_registers;
use crate::builtins::math::TWO_OVER_PI;
use crate::builtins::math::reductions::{huge_in_turns, unless_extreme};

/// Below this, taking off multiples of three parts of π leaves an error of `2^-126`.
const ORDINARY: f64 = two_to(32);

/// The error of any reduction. No double is within `2^-61` of a multiple of `π/2`.
pub const REDUCTION_ERROR: f64 = two_to(-124);

/// `radians + π * half_turns`, where the first is of ordinary size, and the second is a multiple of a half.
#[derive(Clone, Copy)]
pub struct Angle<D> {
    pub radians: Pair<D>,
    pub half_turns: D,
}

impl<D: Doubles> Angle<D> {
    /// Calls `then` with the angle. An infinity gives a NaN.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn with(x: D, then: impl Fn(Self) -> D + Copy) -> D {
        in_registers(unless_extreme(
            Self::is_ordinary(x),
            #[inline(always)]
            || then(Self::ordinary(x)),
            #[inline(always)]
            move || then(Self::of_any_size(x)),
        ))
    }

    /// The same angle, for code that is too long to repeat.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(x: D) -> Self {
        unless_extreme(
            Self::is_ordinary(x),
            #[inline(always)]
            || Self::ordinary(x),
            #[inline(always)]
            move || Self::of_any_size(x),
        )
    }

    #[inline(always)]
    fn is_ordinary(x: D) -> D::Mask {
        fabs(x).cmp_lt(ORDINARY)
    }

    #[inline(always)]
    fn ordinary(x: D) -> Self {
        Self { radians: Pair::from_double(x), half_turns: D::ZERO }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn of_any_size(x: D) -> Self {
        let (quadrant, head, tail) = huge_in_turns(fabs(x));
        let turns = Pair { head: fma(x, 0.0, head), tail };
        let radians = turns.times([2.0 * PI[0], 2.0 * PI[1]]).flip_sign(x.as_unsigned());
        let half_turns = flip_sign((quadrant - f64::ROUNDER) * 0.5, x.as_unsigned());
        Self {
            radians: Pair::select(radians, Pair::from_double(x), Self::is_ordinary(x)),
            half_turns: select(half_turns, 0.0, Self::is_ordinary(x)),
        }
    }

    /// The number of steps of `π / per_half_turn` that is nearest to the angle and `more` half turns, as low bits,
    /// and how many of them the radians must give.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn steps(self, per_half_turn: f64, more: f64) -> (D::Unsigned, D) {
        let given = fma(self.half_turns, per_half_turn, more * per_half_turn);
        let shifted =
            fma(self.radians.head, per_half_turn * consts::FRAC_1_PI, given) + f64::ROUNDER;
        (shifted.as_unsigned(), shifted - f64::ROUNDER - given)
    }

    /// Whole steps and a rest, for a float. No float is within `2^-30` of a multiple of `π/2`, so the
    /// rest is good to `2^-45` of its size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rough_rest(self, per_half_turn: f64, more: f64) -> (D::Unsigned, D) {
        let (bits, steps) = self.steps(per_half_turn, more);
        (
            bits,
            fma(
                steps,
                PI[1] / -per_half_turn,
                fma(steps, PI[0] / -per_half_turn, self.radians.head),
            ),
        )
    }

    /// The first subtraction is exact: its result is within half a step, and a multiple of the last place of that.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn reduce(self) -> Reduced<D> {
        let (bits, steps) = self.steps(256.0, 0.0);
        let nearly = fma(steps, PI[0] / -256.0, self.radians.head);
        let second = Pair::product(steps, D::splat(PI[1] / -256.0));
        let small = fma(steps, PI[2] / -256.0, second.tail) + self.radians.tail;
        Reduced { steps: bits, rest: Pair::ordered_sum(nearly, second.head).plus_small(small) }
    }
}

/// Whole steps of `π/256`, and a rest `r` within `2^-7.3`.
pub struct Reduced<D: Doubles> {
    steps: D::Unsigned,
    rest: Pair<D>,
}

impl<D: Doubles> Reduced<D> {
    /// The sine of the whole steps and some more quarter turns.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn sine_of_steps(&self, quarters: u64) -> Pair<D> {
        let steps = add(self.steps, Gentype::splat(128 * quarters));
        Pair::look_up(&SINES, steps).flip_sign(steps << 55)
    }

    /// The sine of the angle and some more quarter turns, as `S + r (C - S r/2 + r² small)`, where `S` and `C` are of the steps.
    ///
    /// All but the last term is exact. That is at most `2^-17.3` of `r`, and the result is never much below
    /// `r`. It errs by `7u` in all, which is `2^-67.5` of the result.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sine(&self, quarters: u64) -> Pair<D> {
        let (sine, cosine) = (self.sine_of_steps(quarters), self.sine_of_steps(quarters + 1));
        let Pair { head: r, tail: lost } = self.rest;
        let (square, minus_half) = (r * r, r * -0.5);
        let small =
            fma(sine.head * r, polynomial(square, &COS), cosine.head * polynomial(square, &SIN));
        let Pair { head: factor, tail } = Pair::fused(sine.head, minus_half, cosine.head);
        let factor_tail = fma(square, small, tail + fma(sine.tail, minus_half, cosine.tail));
        let derivative = fma(fma(cosine.head, minus_half, -sine.head), r, cosine.head);
        let Pair { head, tail } = sine.plus_lesser(Pair::product(r, factor));
        Pair { head, tail: fma(r, factor_tail, fma(lost, derivative, tail)) }
    }
}

/// `(quadrant, rest)` such that `|x|` is `quadrant * π/2 + rest`, less whole turns.
pub fn long_reduce<const LIMBS: usize>(x: f64) -> (u64, Big<LIMBS>) {
    if x.abs() < consts::FRAC_PI_4 {
        return (0, Big::from_double(x.abs()));
    }
    // The words of 2/π before these give whole turns, and those after them less than `2^-390`.
    let first = (digits_and_exponent(x).1 - 2).max(0) / 64;
    let words = Big::<9>::new(&TWO_OVER_PI[first as usize..][..8], -64 * first);
    let (quadrant, rest) = (words * Big::from_double(x)).whole_and_rest();
    (quadrant, rest * Big::pi().times_two_to(-1))
}

/// The sine of `quadrant * π/2 + rest`.
pub fn long_sine<const LIMBS: usize>(quadrant: u64, rest: Big<LIMBS>) -> Big<LIMBS> {
    let size = if quadrant & 1 == 0 {
        rest.series(-(rest * rest), |k| (1, 2 * k * (2 * k + 1)))
    } else {
        Big::one().series(-(rest * rest), |k| (1, 2 * k * (2 * k - 1)))
    };
    size.negated_if(quadrant & 2 != 0)
}
