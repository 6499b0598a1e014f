//! The one series behind every function's last step, and the roots that it gives.

use super::big::Big;
use super::numbers::{LONG_LN_2, LONG_LN_10, LONG_PI};
use crate::builtins::math::sqrt;

impl<const LIMBS: usize> Big<LIMBS> {
    pub fn ln_2() -> Self {
        Self::new(&LONG_LN_2, 2)
    }

    pub fn ln_10() -> Self {
        Self::new(&LONG_LN_10, 2)
    }

    pub fn pi() -> Self {
        Self::new(&LONG_PI, 2)
    }

    /// The sum that starts with `self`, and whose term `k` is the one before times `x` and `ratio(k)`.
    ///
    /// Each term must be at most half of the one before, so that those left out are below the last one taken.
    #[inline(never)]
    pub fn series(self, x: Self, ratio: fn(u32) -> (u32, u32)) -> Self {
        let (mut term, mut sum, mut count) = (self, self, 0);
        while !term.is_zero() && term.exponent() > self.exponent() - Self::BITS {
            count += 1;
            let (numerator, denominator) = ratio(count);
            term = term * (x * Self::ratio(numerator, denominator));
            sum = sum + term;
        }
        sum
    }

    /// The size to the power `-1 / DEGREE`, given a `root` of that degree that is good to a few digits.
    ///
    /// For a guess `y`, that is `y (1 - h)^(-1 / DEGREE)` with `h = 1 - x y^DEGREE`: a binomial series.
    pub fn inverse_root<const DEGREE: u32>(self, root: fn(f64) -> f64) -> Self {
        let doublings = self.exponent() / DEGREE as i32;
        let near_one = self.times_two_to(-doublings * DEGREE as i32);
        let guess = Self::from_double(1.0 / root(near_one.to_double()));
        let shortfall = Self::one() - (0..DEGREE).fold(near_one, |power, _| power * guess);
        guess.series(shortfall, |k| (1 + DEGREE * (k - 1), DEGREE * k)).times_two_to(-doublings)
    }

    pub fn over(self, divisor: Self) -> Self {
        self * divisor.inverse_root::<1>(|x| x)
    }

    /// Takes a positive number.
    pub fn sqrt(self) -> Self {
        self * self.inverse_root::<2>(sqrt)
    }
}
