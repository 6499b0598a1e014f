//! An exponential as a power of two and a factor near one.

use core::f64::consts;

use super::steps::*;

/// `(n, f)` such that `x * scale` is `n + f`, with `f` within a half. `n` is in the place of an exponent field.
///
/// For the 128 doublings of a float, the rounding of `scale` costs `2^-46`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn rough_split<D: Doubles>(x: D, scale: f64) -> (D::Unsigned, D) {
    let (whole, bits) = nearest_whole(x, scale);
    (bits << f64::FRACTION_BITS, fma(x, scale, -whole))
}

/// `value` times the power of two that [`rough_split`] gave.
#[inline(always)]
pub fn doubled<D: Doubles>(value: D, doublings: D::Unsigned) -> D {
    D::from_unsigned(add(value.as_unsigned(), doublings))
}

/// `2^(x * scale)`, with under half of the polynomial's error.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn rough_exp2<D: Doubles>(x: D, scale: f64) -> D {
    let (doublings, rest) = rough_split(x, scale);
    doubled(fma(rest, polynomial(rest, &ROUGH_EXPM1), 1.0), doublings)
}

/// `2^(x * scale) - 1`. Cancellation magnifies the polynomial's error by `√2` at most, to `2^-37.2`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn rough_exp2m1<D: Doubles>(x: D, scale: f64) -> D {
    let (doublings, rest) = rough_split(x, scale);
    let power = doubled(D::ONE, doublings);
    // In this order, `-0.0` keeps its sign.
    fma(power * rest, polynomial(rest, &ROUGH_EXPM1), -(D::ONE - power))
}

/// `2^n * step * (1 + excess)`, where `step` is from a table, and the excess is `e^r - 1` for an `r` within `2^-8.5`.
pub struct Exponential<D: Doubles> {
    /// `n`, in the place of an exponent field.
    pub doublings: D::Unsigned,
    step: Pair<D>,
    excess: Pair<D>,
}

impl<D: Doubles> Exponential<D> {
    /// `e^x`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn natural(x: D) -> Self {
        let (steps, rest) = reduce(x, consts::LOG2_E, LN_2);
        Self::new(steps, rest)
    }

    /// `2^x`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn binary(x: D) -> Self {
        let (steps, bits) = nearest_whole(x, 128.0);
        let rest = fma(steps, -1.0 / 128.0, x);
        let Pair { head, tail } = Pair::product(rest, D::splat(LN_2[0]));
        Self::new(bits, Pair { head, tail: fma(rest, LN_2[1], tail) })
    }

    /// `10^x`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn decimal(x: D) -> Self {
        let (steps, rest) = reduce(x, consts::LOG2_10, LOG10_2);
        Self::new(steps, rest.times(LN_10))
    }

    /// The first two terms of the excess are exact. The others come to `r³/6`, and err by `5u` of that
    /// in all. So the excess is good to `2^-70.3` of its size, which is `2^-78.8` at most.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(steps: D::Unsigned, Pair { head: r, tail: lost }: Pair<D>) -> Self {
        let Pair { head, tail } = Pair::fused(r, r * 0.5, r);
        let tail = fma(r * r * r, polynomial(r, &EXPM1), tail + fma(lost, head, lost));
        Self {
            doublings: steps >> 7 << f64::FRACTION_BITS,
            step: Pair::look_up(&POWERS_OF_TWO, steps),
            excess: Pair { head, tail },
        }
    }

    /// The value over `2^n`. Its tail is below `2^-28`, so that with its roundings the error is under `2^-78`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unscaled(&self) -> Pair<D> {
        Pair::fused(self.step.head, self.excess.head, self.step.head).plus_small(self.small_terms())
    }

    /// The value less one, over `2^n`. Where that is small, `step - 2^-n` is exact, and is zero or at least twice the
    /// result's other term. So the error of the excess is hardly magnified, and four more roundings make it `2^-69.4`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unscaled_less_one(&self) -> Pair<D> {
        let whole_steps = Pair::sum(self.step.head, -self.unscaled_one());
        whole_steps
            .plus_lesser(Pair::product(self.step.head, self.excess.head))
            .plus_small(self.small_terms())
    }

    /// `2^-n`, or another number that is too small to matter, and whose square does not underflow.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn unscaled_one(&self) -> D {
        at_least(D::from_unsigned(sub(D::ONE.as_unsigned(), self.doublings)), two_to(-200))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn small_terms(&self) -> D {
        let Self { step, excess, .. } = *self;
        fma(step.head, excess.tail, fma(step.tail, excess.head, step.tail))
    }
}

/// `x` as whole steps of a 128th of `doubling`, and a rest that is good to `2^-95`.
///
/// The first subtraction is exact: its result is within half a step, and a multiple of the last place of that.
#[cfg_attr(not(debug_assertions), inline(always))]
fn reduce<D: Doubles>(x: D, per_doubling: f64, doubling: [f64; 2]) -> (D::Unsigned, Pair<D>) {
    let (steps, bits) = nearest_whole(x, 128.0 * per_doubling);
    let nearly = fma(steps, doubling[0] / -128.0, x);
    (bits, Pair::fused(steps, D::splat(doubling[1] / -128.0), nearly))
}

/// `(n, e^r - 1)` such that `x` is `n ln 2 + r`.
fn long_split<const LIMBS: usize>(x: Big<LIMBS>) -> (i32, Big<LIMBS>) {
    let (doublings, _) = nearest_whole(x.to_double(), consts::LOG2_E);
    let rest = x - Big::from_double(doublings) * Big::ln_2();
    (doublings as i32, rest.series(rest, |k| (1, k + 1)))
}

pub fn long_exp<const LIMBS: usize>(x: Big<LIMBS>) -> Big<LIMBS> {
    let (doublings, excess) = long_split(x);
    (Big::one() + excess).times_two_to(doublings)
}

pub fn long_expm1<const LIMBS: usize>(x: Big<LIMBS>) -> Big<LIMBS> {
    let (doublings, excess) = long_split(x);
    excess.times_two_to(doublings) + (Big::one().times_two_to(doublings) - Big::one())
}
