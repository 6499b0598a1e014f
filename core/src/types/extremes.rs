//! The lesser and the greater of two values, lane by lane, for any type.

use super::compare::{MaskSlots, Relation, choose};
use super::lane::{Lane, LaneRules};
use super::lanewise::sub;
use super::{IntegerType, Primitive};
use crate::Gentype;
use crate::arch::{HAS_ONLY_SCALARS, instructions, sign_bit, simd};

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

/// The built-in `min`. For most constants as `y`, all but [`lesser`] folds away.
#[inline(always)]
pub fn minimum<V: Primitive>(x: V, y: V) -> V {
    if const { !V::Elem::LANE_KIND.is_float() } || is_ordinary_scalar(y) {
        return lesser(x, y);
    }
    // Of two zeros `lesser` gives `y`, which is wrong if only `x` is negative.
    let x_is_minus_zero = MaskSlots::__to_slots(x.as_unsigned().cmp_eq(sign_bit::<V>()));
    let lost_sign = sign_bit::<V>() & top_bit_if_zero(y.as_unsigned()) & x_is_minus_zero;
    unless_nan(y, V::from_unsigned(lesser(x, y).as_unsigned() | lost_sign), x)
}

/// The built-in `max`. For most constants as `y`, all but [`greater`] folds away.
#[inline(always)]
pub fn maximum<V: Primitive>(x: V, y: V) -> V {
    if const { !V::Elem::LANE_KIND.is_float() } || is_ordinary_scalar(y) {
        return greater(x, y);
    }
    // Of two zeros `greater` gives `y`, which is wrong if only `y` is negative.
    let x_is_plus_zero = MaskSlots::__to_slots(x.as_unsigned().cmp_eq(V::Unsigned::ZERO));
    let y_is_minus_zero = top_bit_if_zero(y.as_unsigned() ^ sign_bit::<V>());
    let wrong_sign = sign_bit::<V>() & y_is_minus_zero & x_is_plus_zero;
    unless_nan(y, V::from_unsigned(greater(x, y).as_unsigned() ^ wrong_sign), x)
}

/// Whether `y` is a scalar that is neither a NaN nor a zero, so that one instruction will do.
/// As a branch that is nearly always taken, this keeps the other steps out of a fold's chain. Both
/// sides are free of effects, so LLVM still vectorises a loop that is no fold.
#[inline(always)]
fn is_ordinary_scalar<V: Primitive>(y: V) -> bool {
    #[cold]
    #[inline]
    fn rarely() {}

    if const { V::LANES > 1 || HAS_ONLY_SCALARS } {
        return false;
    }
    let is_ordinary = MaskSlots::__has_top_bit(y.cmp_lt(V::ZERO) | y.cmp_gt(V::ZERO));
    if !is_ordinary {
        rarely();
    }
    is_ordinary
}

/// The other bits may be anything. LLVM folds this for a constant, as it may not a comparison.
#[inline(always)]
fn top_bit_if_zero<U: IntegerType>(bits: U) -> U {
    sub(bits, U::literal(1)) & !bits
}

/// `value`, except `fallback` where `tested` is a NaN. A NaN fallback is made quiet.
#[inline(always)]
fn unless_nan<V: Primitive>(tested: V, value: V, fallback: V) -> V {
    let quiet = fallback.as_signed() | MaskSlots::__to_slots(fallback.cmp_ne(fallback));
    let is_nan = if const { size_of::<V>() < 16 } {
        tested.cmp_ne(tested)
    } else {
        // This difference is negative for a NaN, and folds for a constant.
        let magnitude = tested.as_unsigned() & !sign_bit::<V>();
        MaskSlots::__from_slots(sub(V::literal(f32::INFINITY).as_unsigned(), magnitude))
    };
    choose(value, V::from_signed(quiet), is_nan)
}
