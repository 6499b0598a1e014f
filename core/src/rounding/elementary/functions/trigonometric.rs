//! `sin`, `cos` and `tan`.

use super::angle_parts::{Angle, REDUCTION_ERROR, long_reduce, long_sine};
use super::steps::*;

pub struct Sin;
pub struct Cos;
pub struct Tan;

/// The sine of the angle and `more` half turns.
#[cfg_attr(not(debug_assertions), inline(always))]
fn rough_sine<D: Doubles>(x: D, more: f64) -> D {
    Angle::with(
        x,
        #[inline(always)]
        move |angle| {
            let (half_turns, rest) = angle.rough_rest(1.0, more);
            flip_sign(rest, half_turns << 63) * polynomial(rest * rest, &ROUGH_SIN)
        },
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn precise_sine<D: Doubles>(x: D, quarters: u64) -> Estimate<D> {
    Estimate::within(67, D::splat(REDUCTION_ERROR), Angle::new(x).reduce().sine(quarters))
}

/// `tiny` is the result for an angle whose cube vanishes.
#[inline]
fn special(x: f64, tiny: Bracket) -> Option<Bracket> {
    if x.is_finite() { (x.abs() < CUBE_VANISHES).then_some(tiny) } else { Some(Bracket::INVALID) }
}

impl Function for Sin {
    const FLOATS: Domain = Domain::All;
    const DOUBLES: Domain = Domain::All;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        rough_sine(x, 0.0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        precise_sine(x, 0)
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        special(x, Bracket::beside(x, -x))
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        let (quadrant, rest) = long_reduce(x);
        long_sine(quadrant, rest).negated_if(x < 0.0)
    }
}

impl Function for Cos {
    const FLOATS: Domain = Domain::All;
    const DOUBLES: Domain = Domain::All;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        rough_sine(x, 0.5)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        precise_sine(x, 1)
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        special(x, Bracket::beside(1.0, -x.abs()))
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        let (quadrant, rest) = long_reduce(x);
        long_sine(quadrant.wrapping_add(1), rest)
    }
}

impl Function for Tan {
    const FLOATS: Domain = Domain::All;
    const DOUBLES: Domain = Domain::All;

    /// With `P = r / tan r`, it is `r / P` in an even quadrant and `-P / r` in an odd one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        Angle::with(
            x,
            #[inline(always)]
            |angle| {
                let (quadrant, rest) = angle.rough_rest(2.0, 0.0);
                let ratio = polynomial(rest * rest, &ROUGH_COT);
                let is_odd = flip_sign(D::ONE, quadrant << 63).cmp_lt(0.0);
                select(rest, ratio, is_odd) / select(ratio, -rest, is_odd)
            },
        )
    }

    /// The errors of the sine and the cosine add, and the derivative magnifies that of the reduction.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        let angle = Angle::new(x).reduce();
        let tangent = angle.sine(0) / angle.sine(1).normal();
        let absolute = fma(tangent.head * REDUCTION_ERROR, tangent.head, REDUCTION_ERROR);
        Estimate::within(66, absolute, tangent)
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        special(x, Bracket::beside(x, x))
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        let (quadrant, rest) = long_reduce(x);
        long_sine(quadrant, rest)
            .over(long_sine(quadrant.wrapping_add(1), rest))
            .negated_if(x < 0.0)
    }
}
