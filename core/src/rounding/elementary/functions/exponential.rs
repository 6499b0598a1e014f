//! `exp`, `exp2`, `exp10` and `expm1`.

use core::f64::consts;

use super::exponential_parts::{Exponential, long_exp, long_expm1, rough_exp2, rough_exp2m1};
use super::steps::*;
use crate::soft::wide::Wide;

pub struct Exp;
pub struct Exp2;
pub struct Exp10;
pub struct Expm1;

#[cfg_attr(not(debug_assertions), inline(always))]
fn estimate<D: Doubles>(exponential: Exponential<D>) -> Estimate<D> {
    Estimate::good_to(76, exponential.unscaled()).scaled(exponential.doublings)
}

/// `2^(x * scale)` where that is about one, or beyond the doubles.
#[inline]
fn extreme(x: f64, scale: f64) -> Option<Bracket> {
    match x * scale {
        1025.0.. => Some(Bracket::short_of(f64::INFINITY, x)),
        ..-1076.0 => Some(Bracket::beside(0.0, if x.is_finite() { 1.0 } else { 0.0 })),
        doublings => (doublings.abs() < SQUARE_VANISHES).then_some(Bracket::beside(1.0, x)),
    }
}

/// `(odd * 2)^x`, if `x` is whole.
#[inline]
fn whole_power(odd: u128, x: f64) -> Option<Bracket> {
    let exponent = x as i32;
    (f64::from(exponent) == x).then(|| {
        Bracket::from_wide(Wide {
            negative: false,
            digits: odd.pow(exponent.unsigned_abs()),
            exponent,
        })
    })
}

impl Function for Exp {
    const FLOATS: Domain = Domain::Within(87.3);
    const DOUBLES: Domain = Domain::Between(-708.39, 709.78);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        rough_exp2(x, consts::LOG2_E)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        estimate(Exponential::natural(x))
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        extreme(x, consts::LOG2_E)
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        long_exp(Big::from_double(x))
    }
}

impl Function for Exp2 {
    const FLOATS: Domain = Domain::Within(126.0);
    const DOUBLES: Domain = Domain::Between(-1022.0, 1023.999);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        rough_exp2(x, 1.0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        estimate(Exponential::binary(x))
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        extreme(x, 1.0).or_else(|| whole_power(1, x))
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        long_exp(Big::from_double(x) * Big::ln_2())
    }
}

impl Function for Exp10 {
    const FLOATS: Domain = Domain::Within(37.9);
    const DOUBLES: Domain = Domain::Between(-307.65, 308.25);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        rough_exp2(x, consts::LOG2_10)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        estimate(Exponential::decimal(x))
    }

    /// `10^23` is a tie, and higher powers have too many digits to be one.
    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        if (1.0..=23.0).contains(&x) { whole_power(5, x) } else { extreme(x, consts::LOG2_10) }
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        long_exp(Big::from_double(x) * Big::ln_10())
    }
}

/// All finite arguments below the bounds here round as those do, just above -1.
impl Function for Expm1 {
    const FLOATS: Domain = Domain::Between(f32::MIN as f64, 88.7);
    const DOUBLES: Domain = Domain::Between(f64::MIN, 709.78);

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        rough_exp2m1(at_least(x, -20.0), consts::LOG2_E)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        let exponential = Exponential::natural(at_least(x, -40.0));
        Estimate::good_to(68, exponential.unscaled_less_one()).scaled(exponential.doublings)
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        match x {
            710.0.. => Some(Bracket::short_of(f64::INFINITY, x)),
            ..-40.0 => Some(Bracket::short_of(-1.0, x)),
            _ => (x.abs() < SQUARE_VANISHES).then_some(Bracket::beside(x, x.abs())),
        }
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        long_expm1(Big::from_double(x))
    }
}
