//! The parts of a float: its fraction, its mantissa and its exponent.

use crate::builtins::math::{Frexp, fabs, fract, frexp};
use crate::types::cast::cast;
use crate::{FloatScalar, Gentype, IntegerScalar, With, f16, overload};

/// `x - floor(x)`, but always below one. Both zeros and both infinities give `0.0`.
///
/// ```
/// use gentype::intrinsics::fraction;
///
/// assert_eq!(fraction(-1.25f32), 0.75);
/// assert_eq!(fraction(-1e-30f32), 1.0f32.next_down());
/// ```
#[must_use]
#[overload(types(floats), any_width)]
pub fn fraction(x: Gen) -> Gen {
    fabs(fract(x).0)
}

/// The mantissa from [`frexp`]: `0.5 <= |m| < 1`, or `x` if that is a zero, an infinity or a NaN.
#[inline(always)]
#[must_use]
pub fn frexp_mant<V: Frexp>(x: V) -> V {
    frexp(x).0
}

/// The exponent from [`frexp`], or 0 for a zero, an infinity or a NaN.
///
/// As in the hardware, its lanes are `i16` for halves and `i32` otherwise.
///
/// ```
/// use gentype::f16;
/// use gentype::intrinsics::{frexp_exp, frexp_mant};
///
/// assert_eq!((frexp_mant(12.0f64), frexp_exp(12.0f64)), (0.75, 4i32));
/// assert_eq!(frexp_exp(f16::MAX), 16i16);
/// ```
#[inline(always)]
#[must_use]
pub fn frexp_exp<V>(x: V) -> With<V, <V::Elem as HasExponent>::Exponent>
where
    V: Frexp + Gentype<Elem: HasExponent>,
{
    let exponent = frexp(x).1;
    Gentype::from_fn(
        #[inline(always)]
        |index| cast(exponent.lane(index)),
    )
}

/// A float type, with the type that [`frexp_exp`] gives for it.
pub trait HasExponent: FloatScalar {
    /// One lane of the result.
    type Exponent: IntegerScalar;
}

impl HasExponent for f16 {
    type Exponent = i16;
}

impl HasExponent for f32 {
    type Exponent = i32;
}

impl HasExponent for f64 {
    type Exponent = i32;
}
