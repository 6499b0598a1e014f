//! Loops over lanes, and the operators.
//!
//! LLVM turns such a loop into the vector instructions of whatever function it is inlined into. It
//! runs over the padding lane too, which makes three lanes one instruction.

#![allow(missing_docs, reason = "each operator is named after its trait's method")]

use super::lane::{Arithmetic, IntegerLane, Kind, Lane, LaneRules};
use super::layout::{slot_count, slots, slots_mut, zeroed};
use super::{Gentype, IntegerScalar, Primitive};
use crate::arch::instructions::{And, Or, ShiftLeft, ShiftRight, Xor};
use crate::arch::{HAS_ONLY_SCALARS, in_registers, sign_bit, simd};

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
    ($($name:ident: $rule:ident),*) => {$(
        #[inline(always)]
        pub fn $name<V: Gentype>(a: V, b: V) -> V {
            V::from_vector(V::Elem::$rule(a.into_vector(), b.into_vector()))
        }
    )*};
}

arithmetic!(add: __sums, sub: __differences, mul: __products, div: __quotients);

#[inline(always)]
pub fn rem<V: Gentype<Elem: IntegerScalar>>(a: V, b: V) -> V {
    V::from_vector(zip(a.into_vector(), b.into_vector(), V::Elem::remainder))
}

macro_rules! bitwise {
    ($($name:ident: $instruction:ident, $operator:tt);*) => {$(
        #[inline(always)]
        pub fn $name<V: Gentype<Elem: IntegerScalar>>(a: V, b: V) -> V {
            let operands = [a.into_vector(), b.into_vector()];
            V::from_vector(simd($instruction, operands, #[inline(always)] |a, b, _| a $operator b))
        }
    )*};
}

bitwise!(bitand: And, &; bitor: Or, |; bitxor: Xor, ^);

macro_rules! shifts {
    ($($name:ident, $by_one:ident: $instruction:ident, $rule:ident);*) => {$(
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

        /// Shifts every lane by the same count.
        #[inline(always)]
        pub fn $by_one<V: Gentype<Elem: IntegerScalar>>(a: V, count: u32) -> V {
            let operands = [a.into_vector(), Gentype::literal(count)];
            V::from_vector(simd($instruction, operands, #[inline(always)] |lane, count, _| {
                V::Elem::$rule(lane, V::Elem::low_bits(count))
            }))
        }
    )*};
}

shifts!(shl, shl_all: ShiftLeft, shifted_left; shr, shr_all: ShiftRight, shifted_right);

#[inline(always)]
pub fn neg<V: Gentype>(a: V) -> V {
    let a = a.into_vector();
    V::from_vector(if const { size_of::<V::Vector>() < 16 || HAS_ONLY_SCALARS } {
        map(a, V::Elem::negated)
    } else if const { matches!(V::Elem::LANE_KIND, Kind::Half) } {
        Primitive::from_unsigned(a.as_unsigned() ^ V::Vector::TOP_BIT)
    } else if const { V::Elem::LANE_KIND.is_float() } {
        // On lanes of their own type, LLVM knows this for a negation, and folds it into its uses.
        simd(
            Xor,
            [a, Primitive::from_unsigned(sign_bit::<V::Vector>())],
            #[inline(always)]
            |lane, _, _| V::Elem::negated(lane),
        )
    } else {
        sub(V::Vector::ZERO, a)
    })
}

#[inline(always)]
pub fn not<V: Gentype<Elem: IntegerScalar>>(a: V) -> V {
    bitxor(a, V::splat(!V::Elem::ZERO))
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
