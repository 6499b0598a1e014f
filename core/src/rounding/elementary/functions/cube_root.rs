//! `cbrt`.

use super::super::big::digits_and_exponent;
use super::steps::*;

pub struct Cbrt;

/// The upper half of the bits of a positive `x` is about its logarithm. This less a third of that is
/// the upper half of a guess `y` at `x^(-1/3)`, such that `x y³` is within 0.1022 of one.
const GUESS: f64 = 0x553E_E980 as f64;

impl Function for Cbrt {
    const FLOATS: Domain = Domain::Within(f32::MAX as f64);
    /// Below this, the remainder would underflow.
    const DOUBLES: Domain = Domain::Sizes(two_to(-960), f64::MAX);

    /// The root is `x y² (1 - h)^(-2/3)`, for `h = 1 - |x| y³`. This holds for all normal doubles.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rough<D: Doubles>(x: D) -> D {
        let upper =
            D::from_unsigned(fabs(x).as_unsigned() >> 32 | D::splat(f64::WHOLE).as_unsigned());
        let guess = fma(upper - f64::WHOLE, -1.0 / 3.0, f64::WHOLE + GUESS);
        let guess = D::from_unsigned(guess.as_unsigned() << 32);
        let nearly = x * guess * guess;
        nearly * polynomial(fma(-fabs(nearly), guess, 1.0), &ROUGH_CBRT)
    }

    /// A step of Newton's method squares the error of `2^-39`. The remainder is good to `2u` of its size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn precise<D: Doubles>(x: D) -> Estimate<D> {
        let root = Self::rough(x);
        let square = Pair::product(root, root);
        let remainder = fma(-square.tail, root, fma(-square.head, root, x));
        Estimate::good_to(76, Pair { head: root, tail: remainder / (square.head * 3.0) })
    }

    /// A cube has an odd part that is one, times a power of eight.
    #[inline]
    fn evident(x: f64) -> Option<Bracket> {
        if x == 0.0 || x.is_infinite() {
            return Some(Bracket::exactly(x));
        }
        let (digits, exponent) = digits_and_exponent(x);
        let (odd, twos) =
            (digits >> digits.trailing_zeros(), exponent + digits.trailing_zeros() as i32);
        let root = (twos % 3 == 0).then(|| (Self::rough(odd as f64) + 0.5) as u64)?;
        (root.pow(3) == odd).then(|| Bracket::exactly((root as f64 * two_to(twos / 3)).copysign(x)))
    }

    fn long<const LIMBS: usize>(x: f64) -> Big<LIMBS> {
        let inverse = Big::from_double(x).inverse_root::<3>(Self::rough);
        Big::from_double(x) * inverse * inverse
    }
}
