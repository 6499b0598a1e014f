//! Interval arithmetic: written once, for half, float and double.

use gentype::FloatScalar;
use gentype::prelude::*;
use gentype::rounding::{Rtn, Rtp};

/// Bounds on a real number. One that is too large for the type has an infinite bound on one side.
#[derive(Clone, Copy)]
pub struct Interval<T> {
    pub low: T,
    pub high: T,
}

impl<T: GenFloat + FloatScalar> Interval<T> {
    fn around(x: f64) -> Self {
        Self { low: convert_rounded(x, Rtn), high: convert_rounded(x, Rtp) }
    }

    fn exactly(x: T) -> Self {
        Self { low: x, high: x }
    }

    fn plus(self, other: Self) -> Self {
        Self { low: add_rtn(self.low, other.low), high: add_rtp(self.high, other.high) }
    }

    /// Neither factor may reach below zero.
    fn times(self, other: Self) -> Self {
        Self { low: mul_rtn(self.low, other.low), high: mul_rtp(self.high, other.high) }
    }

    /// The divisor must be above zero. `min` and `max` skip the NaN from two infinite bounds.
    fn over(self, divisor: Self) -> Self {
        Self {
            low: min(div_rtn(self.low, divisor.low), div_rtn(self.low, divisor.high)),
            high: max(div_rtp(self.high, divisor.low), div_rtp(self.high, divisor.high)),
        }
    }

    fn root(self) -> Self {
        Self { low: sqrt_rtn(self.low), high: sqrt_rtp(self.high) }
    }

    /// Adds by halves, so that the bounds part with the logarithm of the count.
    fn total(numbers: &[f64], term: &impl Fn(f64) -> Self) -> Self {
        match numbers {
            [] => Self::exactly(T::ZERO),
            [only] => term(*only),
            _ => {
                let (front, back) = numbers.split_at(numbers.len() / 2);
                Self::total(front, term).plus(Self::total(back, term))
            }
        }
    }

    fn log(self) -> Self {
        Self { low: log_rtn(self.low), high: log_rtp(self.high) }
    }

    fn exp(self) -> Self {
        Self { low: exp_rtn(self.low), high: exp_rtp(self.high) }
    }

    /// The sum, the mean, the Euclidean norm and the geometric mean of the sizes, of one or more finite numbers.
    pub fn statistics(numbers: &[f64]) -> [Self; 4] {
        let sum = Self::total(numbers, &Self::around);
        let count = numbers.len();
        let count = Self { low: convert_rounded(count, Rtn), high: convert_rounded(count, Rtp) };

        // In units of a power of two near the largest number, the squares stay in range.
        let largest = numbers.iter().fold(0.0, |largest: f64, &x| max(largest, fabs(x)));
        let unit = Self::exactly(ldexp(T::literal(0.5), frexp(Self::around(largest).low).1));
        let squares = Self::total(numbers, &|x| {
            let size = Self::around(fabs(x)).over(unit);
            size.times(size)
        });

        let geometric_mean = if numbers.contains(&0.0) {
            Self::exactly(T::ZERO)
        } else {
            Self::total(numbers, &|x| Self::around(fabs(x)).log()).over(count).exp()
        };
        [sum, sum.over(count), squares.root().times(unit), geometric_mean]
    }
}
