//! Loops over lanes, and the operators built on them.
//!
//! LLVM turns these loops into the vector instructions of whatever function they are inlined
//! into, so they need no test of the instruction set. They run over the padding lane too, which
//! makes three lanes one instruction.

#![allow(missing_docs, reason = "each operator is named after its trait's method")]

use super::lane::{Arithmetic, IntegerLane, LaneRules};
use super::layout::{slot_count, slots, slots_mut, zeroed};
use super::{Gentype, IntegerScalar, Primitive};
use crate::arch::in_registers;

/// Fills the first `count` slots and zeroes any other.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn build_first<V: Primitive>(count: usize, mut slot: impl FnMut(usize) -> V::Elem) -> V {
    let mut result: V = zeroed();
    let out = slots_mut(&mut result);
    let mut index = 0;
    while index < count {
        out[index] = slot(index);
        index += 1;
    }
    in_registers(result)
}

#[inline(always)]
pub(crate) fn build<V: Primitive>(slot: impl FnMut(usize) -> V::Elem) -> V {
    build_first(const { slot_count::<V>() }, slot)
}

#[inline(always)]
pub(crate) fn map<A: Primitive, R: Primitive>(a: A, f: impl Fn(A::Elem) -> R::Elem) -> R {
    let a = slots(&a);
    build(
        #[inline(always)]
        |index| f(a[index]),
    )
}

#[inline(always)]
pub(crate) fn zip<A: Primitive, B: Primitive, R: Primitive>(
    a: A,
    b: B,
    f: impl Fn(A::Elem, B::Elem) -> R::Elem,
) -> R {
    let (a, b) = (slots(&a), slots(&b));
    build(
        #[inline(always)]
        |index| f(a[index], b[index]),
    )
}

#[inline(always)]
pub(crate) fn zip3<A: Primitive, B: Primitive, C: Primitive, R: Primitive>(
    a: A,
    b: B,
    c: C,
    f: impl Fn(A::Elem, B::Elem, C::Elem) -> R::Elem,
) -> R {
    let (a, b, c) = (slots(&a), slots(&b), slots(&c));
    build(
        #[inline(always)]
        |index| f(a[index], b[index], c[index]),
    )
}

macro_rules! arithmetic {
    ($($name:ident: $operator:ident),*) => {$(
        #[inline(always)]
        pub fn $name<V: Gentype>(a: V, b: V) -> V {
            V::from_vector(V::Elem::arithmetic(a.into_vector(), Arithmetic::$operator, b.into_vector()))
        }
    )*};
}

arithmetic!(add: Add, sub: Sub, mul: Mul, div: Div);

macro_rules! integer {
    ($($name:ident: $rule:expr),*) => {$(
        #[inline(always)]
        pub fn $name<V: Gentype<Elem: IntegerScalar>>(a: V, b: V) -> V {
            V::from_vector(zip(a.into_vector(), b.into_vector(), $rule))
        }
    )*};
}

integer!(
    rem: V::Elem::remainder,
    bitand: core::ops::BitAnd::bitand,
    bitor: core::ops::BitOr::bitor,
    bitxor: core::ops::BitXor::bitxor
);

macro_rules! shifts {
    ($($name:ident: $rule:ident),*) => {$(
        /// The counts may have any integer element, and are taken modulo the lane's bits.
        #[inline(always)]
        pub fn $name<V, C>(a: V, counts: C) -> V
        where
            V: Gentype<Elem: IntegerScalar>,
            C: Gentype<Elem: IntegerScalar, Shape = V::Shape>,
        {
            V::from_vector(zip(a.into_vector(), counts.into_vector(), #[inline(always)] |lane, count| {
                V::Elem::$rule(lane, C::Elem::low_bits(count))
            }))
        }
    )*};
}

shifts!(shl: shifted_left, shr: shifted_right);

#[inline(always)]
pub fn neg<V: Gentype>(a: V) -> V {
    V::from_vector(map(a.into_vector(), V::Elem::negated))
}

#[inline(always)]
pub fn not<V: Gentype<Elem: IntegerScalar>>(a: V) -> V {
    V::from_vector(map(a.into_vector(), core::ops::Not::not))
}

/// Adds in order. As for Rust's floats, the sum of nothing is `-0.0`, so that a lone one survives.
#[inline(always)]
pub fn sum<V: Gentype>(values: impl Iterator<Item = V>) -> V {
    values.fold(
        V::from_vector(neg(V::Vector::ZERO)),
        #[inline(always)]
        |total, value| add(total, value),
    )
}

#[inline(always)]
pub fn product<V: Gentype>(values: impl Iterator<Item = V>) -> V {
    values.fold(
        V::from_vector(V::Vector::ONE),
        #[inline(always)]
        |total, value| mul(total, value),
    )
}
