//! A pair with a bound on its error, and the test of whether that decides the rounding.

use super::bracket::Bracket;
use super::doubles::{Doubles, two_to};
use super::pair::Pair;
use crate::Gentype;
use crate::builtins::math::{fabs, fma};
use crate::types::lanewise::{add, sub};
use crate::types::mode::{Mode, Rounding, Rte};

/// The exact result is within `error` of `value`, before both are scaled.
#[derive(Clone, Copy)]
pub struct Estimate<D: Doubles> {
    pub value: Pair<D>,
    /// It allows for one more rounding of the tail.
    pub error: D,
    /// What to add to the bits of the rounded value, to scale it by a power of two.
    pub scale: D::Unsigned,
}

impl<D: Doubles> Estimate<D> {
    /// A value whose relative error is below `2^-bits`, but for what underflow has taken.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn good_to(bits: i32, value: Pair<D>) -> Self {
        Self::within(bits, D::splat(two_to(-1000)), value)
    }

    /// A value whose error is below `2^-bits` of its size, plus `absolute`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn within(bits: i32, absolute: D, value: Pair<D>) -> Self {
        let error = fma(fabs(value.head), two_to(-bits), absolute);
        Self { value, error, scale: Gentype::splat(0) }
    }

    #[inline(always)]
    pub fn scaled(self, scale: D::Unsigned) -> Self {
        Self { scale, ..self }
    }

    /// The rounded value, and the lanes where the exact result must round to it too. A NaN is never one of those.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn round<R: Rounding>(self, _: R) -> (D, D::Mask) {
        let Self { value: Pair { head, tail }, error, scale } = self;
        if const { matches!(R::MODE, Mode::NearestEven) } {
            let (low, high) = (head + (tail - error), head + (tail + error));
            return (D::from_unsigned(add(low.as_unsigned(), scale)), low.cmp_eq(high));
        }
        let Pair { head: nearest, tail: rest } = self.value.normal();
        let (bits, rest_bits) = (nearest.as_unsigned(), rest.as_unsigned());
        let toward_zero = sub(bits, (bits ^ rest_bits) >> 63);
        let rounded = match R::MODE {
            Mode::Upward => add(toward_zero, !bits >> 63),
            Mode::Downward => add(toward_zero, bits >> 63),
            _ => toward_zero,
        };
        (D::from_unsigned(add(rounded, scale)), fabs(rest).cmp_gt(error))
    }
}

impl Estimate<f64> {
    /// The result, if it is decided in every mode.
    #[inline(always)]
    pub fn bracket(self) -> Option<Bracket> {
        let (nearest, is_decided) = self.round(Rte);
        let rest = self.value.normal().tail;
        (is_decided && rest.abs() > self.error).then(|| Bracket::beside(nearest, rest))
    }
}
