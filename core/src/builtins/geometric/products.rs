//! Products of two vectors.

use crate::builtins::convert::convert;
use crate::builtins::integer::DotAccSat;
use crate::{Arg, FloatScalar, Gentype, overload, swizzle};

/// The cross product of the first three lanes. A fourth lane of the result is `0.0`.
#[must_use]
#[overload(types(floats), widths(3, 4))]
pub fn cross(a: Gen, b: Gen) -> Gen {
    match Gen {
        f16 => convert(cross(convert::<Gen::With<f32>>(a), convert::<Gen::With<f32>>(b))),
        3 => swizzle!(a.yzx) * swizzle!(b.zxy) - swizzle!(a.zxy) * swizzle!(b.yzx),
        4 => Gen::from((cross(a.xyz(), b.xyz()), Gen::Elem::ZERO)),
    }
}

#[overload(types(floats), any_width)]
pub fn sum_of_products(a: Gen, b: Gen) -> Gen::Elem {
    match Gen {
        f16 => convert(sum_of_products(convert::<Gen::With<f32>>(a), convert::<Gen::With<f32>>(b))),
        scalar => a * b,
        vector => {
            let (mut terms, mut count) = (a * b, Gen::LANES);
            while count > 1 {
                let kept = count.div_ceil(2);
                for lane in kept..count {
                    terms[lane - kept] += terms[lane];
                }
                count = kept;
            }
            terms[0]
        }
    }
}

/// The float types that [`dot()`] takes, as a bound for generic code.
pub trait Dot: SumOfProducts + Gentype<Elem: FloatScalar> {}

impl<V: SumOfProducts + Gentype<Elem: FloatScalar>> Dot for V {}

/// The pairs of types that [`dot()`] takes, floats and bytes alike. Only this crate implements it.
pub trait DotWith<B> {
    /// The type of the product.
    type Output;

    #[doc(hidden)]
    fn __call(a: Self, b: B) -> Self::Output;
}

/// Implemented by the element of `A`, since impls for floats and for bytes would overlap on `A`.
#[diagnostic::on_unimplemented(
    message = "`dot` does not take `{A}` with `{B}`",
    label = "no overload matches",
    note = "`dot` takes two of the same float type, or a `Char4` or `UChar4` on each side"
)]
pub trait ByElement<A, B> {
    type Output;

    fn dot(a: A, b: B) -> Self::Output;
}

impl<A: Gentype<Elem: ByElement<A, B>>, B> DotWith<B> for A {
    type Output = <A::Elem as ByElement<A, B>>::Output;

    #[inline(always)]
    fn __call(a: A, b: B) -> Self::Output {
        A::Elem::dot(a, b)
    }
}

#[diagnostic::do_not_recommend]
impl<T: FloatScalar, A: Dot, B: Arg<A>> ByElement<A, B> for T {
    type Output = A::Elem;

    #[inline(always)]
    fn dot(a: A, b: B) -> A::Elem {
        sum_of_products(a, b)
    }
}

crate::for_each_type! {
    types(i8, u8), widths(scalar);

    #[diagnostic::do_not_recommend]
    impl<A: DotAccSat<B>, B> ByElement<A, B> for Gen {
        type Output = A::Sum;

        #[inline(always)]
        fn dot(a: A, b: B) -> A::Sum {
            A::__dot(a, b)
        }
    }
}

/// The sum of the lanes' products.
///
/// Floats give one lane's type. Each product is rounded, and the upper half of the terms is added
/// to the lower until one is left: `(x + z) + (y + w)`. Halves are summed as floats.
///
/// A `Char4` or `UChar4` on each side gives the exact sum: a `u32` if both are unsigned, and
/// otherwise an `i32`.
#[inline(always)]
#[must_use]
pub fn dot<A: DotWith<B, Output = R>, B, R>(a: A, b: B) -> R {
    A::__call(a, b)
}
