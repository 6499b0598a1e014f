//! Conversions from one type of element to another.

use super::each::map;
use super::inputs::Zipped;
use crate::builtins::bfloat::{bits, bits_mut, from_bfloat, to_bfloat};
use crate::builtins::convert as one;
use crate::rounding::{Rounding, Rte, Rtn, Rtp, Rtz};
use crate::types::UShort16;
use crate::types::lane::Lane;
use crate::types::layout::{flatten, flatten_mut};
use crate::types::mode::each_mode;
use crate::{Primitive, Scalar, Vector, bf16, dispatch, for_each_type};

/// An element of a slice that converts to `T`: any two scalars, two vectors of one width, or `bf16`
/// and a float scalar. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "cannot convert a slice of `{Self}` to one of `{T}`",
    note = "the two must have the same number of lanes; `bf16` converts to and from `f32` and `f64`"
)]
pub trait ConvertsTo<T>: sealed::Sealed<T> {}

#[diagnostic::do_not_recommend]
impl<S: sealed::Sealed<T>, T> ConvertsTo<T> for S {}

mod sealed {
    pub trait Sealed<T>: Sized {
        const __GIVES_FLOATS: bool = true;

        #[track_caller]
        fn __convert(from: &[Self], to: &mut [T], mode: impl super::Rounding);
    }
}

impl<S: Primitive, T: Primitive<Shape = S::Shape>> sealed::Sealed<T> for S {
    const __GIVES_FLOATS: bool = T::Elem::LANE_KIND.is_float();

    #[inline]
    fn __convert(from: &[S], to: &mut [T], mode: impl Rounding) {
        #[dispatch]
        fn all<S: Scalar, T: Scalar>(
            inputs: Zipped<(&[S], ())>,
            to: &mut [T],
            mode: impl Rounding,
        ) {
            map(inputs, to, |(x, ()): (Vector<S, 16>, ())| {
                one::convert_rounded::<Vector<T, 16>>(x, mode)
            });
        }
        all(Zipped::beside((flatten(from), ()), to), flatten_mut(to), mode);
    }
}

for_each_type! {
    types(f32, f64), widths(16);

    impl sealed::Sealed<bf16> for Gen::Elem {
        #[inline]
        fn __convert(from: &[Self], to: &mut [bf16], mode: impl Rounding) {
            #[dispatch]
            fn all<R: Rounding>(inputs: Zipped<(&[Gen::Elem], ())>, to: &mut [u16], _: R) {
                map(inputs, to, #[inline(always)] |(x, ()): (Gen, ())| to_bfloat::<_, R>(x));
            }
            all(Zipped::beside((from, ()), bits(to)), bits_mut(to), mode);
        }
    }

    impl sealed::Sealed<Gen::Elem> for bf16 {
        #[inline]
        fn __convert(from: &[Self], to: &mut [Gen::Elem], _: impl Rounding) {
            /// Being generic, it is compiled only for a program that calls it.
            #[dispatch]
            fn all<T: Scalar>(inputs: Zipped<(&[u16], ())>, to: &mut [T]) {
                map(inputs, to, #[inline(always)] |(x, ()): (UShort16, ())| one::convert::<Gen>(from_bfloat(x)));
            }
            all(Zipped::beside((bits(from), ()), to), to);
        }
    }
}

/// Converts each element in the given mode, by the rules of [`builtins::convert`](crate::builtins::convert).
/// A `bf16` is rounded once too, and a NaN stays a NaN.
#[inline]
#[track_caller]
pub fn convert_rounded<S: ConvertsTo<T>, T>(from: &[S], to: &mut [T], mode: impl Rounding) {
    S::__convert(from, to, mode);
}

/// Converts with OpenCL's default rounding: toward zero to integers, and to nearest to floats.
#[inline]
#[track_caller]
pub fn convert<S: ConvertsTo<T>, T>(from: &[S], to: &mut [T]) {
    if const { S::__GIVES_FLOATS } { convert_rte(from, to) } else { convert_rtz(from, to) }
}

macro_rules! conversion {
    (; $name:ident, $mode:ident, $how:literal) => {
        #[doc = concat!("Converts each element, rounding once ", $how, ".")]
        #[inline]
        #[track_caller]
        pub fn $name<S: ConvertsTo<T>, T>(from: &[S], to: &mut [T]) {
            convert_rounded(from, to, $mode);
        }
    };
}

each_mode!(conversion!(); convert_rte convert_rtz convert_rtp convert_rtn);
