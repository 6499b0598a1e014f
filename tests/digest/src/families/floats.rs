//! The functions of floats that work lane by lane.

use gentype::With;
use gentype::intrinsics::{
    Class, bitalign, canonicalize, class, cos_turns, div, firstbit, fraction, frexp_exp,
    frexp_mant, med3, rcp, sin_turns, trig_preop,
};
use gentype::prelude::*;

use crate::hard::hard_cases;
use crate::lanes::{bits, mask, pair, value};
use crate::recorder::{Part, Recorder, absorb, feed};
use crate::widths::{Float, Widths, each};

pub fn rounding<W: Widths>(recorder: Recorder) {
    fn of<V: Float>(recorder: Recorder) {
        feed!(recorder, value, (a: V): sqrt_rte sqrt_rtz sqrt_rtp sqrt_rtn);
        feed!(recorder, value, (a: V, b: V):
            add_rte add_rtz add_rtp add_rtn sub_rte sub_rtz sub_rtp sub_rtn
            mul_rte mul_rtz mul_rtp mul_rtn div_rte div_rtz div_rtp div_rtn);
        feed!(recorder, value, (a: V, b: V, c: V): fma_rte fma_rtz fma_rtp fma_rtn);
    }
    each!(of(recorder), W: floats);
}

pub fn common<W: Widths>(recorder: Recorder) {
    fn of<V: Float>(recorder: Recorder) {
        feed!(recorder, value, (x: V): degrees radians sign);
        feed!(recorder, value, (x: V, y: V): min max step);
        feed!(recorder, value, (x: V, y: V, z: V): clamp mix smoothstep);
    }
    each!(of(recorder), W: floats);
}

pub fn exact_math<W: Widths>(recorder: Recorder) {
    fn of<V: Float>(recorder: Recorder) {
        feed!(recorder, value, (x: V): ceil floor trunc rint round sqrt logb ilogb);
        feed!(recorder, pair, (x: V): fract modf frexp);
        feed!(recorder, bits, (x: V): fabs);
        feed!(recorder, bits, (x: V, y: V): copysign);
        feed!(recorder, value, (x: V, y: V): fmin fmax minmag maxmag fdim nextafter fmod remainder);
        feed!(recorder, pair, (x: V, y: V): remquo);
        feed!(recorder, value, (x: V, n: With<V, i32>): ldexp);
        feed!(recorder, value, (a: V, b: V, c: V): fma);
        // What is left of a product is where a second rounding would show.
        feed!(recorder, value, (a: V, b: V): fma = fma(a, b, -mul_rte(a, b)));
    }
    each!(of(recorder), W: floats);
    for_each_type!(types(u16, u32, u64), widths(scalar); feed!(recorder, bits, (code: Gen): nan););
}

pub fn approximate_math<W: Widths>(recorder: Recorder) {
    fn of<V: Float>(recorder: Recorder) {
        feed!(recorder, value, (x: V):
            exp exp2 exp10 expm1 log log2 log10 log1p rsqrt cbrt
            sin cos tan asin acos atan sinpi cospi tanpi asinpi acospi atanpi
            sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma);
        feed!(recorder, pair, (x: V): sincos lgamma_r);
        feed!(recorder, value, (x: V, y: V): pow powr hypot atan2 atan2pi);
        feed!(recorder, value, (x: V, n: With<V, i32>): pown rootn);
    }
    each!(of(recorder), W: floats);
}

/// The modes share all but the last test, so most functions run in one.
pub fn rounded_math<W: Widths>(recorder: Recorder) {
    macro_rules! functions {
        ($($name:literal: $function:ident,)*) => {
            fn of<V: Float>(recorder: Recorder) {
                feed!(recorder, value, (x: V): exp_rtz exp_rtp exp_rtn $($function)*);
            }
            $(hard(recorder, $name, $function);)*
        };
    }
    /// Doubles that take the slowest step.
    #[inline(never)]
    fn hard(recorder: Recorder, name: &'static str, function: fn(f64) -> f64) {
        let digest = hard_cases(name)
            .0
            .into_iter()
            .fold(0, |digest, x| absorb(digest, function(x).to_bits()));
        recorder(Part { function: name, lane_bits: 64, digest });
    }
    functions! {
        "exp": exp_rte, "exp2": exp2_rtz, "exp10": exp10_rtp, "expm1": expm1_rtn, "log": log_rte,
        "log2": log2_rte, "log10": log10_rtp, "log1p": log1p_rte, "sin": sin_rte, "cos": cos_rtz,
        "tan": tan_rtp, "asin": asin_rtn, "acos": acos_rte, "atan": atan_rtz, "sinh": sinh_rtp,
        "cosh": cosh_rtn, "tanh": tanh_rte, "cbrt": cbrt_rtz,
    }
    each!(of(recorder), W: floats);
}

pub fn intrinsics<W: Widths>(recorder: Recorder) {
    const SOME_CLASSES: Class = Class::from_bits_truncate(0b01_1001_0101);

    fn of<V: Float>(recorder: Recorder) {
        feed!(recorder, value, (x: V): fraction frexp_mant frexp_exp rcp sin_turns cos_turns);
        feed!(recorder, bits, (x: V): canonicalize);
        feed!(recorder, mask::<V>, (x: V): class = class(x, SOME_CLASSES));
        feed!(recorder, value, (a: V, b: V): div);
        feed!(recorder, value, (a: V, b: V, c: V): med3);
    }
    each!(of(recorder), W: floats);
    feed!(recorder, value, (x: W::UInt): firstbit);
    feed!(recorder, value, (high: W::UInt, low: W::UInt, shift: W::UInt): bitalign);
    feed!(recorder, value, (x: W::Double, segment: With<W::Double, i32>): trig_preop);
}
