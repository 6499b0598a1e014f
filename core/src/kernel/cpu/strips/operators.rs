//! Rust's operators and casts, on values of which one at least has lanes.
//!
//! Those on vectors never panic. Those on scalar integers do as Rust's do, but only for a live lane.

use core::marker::PhantomData;

use super::consecutive::is_in_order;
use super::division::{check_divisor, quotient};
use super::varying::convert;
use super::{Class, LANES, Mask, Plane, Target, Value, Varying};
use crate::types::cast::cast as cast_lane;
use crate::types::lane::Kind;
use crate::types::lanewise::{
    add, bitand, bitor, bitxor, div, mul, neg, not, shl, shl_all, shr, shr_all, sub, zip,
};
use crate::{Gentype, Primitive, Scalar};

#[derive(Clone, Copy)]
pub enum Operation {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Neg,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

pub trait Operator: Copy {
    const OPERATION: Operation;
    const SUBTRACTS: bool = matches!(Self::OPERATION, Operation::Sub);
}

/// A type for each operation.
pub mod op {
    macro_rules! operators {
        ($($name:ident)*) => {$(
            #[derive(Clone, Copy)]
            pub struct $name;

            impl super::Operator for $name {
                const OPERATION: super::Operation = super::Operation::$name;
            }
        )*};
    }

    operators!(Add Sub Mul Div Rem And Or Xor Shl Shr Neg Eq Ne Lt Le Gt Ge);
}

/// Whether the operation is one of these, as a constant, so that only its own code is compiled.
macro_rules! is {
    ($operator:ident, $($name:ident)|+) => { const { matches!($operator::OPERATION, $(Operation::$name)|+) } };
}

/// Repeats the operation on each live lane's scalars, and drops the result. These methods check for
/// overflow if the crate that they end up in does. Otherwise nothing is left of this function.
#[inline]
#[track_caller]
pub(super) fn check_overflow<O: Operator, A: Value, B: Value>(
    on: impl Target,
    a: &A,
    b: &B,
    live: &Mask,
) {
    use core::ops::{Add, Mul, Neg, Shl, Sub};
    macro_rules! check {
        ($($kind:ident $integer:ty, $signed:ty;)*) => {$(
            if const { A::Class::KIND.is(Kind::$kind) && A::Class::FORM.is_scalar() && B::Class::FORM.is_scalar() } {
                for lane in 0..LANES {
                    let (a, b): ($integer, _) = (cast_lane(a.number(on, lane)), b.number(on, lane));
                    let _ = match O::OPERATION {
                        _ if !live.has(lane) => a,
                        Operation::Add => Add::add(a, cast_lane::<_, $integer>(b)),
                        Operation::Sub => Sub::sub(a, cast_lane::<_, $integer>(b)),
                        Operation::Mul => Mul::mul(a, cast_lane::<_, $integer>(b)),
                        Operation::Neg => cast_lane(Neg::neg(cast_lane::<_, $signed>(a))),
                        _ => Shl::shl(a, cast_lane::<_, u64>(b)),
                    };
                }
            }
        )*};
    }
    if is!(O, Add | Sub | Mul | Neg | Shl | Shr) {
        check!(Char i8, i8; Short i16, i16; Int i32, i32; Long i64, i64; UChar u8, i8; UShort u16, i16; UInt u32, i32; ULong u64, i64;);
    }
}

#[inline(always)]
#[track_caller]
pub fn binary<C: Class, O: Operator, A: Value, B: Value>(
    on: impl Target,
    _: PhantomData<C>,
    _: O,
    a: A,
    b: B,
    live: Mask,
) -> Varying<C> {
    if const { C::FORM.is_bool() } {
        let (a, b) = (a.widen(on).mask(), b.widen(on).mask());
        return Varying::from_mask(if is!(O, And) {
            a.and(on, b)
        } else if is!(O, Or) {
            a.or(on, b)
        } else {
            a.xor(on, b)
        });
    }
    if const { C::FORM.is_scalar() && !C::KIND.is_float() } {
        if is!(O, Div | Rem) {
            check_divisor(on, a, b, live, is!(O, Rem))
        } else {
            check_overflow::<O, _, _>(on, &a, &b, &live)
        }
    }
    if is!(O, Div | Rem) && const { !C::KIND.is_float() } {
        return on!(on => Varying::from_components(#[inline(always)] |index| {
            let (dividend, divisor) = (convert(a.widen(on).component(index)), convert(b.widen(on).component(index)));
            let quotient = quotient(on, dividend, divisor, B::IS_UNIFORM, live);
            if is!(O, Div) { quotient } else { sub(dividend, mul(quotient, divisor)) }
        }));
    }
    on!(on => Varying::from_components(#[inline(always)] |index| {
        arithmetic::<O, _>(convert(a.widen(on).component(index)), convert(b.widen(on).component(index)), B::IS_UNIFORM)
    }))
}

#[inline(always)]
fn arithmetic<O: Operator, E: Scalar>(a: Plane<E>, b: Plane<E>, is_b_uniform: bool) -> Plane<E> {
    let (bits, other) = (a.as_unsigned(), b.as_unsigned());
    if is!(O, Add) {
        add(a, b)
    } else if is!(O, Sub) {
        sub(a, b)
    } else if is!(O, Mul) {
        mul(a, b)
    } else if is!(O, Div) {
        div(a, b)
    } else if is!(O, Rem) {
        // A remainder is exact, in any type that holds its operands.
        zip(a, b, |a, b| cast_lane(libm::fmod(cast_lane(a), cast_lane(b))))
    } else if is!(O, Shr) && const { E::LANE_KIND.is_signed() } {
        Plane::from_signed(if is_b_uniform {
            shr_all(a.as_signed(), cast_lane(b[0]))
        } else {
            shr(a.as_signed(), other)
        })
    } else {
        Plane::from_unsigned(if is!(O, And) {
            bitand(bits, other)
        } else if is!(O, Or) {
            bitor(bits, other)
        } else if is!(O, Xor) {
            bitxor(bits, other)
        } else if is!(O, Shl) {
            if is_b_uniform { shl_all(bits, cast_lane(b[0])) } else { shl(bits, other) }
        } else if is_b_uniform {
            shr_all(bits, cast_lane(b[0]))
        } else {
            shr(bits, other)
        })
    }
}

#[inline(always)]
#[track_caller]
pub fn negate<C: Class>(
    on: impl Target,
    _: PhantomData<C>,
    value: impl Value,
    live: Mask,
) -> Varying<C> {
    check_overflow::<op::Neg, _, _>(on, &value, &value, &live);
    on!(on => Varying::from_components(#[inline(always)] |index| neg(convert(value.widen(on).component(index)))))
}

#[inline(always)]
pub fn invert<C: Class>(
    on: impl Target,
    _: PhantomData<C>,
    value: impl Value,
    _: Mask,
) -> Varying<C> {
    if const { C::FORM.is_bool() } {
        return Varying::from_mask(value.widen(on).mask().not(on));
    }
    on!(on => Varying::from_components(#[inline(always)] |index| convert(not(value.widen(on).component(index).as_unsigned()))))
}

#[inline(always)]
pub fn cast<C: Class, V: Value>(
    on: impl Target,
    _: PhantomData<C>,
    value: V,
    _: Mask,
) -> Varying<C> {
    on!(on => Varying::from_components(#[inline(always)] |index| numbers(on, value.widen(on), index)))
}

/// A component as numbers of another type. A `bool` is one or zero.
#[inline(always)]
pub(super) fn numbers<C: Class, E: Scalar>(
    on: impl Target,
    value: Varying<C>,
    index: usize,
) -> Plane<E> {
    if const { C::FORM.is_bool() } {
        value.mask().select(on, Plane::ONE, Plane::ZERO)
    } else {
        convert(value.component(index))
    }
}

#[inline(always)]
pub fn compare<T: Target, C: Class, O: Operator, A: Value, B: Value>(
    on: T,
    _: PhantomData<C>,
    _: O,
    a: A,
    b: B,
    _: Mask,
) -> Varying<C> {
    on!(on => {
        // Sixteen wide lanes take several registers, where scalars can count how many are below the bound.
        if const { A::IS_CONSECUTIVE && B::IS_SCALAR && A::Class::SIZE == 8 } {
            if is_in_order(on, &a) {
                return Varying::from_mask(Mask::from_bits(on, compare_in_order::<T, O, A, B>(&a, &b)));
            }
            super::unlikely();
        }
        let (a, b) = (a.widen(on), b.widen(on));
        if const { A::Class::FORM.is_bool() } && is!(O, Eq | Ne) {
            let differ = a.mask().xor(on, b.mask());
            return Varying::from_mask(if is!(O, Ne) { differ } else { differ.not(on) });
        }
        let component = |index| relation::<O, <A::Class as Class>::Elem>(numbers(on, a, index), numbers(on, b, index));
        let mut holds = component(0);
        for index in 1..A::Class::COMPONENTS {
            holds = if is!(O, Ne) { holds | component(index) } else { holds & component(index) };
        }
        Varying::from_mask(Mask::from_plane(on, holds))
    })
}

#[inline(always)]
fn relation<O: Operator, E: Scalar>(a: Plane<E>, b: Plane<E>) -> Plane<E::SignedLane> {
    if is!(O, Eq) {
        a.cmp_eq(b)
    } else if is!(O, Ne) {
        a.cmp_ne(b)
    } else if is!(O, Lt) {
        a.cmp_lt(b)
    } else if is!(O, Le) {
        a.cmp_le(b)
    } else if is!(O, Gt) {
        a.cmp_gt(b)
    } else {
        a.cmp_ge(b)
    }
}

#[inline(always)]
fn compare_in_order<T: Target, O: Operator, A: Value, B: Value>(counting: &A, bounds: &B) -> u16 {
    let mut bits = 0;
    for row in 0..T::ROWS {
        let first: <A::Class as Class>::Elem = counting.row(row).number(0);
        let bound = bounds.row(row).number(0);
        let distance = cast_lane::<_, u64>(sub(bound, first)).min(T::WIDTH as u64);
        let lanes =
            |count: u64| if bound < first { 0 } else { ((1u32 << count) - 1) as u16 & T::ROW };
        let (below, up_to) = (lanes(distance), lanes(distance + 1));
        let holds = match O::OPERATION {
            Operation::Lt => below,
            Operation::Le => up_to,
            Operation::Eq => below ^ up_to,
            Operation::Ne => !(below ^ up_to),
            Operation::Gt => !up_to,
            _ => !below,
        };
        bits |= (holds & T::ROW) << (row * T::WIDTH);
    }
    bits
}

/// Whether an integer is in one of these ranges, which include their ends.
#[inline(always)]
pub fn is_among<C: Class, V: Value, const N: usize>(
    on: impl Target,
    _: PhantomData<C>,
    value: V,
    ranges: [(i128, i128); N],
) -> Varying<C> {
    let least: i128 = cast_lane::<_, i64>(<V::Class as Class>::Elem::MIN).into();
    let greatest: i128 = cast_lane::<_, u64>(<V::Class as Class>::Elem::MAX).into();
    let (value, mut found) = (value.widen(on), Mask::NONE);
    for (low, high) in ranges {
        let (low, high): (<V::Class as Class>::Elem, _) =
            (cast_lane(low.max(least) as u64), cast_lane(high.min(greatest) as u64));
        found = found.or(on, on!(on => Mask::from_plane(on, sub(value.component(0), Plane::splat(low)).as_unsigned().cmp_le(Plane::splat(sub(high, low)).as_unsigned()))));
    }
    Varying::from_mask(found)
}
