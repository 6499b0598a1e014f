//! Numbers as the sum of two doubles.

use core::ops::{Div, Neg};

use super::doubles::{Doubles, look_up};
use crate::builtins::math::format::flip_sign;
use crate::builtins::math::{fma, sqrt};
use crate::builtins::relational::select;

/// `head + tail`. It is *normal* if the tail is within about a last place of the head. An operation on normal
/// pairs errs by a few `u²`, and on others by a few `u` of the tail.
#[derive(Clone, Copy)]
pub struct Pair<D> {
    pub head: D,
    pub tail: D,
}

impl<D: Doubles> Pair<D> {
    #[inline(always)]
    pub fn from_double(head: D) -> Self {
        Self { head, tail: D::ZERO }
    }

    /// The row of a table of sums.
    #[inline(always)]
    pub fn look_up(table: &[[f64; 2]], rows: D::Unsigned) -> Self {
        Self { head: look_up(table, rows, 0), tail: look_up(table, rows, 1) }
    }

    /// `a + b`, exactly.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sum(a: D, b: D) -> Self {
        let head = a + b;
        let b_part = head - a;
        Self { head, tail: (a - (head - b_part)) + (b - b_part) }
    }

    /// `a + b`, exactly, if `a` is a multiple of the last place of `b`, as it is if it is the larger or zero.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn ordered_sum(a: D, b: D) -> Self {
        let head = a + b;
        Self { head, tail: b - (head - a) }
    }

    /// `a * b`, exactly.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn product(a: D, b: D) -> Self {
        let head = a * b;
        Self { head, tail: fma(a, b, -head) }
    }

    /// `a * b + c` to `u²`, if `c` is zero or at least twice the product.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn fused(a: D, b: D, c: D) -> Self {
        let head = fma(a, b, c);
        Self { head, tail: fma(a, b, c - head) }
    }

    /// Adds to the tail.
    #[inline(always)]
    pub fn plus_small(self, small: D) -> Self {
        Self { head: self.head, tail: self.tail + small }
    }

    /// The sum, where the heads suit [`ordered_sum`](Self::ordered_sum).
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn plus_lesser(self, other: Self) -> Self {
        Self::ordered_sum(self.head, other.head).plus_small(self.tail + other.tail)
    }

    #[inline(always)]
    pub fn normal(self) -> Self {
        Self::ordered_sum(self.head, self.tail)
    }

    /// The product with a constant, less that of the two tails.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn times(self, [high, low]: [f64; 2]) -> Self {
        Self::product(self.head, D::splat(high)).plus_small(fma(self.head, low, self.tail * high))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn times_power_of_two(self, power: D) -> Self {
        Self { head: self.head * power, tail: self.tail * power }
    }

    /// Takes a normal pair. Zero gives a tail of NaN.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sqrt(self) -> Self {
        let head = sqrt(self.head);
        Self { head, tail: (fma(-head, head, self.head) + self.tail) / (head + head) }
    }

    /// Negates the lanes where the top bit of `signs` is set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn flip_sign(self, signs: D::Unsigned) -> Self {
        Self { head: flip_sign(self.head, signs), tail: flip_sign(self.tail, signs) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn select(if_false: Self, if_true: Self, mask: D::Mask) -> Self {
        let head = select(if_false.head, if_true.head, mask);
        Self { head, tail: select(if_false.tail, if_true.tail, mask) }
    }
}

impl<D: Doubles> Neg for Pair<D> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn neg(self) -> Self {
        Self { head: -self.head, tail: -self.tail }
    }
}

impl<D: Doubles> Div for Pair<D> {
    type Output = Self;

    /// Takes a normal divisor.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn div(self, divisor: Self) -> Self {
        let reciprocal = D::ONE / divisor.head;
        let head = self.head * reciprocal;
        let remainder = fma(-head, divisor.head, self.head) + fma(-head, divisor.tail, self.tail);
        Self { head, tail: remainder * reciprocal }
    }
}
