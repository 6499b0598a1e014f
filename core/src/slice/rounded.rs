//! Rounded arithmetic.

use super::each::map;
use super::inputs::{Zipped, check_lengths};
use super::{list, with_float_step};
use crate::arch::accelerate;
use crate::rounding::{self, Rounding, Rte, Rtn, Rtp, Rtz};
use crate::types::layout::{flatten, flatten_mut};
use crate::types::mode::{Operation, each_mode};
use crate::{FloatScalar, GenFloat, Primitive, Scalar, dispatch};

/// Defines an operation with the mode as an argument, and then with each mode in its name.
macro_rules! arithmetic {
    ($($generic:ident = $operation:ident $operands:tt, $what:literal: $($name:ident)*;)*) => {$(
        arithmetic!(@generic $generic = $operation $operands, $what);
        each_mode!(arithmetic!(@named $generic $operands, $what); $($name)*);
    )*};
    (@generic $generic:ident = $operation:ident($($operand:ident),*), $what:literal) => {
        #[doc = concat!("Sets each element of `out` to ", $what, ", rounded once in the given mode.")]
        #[inline]
        #[track_caller]
        pub fn $generic<V, R>($($operand: &[V],)* out: &mut [V], mode: R)
        where
            V: Primitive<Elem: FloatScalar>,
            R: Rounding,
        {
            #[dispatch]
            fn portable<V: GenFloat + Primitive, T: Scalar>($($operand: &[T],)* out: &mut [T], mode: impl Rounding) {
                let inputs = Zipped::beside(list!($($operand)*), out);
                map(inputs, out, |list!($($operand)*)| rounding::$generic::<V, _>($(V::from_vector($operand),)* mode));
            }

            check_lengths([$($operand.len()),*], out.len());
            let (inputs, out) = ([$(flatten($operand)),*], flatten_mut(out));
            accelerate!(rounded_slices::<R>(Operation::$operation, &inputs, &mut *out) else {
                let [$($operand),*] = inputs;
                with_float_step!(V::Elem, portable::<Step, _>($($operand,)* out, mode));
            });
        }
    };
    (@named $generic:ident($($operand:ident),*), $what:literal; $name:ident, $mode:ident, $how:literal) => {
        #[doc = concat!("Sets each element of `out` to ", $what, ", rounded once ", $how, ".")]
        #[inline]
        #[track_caller]
        pub fn $name<V: Primitive<Elem: FloatScalar>>($($operand: &[V],)* out: &mut [V]) {
            $generic($($operand,)* out, $mode);
        }
    };
}

arithmetic! {
    add_rounded = Add(a, b), "`a + b`": add_rte add_rtz add_rtp add_rtn;
    sub_rounded = Sub(a, b), "`a - b`": sub_rte sub_rtz sub_rtp sub_rtn;
    mul_rounded = Mul(a, b), "`a * b`": mul_rte mul_rtz mul_rtp mul_rtn;
    div_rounded = Div(a, b), "`a / b`": div_rte div_rtz div_rtp div_rtn;
    sqrt_rounded = Sqrt(a), "the square root of `a`": sqrt_rte sqrt_rtz sqrt_rtp sqrt_rtn;
    fma_rounded = Fma(a, b, c), "`a * b + c`": fma_rte fma_rtz fma_rtp fma_rtn;
}
