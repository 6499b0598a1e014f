//! Exponentials. Each splits its result into `2^n` and a factor near one.

use core::f64::consts::{LOG2_10, LOG2_E};

use super::numbers::{EXP, EXP2, LN_2, LN_10, LOG10_2};
use super::shortcut::shortcut;
use crate::builtins::math::exponent::scale;
use crate::builtins::math::format::{Format, at_least, at_most, power_of_two};
use crate::builtins::math::{fabs, fma};
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// `e^x`.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn exp(x: Gen) -> Gen {
    exponential(x, LOG2_E, |x| {
        let (biased, rest) = split_by_ln_2(x);
        (biased, expm1_near_zero(rest))
    })
}

/// `10^x`.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn exp10(x: Gen) -> Gen {
    exponential(x, LOG2_10, |x: Gen| {
        let biased = fma(x, Gen::literal(LOG2_10), Gen::Elem::BIASING_ROUNDER);
        let n = biased - Gen::Elem::BIASING_ROUNDER;
        let exact = fma(n, -LOG10_2.at::<Gen>(0), x);
        let lost = -LOG10_2.at::<Gen::Elem>(1) * LN_10.at::<Gen::Elem>(0);
        let rest = fma(exact, LN_10.at::<Gen>(0), fma(exact, LN_10.at::<Gen>(1), n * lost));
        (biased, expm1_near_zero(rest))
    })
}

/// `2^x`, within 1 ulp, subnormal results included. It is exact for a whole `x`.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn exp2(x: Gen) -> Gen {
    let x = at_least(at_most(x, Gen::Elem::REACH), -Gen::Elem::REACH);
    let biased = x + Gen::Elem::BIASING_ROUNDER;
    let rest = x - (biased - Gen::Elem::BIASING_ROUNDER);
    scale_by_any(fma(rest, EXP2.nested(rest), 1.0), biased)
}

/// `e^x - 1`, which keeps its digits where `x` is near zero.
#[must_use]
#[overload(types(f32, f64), widen(f16 = f32), any_width)]
#[dispatch]
pub fn expm1(x: Gen) -> Gen {
    const OVERFLOWS: Gen::Elem = (Gen::Elem::BIAS + 1.25) / LOG2_E as Gen::Elem;
    const GIVES_MINUS_ONE: Gen::Elem = -40.0;
    let (biased, rest) = split_by_ln_2(at_least(at_most(x, OVERFLOWS), GIVES_MINUS_ONE));
    // The whole power may overflow where the result does not.
    let half_power = power_of_two(biased - 1.0);
    let half = fma(half_power, expm1_near_zero(rest), half_power - 0.5);
    select(half + half, x, fabs(x).cmp_lt(Gen::Elem::MIN_POSITIVE * 2.0))
}

/// `2^n (1 + excess)`, where `split` gives the biased `n` and the excess.
#[overload(types(f32, f64), any_width)]
fn exponential(x: Gen, log2_base: f64, split: impl Fn(Gen) -> (Gen, Gen) + Copy) -> Gen {
    let stays_normal = (Gen::Elem::BIAS - 2.0) / log2_base as Gen::Elem;
    let reach = Gen::Elem::REACH / log2_base as Gen::Elem;
    shortcut(
        fabs(x).cmp_lt(stays_normal),
        || {
            let (biased, excess) = split(x);
            fma(power_of_two(biased), excess, power_of_two(biased))
        },
        move || {
            let (biased, excess) = split(at_least(at_most(x, reach), -reach));
            scale_by_any(excess + 1.0, biased)
        },
    )
}

/// `x` as `n ln 2 + rest`, with `n` added to `BIASING_ROUNDER`.
#[overload(types(f32, f64), any_width)]
pub(super) fn split_by_ln_2(x: Gen) -> (Gen, Gen) {
    let biased = fma(x, Gen::literal(LOG2_E), Gen::Elem::BIASING_ROUNDER);
    let n = biased - Gen::Elem::BIASING_ROUNDER;
    (biased, fma(n, -LN_2.at::<Gen>(1), fma(n, -LN_2.at::<Gen>(0), x)))
}

/// `e^x - 1` for `|x| <= ln 2 / 2`.
#[overload(types(f32, f64), any_width)]
pub(super) fn expm1_near_zero(x: Gen) -> Gen {
    fma(x * x, EXP.paired(x), x)
}

/// `x * 2^n` for an `x` near one, and an `n` within `REACH` that is added to `BIASING_ROUNDER`.
#[overload(types(f32, f64), any_width)]
pub(super) fn scale_by_any(x: Gen, biased: Gen) -> Gen {
    scale(x, biased.as_unsigned() + Gen::Elem::BIAS as Gen::Elem::Unsigned)
}
