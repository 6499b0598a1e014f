//! Constants that differ between floats and doubles, and polynomials of them.

use crate::Primitive;
use crate::builtins::math::{Fma, fma};
use crate::types::lanewise::mul;

/// The parts of a sum, largest first, or the coefficients of a polynomial, lowest power first.
pub struct Numbers {
    pub float: &'static [f32],
    pub double: &'static [f64],
}

impl Numbers {
    #[inline(always)]
    const fn count<V: Primitive>(&self) -> usize {
        if V::LANE_BITS == 32 { self.float.len() } else { self.double.len() }
    }

    /// One of them in every lane.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn at<V: Primitive>(&self, index: usize) -> V {
        if const { V::LANE_BITS == 32 } {
            V::literal(self.float[index])
        } else {
            V::literal(self.double[index])
        }
    }

    /// The polynomial by Horner's rule, which is the most accurate.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn nested<V: Primitive + Fma>(&self, x: V) -> V {
        let mut index = self.count::<V>() - 1;
        let mut sum = self.at::<V>(index);
        while index > 0 {
            index -= 1;
            sum = fma(sum, x, self.at::<V>(index));
        }
        sum
    }

    /// The polynomial as one in `x²` whose coefficients are linear in `x`. The chain of dependent
    /// steps is half as long, and the result has one more rounding.
    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn paired<V: Primitive + Fma>(&self, x: V) -> V {
        let (square, count) = (mul(x, x), self.count::<V>());
        let mut index = (count - 1) & !1;
        let mut sum = if index + 1 == count { self.at::<V>(index) } else { self.pair(x, index) };
        while index > 0 {
            index -= 2;
            sum = fma(sum, square, self.pair(x, index));
        }
        sum
    }

    #[cfg_attr(debug_assertions, inline)]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pair<V: Primitive + Fma>(&self, x: V, index: usize) -> V {
        fma(x, self.at::<V>(index + 1), self.at::<V>(index))
    }
}
