//! `log`, `log2`, `log10` and `log1p`. The argument is split as `m * 2^e`, with `m` near one.

use core::f64::consts;

use super::super::big::digits_and_exponent;
use super::steps::*;
use crate::builtins::math::reductions::split_from;

pub struct Log;
pub struct Log2;
pub struct Log10;
pub struct Log1p;

const POSITIVE_FLOATS: Domain = Domain::Between(f32::from_bits(1) as f64, f32::MAX as f64);
const POSITIVE_NORMALS: Domain = Domain::Between(f64::MIN_POSITIVE, f64::MAX);

/// The least `m`, where the table's first cell starts.
const LOWEST: f64 = (256.0 + 106.5) / 512.0;

/// `ln(1 + z) + e ln 2`. Where `e` is not zero the result is the larger, so the error is the polynomial's.
#[cfg_attr(not(debug_assertions), inline(always))]
fn rough_sum<D: Doubles>(z: D, e: D) -> D {
    // In this order, `log1p` keeps the sign of `-0.0`.
    fma(z, polynomial(z, &ROUGH_LOG1P), -fma(e, -consts::LN_2, 0.0))
}

/// The logarithm to the base whose natural one is `1 / scale`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn rough_log<D: Doubles>(x: D, scale: f64) -> D {
    let (m, e) = split_from(x, consts::FRAC_1_SQRT_2);
    let z = m - 1.0;
    fma(z * scale, polynomial(z, &ROUGH_LOG1P), e * (consts::LN_2 * scale))
}

/// `2^-e`, given `m * 2^e` and `m`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn shrinking<D: Doubles>(x: D, m: D) -> D {
    D::from_unsigned(add(D::ONE.as_unsigned(), sub(m.as_unsigned(), x.as_unsigned())))
}

/// `x` as `2^e (1 + z) / inverse`, where the inverse is from the table, and `z` is within `2^-8.2`.
struct Reduced<D> {
    /// `ln(2^e / inverse)`. Both heads are multiples of `2^-42`, so their sum is exact.
    base: Pair<D>,
    /// It is exact, as the inverse has only 9 bits.
    z: D,
    /// How `z` grows with `x`.
    slope: D,
}

impl<D: Doubles> Reduced<D> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(x: D) -> Self {
        let (m, e) = split_from(x, LOWEST);
        let rows = add(m.as_unsigned(), Gentype::splat(1 << 43)) >> 44;
        let inverse: D = look_up(&LOGARITHMS, rows, 0);
        let head = fma(e, LN_2_ON_GRID[0], look_up::<D, 3>(&LOGARITHMS, rows, 1));
        let tail = fma(e, LN_2_ON_GRID[1], look_up::<D, 3>(&LOGARITHMS, rows, 2));
        Self {
            base: Pair { head, tail },
            z: fma(m, inverse, -1.0),
            slope: inverse * shrinking(x, m),
        }
    }
}

/// `base + ln(1 + z)`.
///
/// The first two terms of the series are exact. The table's cells keep the others below `2^-18.4` of the
/// result, and they err by `7u` of that in all, which is `2^-68.6`. A change of base makes it `2^-68`.
#[cfg_attr(not(debug_assertions), inline(always))]
fn precise_sum<D: Doubles>(base: Pair<D>, z: D) -> Pair<D> {
    let Pair { head, tail } = base.plus_lesser(Pair::fused(z, z * -0.5, z));
    Pair { head, tail: fma(z * z * z, polynomial(z, &LOG1P), tail) }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn precise_log<D: Doubles>(x: D) -> Pair<D> {
    let Reduced { base, z, .. } = Reduced::new(x);
    precise_sum(base, z)
}

const PRECISE_BITS: i32 = 67;

/// Any logarithm of one, and of what is not positive and finite.
#[inline]
fn special(x: f64) -> Option<Bracket> {
    match x {
        ..0.0 => Some(Bracket::INVALID),
        0.0 => Some(Bracket::exactly(f64::NEG_INFINITY)),
        1.0 => Some(Bracket::exactly(0.0)),
        f64::INFINITY => Some(Bracket::exactly(x)),
        _ => None,
    }
}

/// `k`, if `x` is `(odd * 2)^k`.
#[inline]
fn whole_logarithm(odd: u64, x: f64) -> Option<Bracket> {
    let (digits, exponent) = digits_and_exponent(x);
    let twos = exponent + digits.trailing_zeros() as i32;
    let power = if odd == 1 { 1 } else { odd.checked_pow(twos.try_into().ok()?)? };
    (digits >> digits.trailing_zeros() == power).then_some(Bracket::exactly(twos.into()))
}

/// `ln m` is `2 atanh s`, for `s = (m - 1) / (m + 1)`.
fn long_log<const LIMBS: usize>(x: Big<LIMBS>) -> Big<LIMBS> {
    let e = (x * Big::from_double(consts::FRAC_1_SQRT_2)).exponent();
    let m = x.times_two_to(-e);
    let s = (m - Big::one()).over(m + Big::one());
    let atanh = s.series(s * s, |k| (2 * k - 1, 2 * k + 1));
    atanh.times_two_to(1) + Big::from_double(e.into()) * Big::ln_2()
}

impl Function for Log {
    const FLOATS: Domain = POSITIVE_FLOATS;
    const DOUBLES: Domain = POSITIVE_NORMALS;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        rough_log(x, 1.0)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        Estimate::good_to(PRECISE_BITS, precise_log(x))
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        special(x)
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        long_log(Big::from_double(x))
    }
}

impl Function for Log2 {
    const FLOATS: Domain = POSITIVE_FLOATS;
    const DOUBLES: Domain = POSITIVE_NORMALS;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        rough_log(x, consts::LOG2_E)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        Estimate::good_to(PRECISE_BITS, precise_log(x).times(LOG2_E))
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        special(x).or_else(|| whole_logarithm(1, x))
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        Log::long(x).over(Big::ln_2())
    }
}

impl Function for Log10 {
    const FLOATS: Domain = POSITIVE_FLOATS;
    const DOUBLES: Domain = POSITIVE_NORMALS;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        rough_log(x, consts::LOG10_E)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        Estimate::good_to(PRECISE_BITS, precise_log(x).times(LOG10_E))
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        special(x).or_else(|| whole_logarithm(5, x))
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        Log::long(x).over(Big::ln_10())
    }
}

impl Function for Log1p {
    const FLOATS: Domain = Domain::Between((-1f32).next_up() as f64, f32::MAX as f64);
    const DOUBLES: Domain = Domain::Between((-1f64).next_up(), two_to(1020));

    /// `m - 1` is computed afresh, as the sum may have lost digits of `x`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        let sum = x + 1.0;
        let (m, e) = split_from(sum, consts::FRAC_1_SQRT_2);
        let shrinking = shrinking(sum, m);
        rough_sum(fma(x, shrinking, -(D::ONE - shrinking)), e)
    }

    /// What the sum loses joins `z`, exactly if the inverse is one, and otherwise to `u²`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        let sum = Pair::sum(D::ONE, x);
        let Reduced { base, z, slope } = Reduced::new(sum.head);
        let Pair { head: z, tail: lost } = Pair::ordered_sum(z, sum.tail * slope);
        let base = base.plus_small(fma(lost, fma(z, z, -z), lost));
        Estimate::good_to(PRECISE_BITS, precise_sum(base, z))
    }

    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        match x {
            ..=-1.0 | f64::INFINITY => special(x + 1.0),
            _ => (x.abs() < SQUARE_VANISHES).then_some(Bracket::beside(x, -x.abs())),
        }
    }

    /// The sum is exact, or else so large that the one does not matter.
    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        long_log(Big::one() + Big::from_double(x))
    }
}
