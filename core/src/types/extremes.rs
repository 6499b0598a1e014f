//! The lesser and the greater of two values, lane by lane, for any type.

use super::Primitive;
use super::compare::{MaskSlots, Relation, choose};
use super::lane::{Lane, LaneRules};
use crate::Gentype;
use crate::arch::{instructions, simd};

/// `if a < b { a } else { b }`, which is one instruction.
#[inline(always)]
pub fn lesser<V: Primitive>(a: V, b: V) -> V {
    simd(
        instructions::Min,
        [a, b],
        #[inline(always)]
        |a, b, _| if V::Elem::relates(a, Relation::Less, b) { a } else { b },
    )
}

/// `if a > b { a } else { b }`, which is one instruction.
#[inline(always)]
pub fn greater<V: Primitive>(a: V, b: V) -> V {
    simd(
        instructions::Max,
        [a, b],
        #[inline(always)]
        |a, b, _| if V::Elem::relates(b, Relation::Less, a) { a } else { b },
    )
}

/// The built-in `min`.
#[inline(always)]
pub fn minimum<V: Primitive>(x: V, y: V) -> V {
    if const { !V::Elem::LANE_KIND.is_float() } {
        return lesser(x, y);
    }
    // Equal values differ only if they are zeros, and then the sign bit should stay.
    let sign = x.as_signed() & MaskSlots::__to_slots(x.cmp_eq(y));
    unless_nan(y, V::from_signed(lesser(x, y).as_signed() | sign), x)
}

/// The built-in `max`.
#[inline(always)]
pub fn maximum<V: Primitive>(x: V, y: V) -> V {
    if const { !V::Elem::LANE_KIND.is_float() } {
        return greater(x, y);
    }
    // Equal values differ only if they are zeros, and then the sign bit should go.
    let sign = x.as_signed() | MaskSlots::__to_slots(x.cmp_ne(y));
    unless_nan(y, V::from_signed(greater(x, y).as_signed() & sign), x)
}

/// `value`, except `fallback` where `tested` is a NaN. A NaN fallback is made quiet.
#[inline(always)]
fn unless_nan<V: Primitive>(tested: V, value: V, fallback: V) -> V {
    let quiet = fallback.as_signed() | MaskSlots::__to_slots(fallback.cmp_ne(fallback));
    let is_nan = if const { size_of::<V>() < 16 } {
        tested.cmp_ne(tested)
    } else {
        // LLVM folds this for a constant, as it does not the intrinsic that compares floats.
        (tested.as_signed() & V::Signed::MAX).cmp_gt(V::literal(f32::INFINITY).as_signed())
    };
    choose(value, V::from_signed(quiet), is_nan)
}
