//! The class, mantissa and exponent of floats and doubles.

use core::arch::x86_64::*;

use crate::Primitive;
use crate::arch::registers::{assemble, piece};

/// Applies the float or the double form of an instruction.
macro_rules! by_element {
    ($floats:expr, $doubles:expr; $($operand:ident),*) => {
        if const { V::LANE_BITS == 32 } {
            assemble(|at| $floats($(piece(&$operand, at)),*))
        } else {
            assemble(|at| $doubles($(piece(&$operand, at)),*))
        }
    };
}

#[inline]
#[target_feature(enable = "avx512f")]
pub fn mantissa<V: Primitive>(x: V) -> V {
    by_element!(
        _mm512_getmant_ps::<_MM_MANT_NORM_P5_1, _MM_MANT_SIGN_SRC>,
        _mm512_getmant_pd::<_MM_MANT_NORM_P5_1, _MM_MANT_SIGN_SRC>;
        x
    )
}

#[inline]
#[target_feature(enable = "avx512f")]
pub fn exponent<V: Primitive>(x: V) -> V {
    by_element!(_mm512_getexp_ps, _mm512_getexp_pd; x)
}

#[inline]
#[target_feature(enable = "avx512f")]
pub fn scale<V: Primitive>(x: V, exponent: V) -> V {
    by_element!(_mm512_scalef_ps, _mm512_scalef_pd; x, exponent)
}

/// The instruction's own bits.
const QUIET_NAN: i32 = 1;
const POSITIVE_ZERO: i32 = 1 << 1;
const NEGATIVE_ZERO: i32 = 1 << 2;
const POSITIVE_INFINITY: i32 = 1 << 3;
const NEGATIVE_INFINITY: i32 = 1 << 4;
const SUBNORMAL: i32 = 1 << 5;
const NEGATIVE_FINITE: i32 = 1 << 6;
const SIGNALING_NAN: i32 = 1 << 7;
const NOT_NORMAL: i32 = 0xFF & !NEGATIVE_FINITE;

/// The instruction takes its classes as a constant, so each is tested by itself. Where `classes` is
/// a constant too, only the wanted tests remain.
#[inline]
#[target_feature(enable = "avx512f,avx512dq")]
pub fn classify<V: Primitive, M: Primitive>(x: V, classes: u16) -> M {
    macro_rules! lanes {
        ($test:ident, $spread:ident) => {
            assemble(|at| {
                let x = piece(&x, at);
                let negative = $test::<NEGATIVE_FINITE>(x);
                let (normal, subnormal) = (!$test::<NOT_NORMAL>(x), $test::<SUBNORMAL>(x));
                let in_order = [
                    $test::<SIGNALING_NAN>(x),
                    $test::<QUIET_NAN>(x),
                    $test::<NEGATIVE_INFINITY>(x),
                    normal & negative,
                    subnormal & negative,
                    $test::<NEGATIVE_ZERO>(x),
                    $test::<POSITIVE_ZERO>(x),
                    subnormal & !negative,
                    normal & !negative,
                    $test::<POSITIVE_INFINITY>(x),
                ];
                let wanted = (0..).zip(in_order).filter(|(bit, _)| classes >> bit & 1 == 1);
                $spread(wanted.fold(0, |found, (_, lanes)| found | lanes))
            })
        };
    }
    if const { V::LANE_BITS == 32 } {
        lanes!(_mm512_fpclass_ps_mask, _mm512_movm_epi32)
    } else {
        lanes!(_mm512_fpclass_pd_mask, _mm512_movm_epi64)
    }
}
