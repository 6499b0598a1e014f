//! Correctly rounded elementary functions.

use super::inputs::check_lengths;
use crate::rounding::elementary::{EvaluateInline, Function, evaluate_inline, functions};
use crate::rounding::functions::each_function;
use crate::rounding::{Rounding, Rte, Rtn, Rtp, Rtz};
use crate::types::layout::{flatten, flatten_mut, reinterpret_slice, reinterpret_slice_mut};
use crate::types::mode::each_mode;
use crate::types::{Double8, Float8, Half8};
use crate::{FloatScalar, Primitive, dispatch};

#[inline]
#[track_caller]
fn each<F: Function, V: Primitive<Elem: FloatScalar>, R: Rounding>(
    x: &[V],
    out: &mut [V],
    mode: R,
) {
    check_lengths([x.len()], out.len());
    let (x, out) = (flatten(x), flatten_mut(out));
    if const { V::LANE_BITS == 16 } {
        in_steps::<Half8, F, R>(reinterpret_slice(x), reinterpret_slice_mut(out), mode);
    } else if const { V::LANE_BITS == 32 } {
        in_steps::<Float8, F, R>(reinterpret_slice(x), reinterpret_slice_mut(out), mode);
    } else {
        in_steps::<Double8, F, R>(reinterpret_slice(x), reinterpret_slice_mut(out), mode);
    }
}

/// These functions are long, so one copy takes the tail too. Beside them, aligning gains nothing.
#[dispatch]
fn in_steps<V: EvaluateInline + Primitive, F: Function, R: Rounding>(
    x: &[V::Elem],
    out: &mut [V::Elem],
    mode: R,
) {
    let (mut x, mut out) = (x, &mut out[..x.len()]);
    while let [first, ..] = *x {
        evaluate_inline::<V, F, R>(V::from_partial(x, first), mode).copy_to_partial(out);
        if x.len() < V::LANES {
            break;
        }
        (x, out) = (&x[V::LANES..], &mut out[V::LANES..]);
    }
}

macro_rules! define {
    ($($steps:ident $what:literal: $generic:ident, $($name:ident)*;)*) => {$(
        #[doc = concat!("Sets each element of `out` to ", $what, ", rounded once in the given mode.")]
        #[inline]
        #[track_caller]
        pub fn $generic<V: Primitive<Elem: FloatScalar>, R: Rounding>(x: &[V], out: &mut [V], mode: R) {
            each::<functions::$steps, V, R>(x, out, mode);
        }
        each_mode!(define!(@named $generic $what); $($name)*);
    )*};
    (@named $generic:ident $what:literal; $name:ident, $mode:ident, $how:literal) => {
        #[doc = concat!("Sets each element of `out` to ", $what, ", rounded once ", $how, ".")]
        #[inline]
        #[track_caller]
        pub fn $name<V: Primitive<Elem: FloatScalar>>(x: &[V], out: &mut [V]) {
            $generic(x, out, $mode);
        }
    };
}

each_function!(define);
