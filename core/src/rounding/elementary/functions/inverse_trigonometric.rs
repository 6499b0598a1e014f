//! `asin`, `acos` and `atan`. Each is the angle of a point: `(√(1 - x²), x)`, `(x, √(1 - x²))` or `(1, x)`.

use core::f64::consts::{self, FRAC_PI_2};

use super::steps::*;
use crate::builtins::math::sqrt;

pub struct Asin;
pub struct Acos;
pub struct Atan;

/// `asin |x|` up to a half, and beyond that half of `acos |x|`; and which lanes are beyond. Taking twice this from
/// a right angle doubles the polynomial's error at most.
#[cfg_attr(not(debug_assertions), inline(always))]
fn rough_arc<D: Doubles>(x: D) -> (D, D::Mask) {
    let square = at_most(x * x, fma(fabs(x), -0.5, 0.5));
    (sqrt(square) * polynomial(square, &ROUGH_ASIN), fabs(x).cmp_gt(0.5))
}

/// `√(1 - x²)`. The difference is exact where it cancels.
#[cfg_attr(not(debug_assertions), inline(always))]
fn other_side<D: Doubles>(x: D) -> Pair<D> {
    let square = Pair::product(x, x);
    Pair::ordered_sum(D::ONE, -square.head).plus_small(-square.tail).normal().sqrt()
}

/// The angle of a point in the first quadrant, from the nearer axis; and in which lanes that is the vertical one.
///
/// It is `atan c + atan t`, where `c` is the slope in 256ths, and `t = (rise - c run) / (run + c rise)` is within `2^-9`.
/// That numerator is exact, as `c` has 8 bits. So `t` is good to a few `u²` of the angle, and the other terms of its series,
/// which are below `2^-19.6` of the angle, err by `9u` of that in all: `2^-69.4`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn from_nearer_axis<D: Doubles>(x: Pair<D>, y: Pair<D>) -> (Pair<D>, D::Mask) {
    let is_steep = y.head.cmp_gt(x.head);
    let (rise, run) = (Pair::select(y, x, is_steep), Pair::select(x, y, is_steep));
    let (steps, rows) = nearest_whole(at_most(rise.head / run.head, 255.0 / 256.0), 256.0);
    let slope = steps * (1.0 / 256.0);
    let across =
        Pair { head: fma(-slope, run.head, rise.head), tail: fma(-slope, run.tail, rise.tail) };
    // The product is no greater than the run, so taking that back out of the sum is exact.
    let along = Pair::fused(slope, rise.head, run.head).plus_small(fma(slope, rise.tail, run.tail));
    let tangent = across / along;
    let t = tangent.head + tangent.tail;
    let Pair { head, tail } = Pair::look_up(&ARCTANGENTS, rows).plus_lesser(tangent);
    (Pair { head, tail: fma(t * t * t, polynomial(t * t, &ATAN), tail) }, is_steep)
}

/// `quarters * π/2 + angle`, where the angle is at most `π/4`, and `quarters` is 0, 1 or 2.
#[cfg_attr(not(debug_assertions), inline(always))]
fn turned<D: Doubles>(quarters: D, angle: Pair<D>) -> Pair<D> {
    Pair { head: quarters * (PI[0] / 2.0), tail: quarters * (PI[1] / 2.0) }.plus_lesser(angle)
}

/// The angle of `(x, |y|)` in the first quadrant, with the sign of `y`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn precise_angle<D: Doubles>(x: Pair<D>, y: D) -> Estimate<D> {
    let (angle, is_steep) = from_nearer_axis(x, Pair::from_double(fabs(y)));
    let angle = turned(select(D::ZERO, 1.0, is_steep), Pair::select(angle, -angle, is_steep));
    Estimate::good_to(PRECISE_BITS, angle.flip_sign(y.as_unsigned()))
}

const PRECISE_BITS: i32 = 68;

/// The doubles nearest to `π/2` and `π` are both too small.
#[inline]
fn past(nearest: f64) -> Option<Bracket> {
    Some(Bracket::beside(nearest, nearest))
}

fn long_other_side<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
    let x = Big::from_double(x);
    ((Big::one() - x) * (Big::one() + x)).sqrt()
}

/// The angle of a point with a positive `x`. Moving the point right by its distance from zero halves the angle.
fn long_angle<const LIMBS: usize>(x: Big<LIMBS>, y: Big<LIMBS>) -> Big<LIMBS> {
    const HALVINGS: i32 = 3;
    let tangent = y.over((0..HALVINGS).fold(x, |x, _| x + (x * x + y * y).sqrt()));
    tangent.series(-(tangent * tangent), |k| (2 * k - 1, 2 * k + 1)).times_two_to(HALVINGS)
}

impl Function for Asin {
    const FLOATS: Domain = Domain::All;
    const DOUBLES: Domain = Domain::All;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        let (arc, is_large) = rough_arc(x);
        flip_sign(select(arc, fma(arc, -2.0, FRAC_PI_2), is_large), x.as_unsigned())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        precise_angle(other_side(x), x)
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        match x.abs() {
            1.0 => past(FRAC_PI_2 * x),
            1.0.. => Some(Bracket::INVALID),
            size => (size < CUBE_VANISHES).then_some(Bracket::beside(x, x)),
        }
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        long_angle(long_other_side(x), Big::from_double(x))
    }
}

impl Function for Acos {
    const FLOATS: Domain = Domain::All;
    const DOUBLES: Domain = Domain::All;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        let (arc, is_large) = rough_arc(x);
        let arc = flip_sign(arc, x.as_unsigned());
        let end = select(D::ZERO, consts::PI, x.cmp_lt(0.0));
        select(D::splat(FRAC_PI_2) - arc, fma(arc, 2.0, end), is_large)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        let (angle, is_steep) = from_nearer_axis(Pair::from_double(fabs(x)), other_side(x));
        let quarters = select(D::ONE - flip_sign(D::ONE, x.as_unsigned()), 1.0, is_steep);
        let signs = select(x, -x, is_steep).as_unsigned();
        Estimate::good_to(PRECISE_BITS, turned(quarters, angle.flip_sign(signs)))
    }

    /// `π/2` is 0.28 of a last place past a double, so an `x` below `2^-55` does not change how it rounds.
    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        match x {
            1.0 => Some(Bracket::exactly(0.0)),
            -1.0 => past(consts::PI),
            ..-1.0 | 1.0.. => Some(Bracket::INVALID),
            _ => past(FRAC_PI_2).filter(|_| x.abs() < SQUARE_VANISHES),
        }
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        let angle = long_angle(Big::from_double(x.abs()), long_other_side(x));
        if x < 0.0 { Big::pi() - angle } else { angle }
    }
}

impl Function for Atan {
    const FLOATS: Domain = Domain::All;
    const DOUBLES: Domain = Domain::Within(two_to(1000));

    /// Beyond one it is `π/2 - atan(1/x)`, which is the larger.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        let slope = at_most(fabs(x), 1.0) / at_least(fabs(x), 1.0);
        let angle = slope * polynomial(slope * slope, &ROUGH_ATAN);
        flip_sign(select(angle, D::splat(FRAC_PI_2) - angle, fabs(x).cmp_gt(1.0)), x.as_unsigned())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        precise_angle(Pair::from_double(D::ONE), x)
    }

    /// As for `acos`, a small enough `1/x` does not change how `π/2` rounds.
    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        if x.abs() > 1.0 / SQUARE_VANISHES {
            return past(FRAC_PI_2.copysign(x));
        }
        (x.abs() < CUBE_VANISHES).then_some(Bracket::beside(x, -x))
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        long_angle(Big::one(), Big::from_double(x))
    }
}
