//! `sinh`, `cosh` and `tanh`, as sums and quotients of terms that cannot cancel.

use core::f64::consts::LOG2_E;

use super::exponential_parts::{
    Exponential, doubled, long_exp, long_expm1, rough_exp2m1, rough_split,
};
use super::steps::*;

pub struct Sinh;
pub struct Cosh;
pub struct Tanh;

/// Takes one from an exponent field.
const HALVING: u64 = (1u64 << f64::FRACTION_BITS).wrapping_neg();

/// The `sinh` and `cosh` of `n ln 2`, and of the rest of `x`. Their sums of products magnify the
/// polynomials' errors by 1.25 at most, to `2^-37.3`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn rough_parts<D: Doubles>(x: D) -> [(D, D); 2] {
    let (doublings, rest) = rough_split(x, LOG2_E);
    let half = D::splat(0.5);
    let (up, down) =
        (doubled(half, doublings), D::from_unsigned(sub(half.as_unsigned(), doublings)));
    let square = rest * rest;
    // In this order, `sinh` keeps the sign of `-0.0`.
    [
        (-(down - up), up + down),
        (rest * polynomial(square, &ROUGH_SINH), polynomial(square, &ROUGH_COSH)),
    ]
}

/// `value * 2^(n - 1)`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn halved<D: Doubles>(bits: i32, value: Pair<D>, exponential: &Exponential<D>) -> Estimate<D> {
    Estimate::good_to(bits, value).scaled(add(exponential.doublings, Gentype::splat(HALVING)))
}

impl Function for Sinh {
    const FLOATS: Domain = Domain::Within(89.4);
    const DOUBLES: Domain = Domain::Within(710.47);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        let [(whole_sinh, whole_cosh), (sinh, cosh)] = rough_parts(x);
        fma(whole_sinh, cosh, whole_cosh * sinh)
    }

    /// Half of `E + E / (E + 1)`, for `E = e^|x| - 1`. That is no more sensitive to `E` than `E` itself.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        let exponential = Exponential::natural(fabs(x));
        let (excess, one) = (exponential.unscaled_less_one().normal(), exponential.unscaled_one());
        let quotient =
            (excess / Pair::sum(excess.head, one).plus_small(excess.tail)).times_power_of_two(one);
        let sum = Pair::sum(excess.head, quotient.head).plus_small(excess.tail + quotient.tail);
        halved(68, sum.flip_sign(x.as_unsigned()), &exponential)
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        match x.abs() {
            711.0.. => Some(Bracket::short_of(f64::INFINITY.copysign(x), x)),
            size => (size < CUBE_VANISHES).then_some(Bracket::beside(x, x)),
        }
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        let excess = long_expm1(Big::from_double(x.abs()));
        (excess + excess.over(excess + Big::one())).times_two_to(-1).negated_if(x < 0.0)
    }
}

impl Function for Cosh {
    const FLOATS: Domain = Sinh::FLOATS;
    const DOUBLES: Domain = Sinh::DOUBLES;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        let [(whole_sinh, whole_cosh), (sinh, cosh)] = rough_parts(x);
        fma(whole_cosh, cosh, whole_sinh * sinh)
    }

    /// Half of `E + 1 / E`, for `E = e^|x|`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        let exponential = Exponential::natural(fabs(x));
        let (growth, one) = (exponential.unscaled().normal(), exponential.unscaled_one());
        halved(76, growth.plus_lesser(Pair::from_double(one * one) / growth), &exponential)
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        match x.abs() {
            711.0.. => Some(Bracket::short_of(f64::INFINITY, x)),
            size => (size < CUBE_VANISHES).then_some(Bracket::beside(1.0, size)),
        }
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        let growth = long_exp(Big::from_double(x.abs()));
        (growth + Big::one().over(growth)).times_two_to(-1)
    }
}

/// `E / (E + 2)`, for `E = e^|2x| - 1`, which is less sensitive to `E` than `E` itself. All finite
/// arguments beyond the bounds here round as those do, just short of one.
impl Function for Tanh {
    const FLOATS: Domain = Domain::Within(f32::MAX as f64);
    const DOUBLES: Domain = Domain::Within(f64::MAX);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        let excess = rough_exp2m1(at_most(fabs(x), 10.0), 2.0 * LOG2_E);
        flip_sign(excess / (excess + 2.0), x.as_unsigned())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        let exponential = Exponential::natural(at_most(fabs(x), 20.0) * 2.0);
        let excess = exponential.unscaled_less_one().normal();
        let divisor =
            Pair::sum(excess.head, exponential.unscaled_one() * 2.0).plus_small(excess.tail);
        Estimate::good_to(68, (excess / divisor).flip_sign(x.as_unsigned()))
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        match x.abs() {
            20.0.. => Some(Bracket::short_of(1f64.copysign(x), x)),
            size => (size < CUBE_VANISHES).then_some(Bracket::beside(x, -x)),
        }
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        let excess = long_expm1(Big::from_double(2.0 * x.abs()));
        excess.over(excess + Big::from_double(2.0)).negated_if(x < 0.0)
    }
}
