//! The math built-ins that have one result.

#![allow(unused_parens, reason = "`list!` takes a type or an expression as one token")]

use super::each::map;
use super::inputs::{Inputs, SliceOrScalar, Vectors, Zipped, check_lengths};
use super::{list, with_float_step};
use crate::builtins::math;
use crate::types::Float16;
use crate::types::layout::{flatten, flatten_mut};
use crate::{FloatScalar, GenFloat, Gentype, Lanes, Primitive, Scalar, With, dispatch};

/// Each has the types of its later operands and of its result, in terms of the first operand's `V`.
macro_rules! functions {
    ($($($name:ident)+: $shape:tt -> $result:ty;)*) => {
        $($(functions!(@one $name $shape -> $result);)+)*
    };
    (@one $name:ident($x:ident $(, $later:ident: $type:ty)*) -> $result:ty) => {
        #[doc = concat!("Sets each element of `out` to [`", stringify!($name), "`](math::", stringify!($name), "()) of the inputs' elements.")]
        #[inline]
        #[track_caller]
        pub fn $name<V: Primitive<Elem: FloatScalar>>(
            $x: &[V],
            $($later: impl SliceOrScalar<$type>,)*
            out: &mut [$result],
        ) {
            #[dispatch]
            fn run<V: GenFloat + Primitive, I, T: Scalar>(inputs: Zipped<I>, out: &mut [T])
            where
                I: Inputs,
                list!(V $(($type))*): Vectors<I, V::Shape>,
            {
                map(inputs, out, |list!($x $($later)*): list!(V $(($type))*)| math::$name($x $(, $later)*));
            }
            let inputs = Zipped::beside(list!((flatten($x)) $((SliceOrScalar::into_input($later)))*), out);
            with_float_step!(V::Elem, run::<Step, _, _>(inputs, flatten_mut(out)));
        }
    };
}

functions! {
    acos acosh acospi asin asinh asinpi atan atanh atanpi cbrt ceil cos cosh cospi erf erfc exp exp2
        exp10 expm1 fabs floor lgamma log log1p log2 log10 logb rint round rsqrt sin sinh sinpi sqrt
        tan tanh tanpi tgamma trunc: (x) -> V;
    atan2 atan2pi: (y, x: V) -> V;
    copysign fdim fmax fmin fmod hypot maxmag minmag nextafter pow powr remainder: (x, y: V) -> V;
    fma mad: (a, b: V, c: V) -> V;
    ldexp pown rootn: (x, n: With<V, i32>) -> V;
    ilogb: (x) -> With<V, i32>;
}

/// The `half_` and `native_` forms, which only floats have.
macro_rules! relaxed {
    ($($($name:ident)+: $shape:tt;)*) => {
        $($(relaxed!(@one $name $shape);)+)*
    };
    (@one $name:ident($x:ident $(, $later:ident)*)) => {
        #[doc = concat!("Sets each element of `out` to [`", stringify!($name), "`](math::", stringify!($name), "()) of the inputs' elements.")]
        #[inline]
        #[track_caller]
        pub fn $name<V: Primitive<Elem = f32>>($x: &[V], $($later: impl SliceOrScalar<V>,)* out: &mut [V]) {
            let inputs = Zipped::beside(list!((flatten($x)) $((SliceOrScalar::into_input($later)))*), out);
            map_floats(inputs, flatten_mut(out), #[inline(always)] |list!($x $($later)*)| math::$name::<Float16>($x $(, Float16::from_vector($later))*));
        }
    };
}

relaxed! {
    half_cos half_exp half_exp2 half_exp10 half_log half_log2 half_log10 half_recip half_rsqrt
        half_sin half_sqrt half_tan native_cos native_exp native_exp2 native_exp10 native_log
        native_log2 native_log10 native_recip native_rsqrt native_sin native_sqrt native_tan: (x);
    half_divide half_powr native_divide native_powr: (x, y);
}

#[dispatch]
fn map_floats<I: Inputs, L: Vectors<I, Lanes<16>>>(
    inputs: Zipped<I>,
    out: &mut [f32],
    body: impl Fn(L) -> Float16,
) {
    map(inputs, out, body);
}

/// Sets each element of `out` to [`nan`](math::nan()) of the code.
#[inline]
#[track_caller]
pub fn nan<V: Primitive<Elem: FloatScalar, Unsigned: math::Nan<Float = V>>>(
    codes: &[V::Unsigned],
    out: &mut [V],
) {
    check_lengths([codes.len()], out.len());
    out.iter_mut().zip(codes).for_each(|(out, &code)| *out = math::nan(code));
}
