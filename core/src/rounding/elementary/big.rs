//! Floating point with as many digits as the last step needs.

use core::ops::{Add, Mul, Neg, Sub};

use super::bracket::Bracket;
use super::doubles::two_to;
use crate::soft::wide::Wide;

/// How many of its last bits a function's result may have wrong.
///
/// An operation errs by 4 last places at most, of its result or for a sum of its larger term. The
/// longest chain has 2^9 operations, and the worst cancellation, in reducing the argument of an
/// exponential, magnifies the errors of three by 2^11.
pub const LOST_BITS: i32 = 24;

/// `0.limbs * 2^exponent`, with a sign. The first bit is set, unless all are zero.
#[derive(Clone, Copy)]
pub struct Big<const LIMBS: usize> {
    is_negative: bool,
    exponent: i32,
    /// The most significant comes first.
    limbs: [u64; LIMBS],
}

/// The bits of `digits` from number `start` on, with zeros before and after them.
#[inline]
fn window<const LIMBS: usize>(digits: &[u64], start: i32) -> [u64; LIMBS] {
    let limb = |index: i32| digits.get(index as usize).map_or(0, |&limb| u128::from(limb));
    core::array::from_fn(|index| {
        let first = (start >> 6) + index as i32;
        ((limb(first) << 64 | limb(first + 1)) << (start & 63) >> 64) as u64
    })
}

impl<const LIMBS: usize> Big<LIMBS> {
    pub const BITS: i32 = 64 * LIMBS as i32;
    const ZERO: Self = Self { is_negative: false, exponent: -(1 << 20), limbs: [0; LIMBS] };

    /// `0.digits * 2^exponent`, cut short.
    #[inline]
    pub fn new(digits: &[u64], exponent: i32) -> Self {
        let Some(first) = digits.iter().position(|&limb| limb != 0) else { return Self::ZERO };
        let zeros = 64 * first as i32 + digits[first].leading_zeros() as i32;
        Self { is_negative: false, exponent: exponent - zeros, limbs: window(digits, zeros) }
    }

    /// Takes a finite number.
    pub fn from_double(value: f64) -> Self {
        let (digits, exponent) = digits_and_exponent(value);
        Self::new(&[digits], exponent + 64).negated_if(value < 0.0)
    }

    #[cfg(test)]
    pub fn lengthened(self) -> Big<5> {
        Big::new(&self.limbs, self.exponent).negated_if(self.is_negative)
    }

    pub fn one() -> Self {
        Self::new(&[1], 64)
    }

    pub fn is_zero(self) -> bool {
        self.limbs[0] == 0
    }

    /// The size is from half of 2 to this power, up to that power.
    pub fn exponent(self) -> i32 {
        self.exponent
    }

    /// The leading digits. The exponent must be one that a double has, or far below.
    pub fn to_double(self) -> f64 {
        let size = self.limbs[0] as f64 * two_to(-64) * two_to(self.exponent.max(-900));
        if self.is_negative { -size } else { size }
    }

    pub fn negated_if(self, condition: bool) -> Self {
        Self { is_negative: self.is_negative != condition, ..self }
    }

    pub fn times_two_to(self, exponent: i32) -> Self {
        Self { exponent: self.exponent + exponent, ..self }
    }

    /// `numerator / denominator`, where the first is at most 2^16 times the second.
    pub fn ratio(numerator: u32, denominator: u32) -> Self {
        // Dividing 128 bits would be a call, so this takes half a limb at a time.
        let mut remainder = u64::from(numerator);
        let mut next = || {
            let quotient = remainder / u64::from(denominator);
            remainder = (remainder % u64::from(denominator)) << 32;
            quotient
        };
        let mut digits = [0; 8];
        digits[..=LIMBS].fill_with(|| next() << 32 | next());
        Self::new(&digits[..=LIMBS], 32)
    }

    /// The low bits of the whole number nearest to the size, and what the size exceeds it by. The
    /// size is below `2^128`.
    pub fn whole_and_rest<const FEWER: usize>(self) -> (u64, Big<FEWER>) {
        let [whole] = window(&self.limbs, self.exponent - 64);
        let fraction: [u64; LIMBS] = window(&self.limbs, self.exponent);
        let rounds_up = fraction[0] >> 63 == 1;
        let rest = if rounds_up { fraction.map(|limb| !limb) } else { fraction };
        (whole.wrapping_add(u64::from(rounds_up)), Big::new(&rest, 0).negated_if(rounds_up))
    }

    /// Whether no double and no tie is within the error of a function's result.
    pub fn is_decided(self) -> bool {
        let error = self.times_two_to(LOST_BITS - Self::BITS);
        let leading = |end: Self| (end.exponent, end.limbs[0] >> (63 - f64::MANTISSA_DIGITS));
        leading(self - error) == leading(self + error)
    }

    /// Takes the value to be neither a double nor a tie.
    pub fn bracket(self) -> Bracket {
        let digits = u128::from(self.limbs[0] | 1);
        Bracket::from_wide(Wide {
            negative: self.is_negative,
            digits,
            exponent: self.exponent - 64,
        })
    }
}

/// The size of a finite double, as a whole number times a power of two.
#[inline]
pub fn digits_and_exponent(value: f64) -> (u64, i32) {
    let bits = value.abs().to_bits();
    let above_lowest = (bits >> 52).saturating_sub(1);
    (bits - (above_lowest << 52), above_lowest as i32 - 1074)
}

impl<const LIMBS: usize> Add for Big<LIMBS> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let is_lesser = (self.exponent, self.limbs) < (other.exponent, other.limbs);
        let (large, small) = if is_lesser { (other, self) } else { (self, other) };
        let subtracts = large.is_negative != small.is_negative;
        // One spare bit takes the carry.
        let mut sum: [u64; LIMBS] = window(&large.limbs, -1);
        let term: [u64; LIMBS] = window(&small.limbs, small.exponent - large.exponent - 1);
        let mut carry = subtracts;
        for index in (0..LIMBS).rev() {
            let limb = if subtracts { !term[index] } else { term[index] };
            (sum[index], carry) = sum[index].carrying_add(limb, carry);
        }
        Self::new(&sum, large.exponent + 1).negated_if(large.is_negative)
    }
}

impl<const LIMBS: usize> Sub for Big<LIMBS> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<const LIMBS: usize> Neg for Big<LIMBS> {
    type Output = Self;

    fn neg(self) -> Self {
        self.negated_if(true)
    }
}

impl<const LIMBS: usize> Mul for Big<LIMBS> {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        // Each row is added to the sum so far, which then drops its lowest limb.
        let mut sum = [0; LIMBS];
        for &factor in self.limbs.iter().rev() {
            let (mut row, mut carry) = ([0; LIMBS], 0);
            for index in (0..LIMBS).rev() {
                (row[index], carry) =
                    factor.carrying_mul_add(other.limbs[index], sum[index], carry);
            }
            sum = core::array::from_fn(|index| if index == 0 { carry } else { row[index - 1] });
        }
        Self::new(&sum, self.exponent + other.exponent)
            .negated_if(self.is_negative != other.is_negative)
    }
}
