//! Rounded arithmetic and conversions on whole slices, at the speed of plain SIMD.
//!
//! These pick the instruction set themselves. They take slices of scalars or of vectors, and give
//! the same bits as the functions of [`rounding`]. The processor's floating-point mode is left as
//! it was found, and no exception flag is cleared.
//!
//! ```
//! use gentype::{f16, slice};
//!
//! let (xs, ys) = ([1.0f32, 2.0, 3.0], [1e-30; 3]);
//! let mut sums = [0.0; 3];
//! slice::add_rtp(&xs, &ys, &mut sums);
//! assert_eq!(sums, xs.map(f32::next_up));
//!
//! let mut halves = [f16::ZERO; 3];
//! slice::convert_rtz(&sums, &mut halves);
//! assert_eq!(halves.map(f32::from), xs);
//! ```
//!
//! # Panics
//!
//! Every function panics, before it writes anything, if its slices differ in length.

use crate::arch::{accelerate, in_registers};
use crate::builtins::convert as one;
use crate::rounding::{self, Rounding, Rte, Rtn, Rtp, Rtz};
use crate::types::lane::{Kind, Lane};
use crate::types::layout::{flatten, flatten_mut, reinterpret_slice, reinterpret_slice_mut};
use crate::types::mode::{Operation, each_mode};
use crate::{FloatScalar, GenFloat, Primitive, Scalar, Vector, dispatch, f16};

/// How many elements the portable loops take at a time.
const CHUNK: usize = 16;

#[inline(always)]
#[track_caller]
fn check_lengths<const INPUTS: usize>(inputs: [usize; INPUTS], output: usize) {
    #[cold]
    #[track_caller]
    fn refuse(inputs: &[usize], output: usize) -> ! {
        panic!(
            "slices differ in length: the inputs have {inputs:?} elements, and the output has {output}"
        )
    }
    if inputs.into_iter().any(|length| length != output) {
        refuse(&{ inputs }, output);
    }
}

/// Fills `out` a vector at a time. The last one is padded with zeros.
#[inline(always)]
#[allow(clippy::needless_range_loop, reason = "in this form LLVM drops the bounds checks")]
fn stream<S: Scalar, T: Scalar, const INPUTS: usize>(
    inputs: [&[S]; INPUTS],
    out: &mut [T],
    operation: impl Fn([Vector<S, CHUNK>; INPUTS]) -> Vector<T, CHUNK>,
) {
    let (chunks, rest) = out.as_chunks_mut::<CHUNK>();
    let (count, mut operands) = (chunks.len(), [Vector::ZERO; INPUTS]);
    let whole = inputs.map(|input| &input[..count * CHUNK]);
    for index in 0..count {
        for (operand, input) in operands.iter_mut().zip(whole) {
            *operand = in_registers(Vector::from_array(input.as_chunks().0[index]));
        }
        chunks[index] = operation(operands).to_array();
    }
    if !rest.is_empty() {
        let padded = inputs.map(|input| {
            let mut vector = Vector::ZERO;
            vector[..rest.len()].copy_from_slice(&input[input.len() - rest.len()..]);
            vector
        });
        rest.copy_from_slice(&operation(padded)[..rest.len()]);
    }
}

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
            fn portable<T: Scalar, V: GenFloat<Vector = Vector<T, CHUNK>>>(
                $($operand: &[T],)* out: &mut [T], mode: impl Rounding,
            ) {
                stream([$($operand),*], out, |[$($operand),*]| {
                    rounding::$generic($(V::from_vector($operand),)* mode).into_vector()
                });
            }

            check_lengths([$($operand.len()),*], out.len());
            let (inputs, out) = ([$(flatten($operand)),*], flatten_mut(out));
            accelerate!(rounded_slices::<R>(Operation::$operation, &inputs, &mut *out) else {
                let [$($operand),*] = inputs;
                if const { V::Elem::LANE_KIND.is(Kind::Half) } {
                    portable::<_, Vector<f16, CHUNK>>($(reinterpret_slice($operand),)* reinterpret_slice_mut(out), mode);
                } else if const { V::Elem::LANE_KIND.is(Kind::Float) } {
                    portable::<_, Vector<f32, CHUNK>>($(reinterpret_slice($operand),)* reinterpret_slice_mut(out), mode);
                } else {
                    portable::<_, Vector<f64, CHUNK>>($(reinterpret_slice($operand),)* reinterpret_slice_mut(out), mode);
                }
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

/// Converts between any two types of the same width, in the given mode, by the rules of
/// [`builtins::convert`](crate::builtins::convert).
#[inline]
#[track_caller]
pub fn convert_rounded<S, T>(from: &[S], to: &mut [T], mode: impl Rounding)
where
    S: Primitive,
    T: Primitive<Shape = S::Shape>,
{
    #[dispatch]
    fn all<S: Scalar, T: Scalar>(from: &[S], to: &mut [T], mode: impl Rounding) {
        stream([from], to, |[chunk]| one::convert_rounded(chunk, mode));
    }
    check_lengths([from.len()], to.len());
    all(flatten(from), flatten_mut(to), mode);
}

/// Converts with OpenCL's default rounding: toward zero to integers, and to nearest to floats.
#[inline]
#[track_caller]
pub fn convert<S: Primitive, T: Primitive<Shape = S::Shape>>(from: &[S], to: &mut [T]) {
    if const { T::Elem::LANE_KIND.is_float() } {
        convert_rte(from, to)
    } else {
        convert_rtz(from, to)
    }
}

macro_rules! conversion {
    (; $name:ident, $mode:ident, $how:literal) => {
        #[doc = concat!("Converts each element, rounding once ", $how, ".")]
        #[inline]
        #[track_caller]
        pub fn $name<S: Primitive, T: Primitive<Shape = S::Shape>>(from: &[S], to: &mut [T]) {
            convert_rounded(from, to, $mode);
        }
    };
}

each_mode!(conversion!(); convert_rte convert_rtz convert_rtp convert_rtn);
