//! Correctly rounded elementary functions.

use super::inputs::check_lengths;
use crate::rounding::elementary::{Begin, Finish, Function, begin, finish, functions};
use crate::rounding::functions::each_function;
use crate::rounding::{Rounding, Rte, Rtn, Rtp, Rtz};
use crate::types::layout::{flatten, flatten_mut, reinterpret_slice, reinterpret_slice_mut};
use crate::types::mode::each_mode;
use crate::types::{Double8, Float8, Half8};
use crate::{FloatScalar, Gentype, Primitive, dispatch};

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
#[inline]
fn in_steps<V: Begin + Finish + Primitive, F: Function, R: Rounding>(
    x: &[V::Elem],
    out: &mut [V::Elem],
    mode: R,
) {
    let whole = x.len() - x.len() % V::LANES;
    whole_vectors::<V, F, R>(&x[..whole], &mut out[..whole], mode);
    if let tail @ &[first, ..] = &x[whole..] {
        let mut result = V::ZERO;
        whole_vectors::<V, F, R>(V::from_partial(tail, first).lanes(), result.lanes_mut(), mode);
        result.copy_to_partial(&mut out[whole..]);
    }
}

/// In a single loop, the chain of steps would be too long for a processor to overlap the turns.
#[dispatch]
fn whole_vectors<V: Begin + Finish + Primitive, F: Function, R: Rounding>(
    x: &[V::Elem],
    out: &mut [V::Elem],
    mode: R,
) {
    const BATCH: usize = 16;
    let mut begun = [Gentype::splat(0.0); BATCH];
    for (x, out) in x.chunks(BATCH * V::LANES).zip(out.chunks_mut(BATCH * V::LANES)) {
        let (vectors, outs) = (x.chunks_exact(V::LANES), out.chunks_exact_mut(V::LANES));
        for (x, begun) in vectors.clone().zip(&mut begun) {
            *begun = begin::<V, F>(V::from_slice(x));
        }
        for ((x, out), &begun) in vectors.zip(outs).zip(&begun) {
            finish::<V, F, R>(V::from_slice(x), begun, mode).copy_to_slice(out);
        }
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
