//! The geometric built-ins on planes, in the order and precision that they have on one vector.

use core::marker::PhantomData;

use super::varying::convert;
use super::wide::Operands;
use super::{Class, LANES, Plane, Target, Value, Varying};
use crate::builtins::geometric::fast::LEAST_FAST_LENGTH;
use crate::builtins::geometric::lengths::LEAST_SAFE_SUM;
use crate::builtins::geometric::{self as of_one};
use crate::builtins::math::sqrt;
use crate::builtins::relational::{all, select};
use crate::types::Double16;
use crate::types::lane::Kind;
use crate::types::lanewise::{add, mul, sub};
use crate::{Gentype, Primitive, Scalar};

/// Adds the upper half of the terms to the lower, until one is left.
#[inline(always)]
fn sum<E: Scalar>(mut count: usize, term: impl Fn(usize) -> Plane<E>) -> Plane<E> {
    let mut terms = [Plane::ZERO; 16];
    for (index, slot) in terms.iter_mut().enumerate().take(count) {
        *slot = term(index);
    }
    while count > 1 {
        let kept = count.div_ceil(2);
        for index in kept..count {
            terms[index - kept] = add(terms[index - kept], terms[index]);
        }
        count = kept;
    }
    terms[0]
}

#[inline(always)]
fn sum_of_squares<E: Scalar, C: Class>(vector: &Varying<C>) -> Plane<E> {
    sum(
        C::COMPONENTS,
        #[inline(always)]
        |index| {
            let component = convert(vector.component(index));
            mul(component, component)
        },
    )
}

#[inline(always)]
fn scalar<C: Class, E: Scalar>(plane: Plane<E>) -> Varying<C> {
    Varying::from_components(
        #[inline(always)]
        |_| convert(plane),
    )
}

#[inline(always)]
fn difference<A: Value>(on: impl Target, (a, b): (A, impl Value)) -> Varying<A::Class> {
    on!(on => Varying::from_components(#[inline(always)] |index| sub(a.widen(on).component(index), convert(b.widen(on).component(index)))))
}

/// One lane's vector, with zeros after it. Those change no sum of squares.
fn vector_of<C: Class>(vectors: &Varying<C>, lane: usize) -> Double16 {
    Double16::from_fn(|index| {
        if index < C::COMPONENTS { convert(vectors.component(index))[lane] } else { 0.0 }
    })
}

/// Whether no lane's sum of squares needs scaling.
#[inline(always)]
fn is_ordinary(sums: Plane<f64>) -> bool {
    all(sums.cmp_ge(LEAST_SAFE_SUM)) && all(sums.cmp_le(f64::MAX))
}

#[inline(always)]
pub fn dot<C: Class, O: Operands>(on: impl Target, _: PhantomData<C>, operands: O) -> Varying<C> {
    #[inline(always)]
    fn in_type<E: Scalar, O: Operands>(on: impl Target, operands: &O) -> Plane<E> {
        sum(
            O::COMPONENTS,
            #[inline(always)]
            |index| mul(operands.component(on, 0, index), operands.component(on, 1, index)),
        )
    }
    on!(on => if const { C::KIND.is(Kind::Double) } { scalar(in_type::<f64, _>(on, &operands)) } else { scalar(in_type::<f32, _>(on, &operands)) })
}

#[inline(always)]
pub fn cross<C: Class, O: Operands>(on: impl Target, _: PhantomData<C>, operands: O) -> Varying<C> {
    #[inline(always)]
    fn in_type<E: Scalar>(on: impl Target, operands: &impl Operands, index: usize) -> Plane<E> {
        let product = |a: usize, b: usize| {
            mul(operands.component::<E>(on, 0, a % 3), operands.component(on, 1, b % 3))
        };
        if index < 3 {
            sub(product(index + 1, index + 2), product(index + 2, index + 1))
        } else {
            Plane::ZERO
        }
    }
    on!(on => Varying::from_components(#[inline(always)] |index| {
        if const { C::KIND.is(Kind::Double) } { convert(in_type::<f64>(on, &operands, index)) } else { convert(in_type::<f32>(on, &operands, index)) }
    }))
}

#[inline(always)]
pub fn length<C: Class>(
    on: impl Target,
    _: PhantomData<C>,
    (vector,): (impl Value,),
) -> Varying<C> {
    on!(on => {
        let vector = vector.widen(on);
        if const { C::KIND.is(Kind::Half) } {
            return scalar(sqrt(sum_of_squares::<f32, _>(&vector)));
        }
        let sums = sum_of_squares::<f64, _>(&vector);
        if const { C::KIND.is(Kind::Float) } || is_ordinary(sums) {
            return scalar(sqrt(sums));
        }
        let vector = vector.through_registers();
        on.run_apart(move || scalar::<C, f64>(Plane::from_fn(|lane| of_one::length(vector_of(&vector, lane))))).through_registers()
    })
}

#[inline(always)]
pub fn distance<C: Class>(
    on: impl Target,
    class: PhantomData<C>,
    operands: (impl Value, impl Value),
) -> Varying<C> {
    length(on, class, (difference(on, operands),))
}

#[inline(always)]
pub fn normalize<C: Class>(
    on: impl Target,
    _: PhantomData<C>,
    (vector,): (impl Value,),
) -> Varying<C> {
    /// A half's direction is a float's, rounded again.
    #[inline(always)]
    fn narrow<E: Scalar>(wide: Plane<f64>) -> Plane<E> {
        if const { E::LANE_KIND.is(Kind::Half) } {
            convert(convert::<_, f32>(wide))
        } else {
            convert(wide)
        }
    }
    on!(on => {
        let vector = vector.widen(on);
        let sums = sum_of_squares::<f64, _>(&vector);
        if is_ordinary(sums) {
            let length = sqrt(sums);
            return Varying::from_components(#[inline(always)] |index| narrow(convert::<_, f64>(vector.component(index)) / length));
        }
        let vector = vector.through_registers();
        on.run_apart(move || {
            let directions: [_; LANES] = core::array::from_fn(|lane| of_one::normalize(vector_of(&vector, lane)));
            Varying::<C>::from_components(|index| narrow(Plane::from_fn(|lane| directions[lane][index])))
        })
        .through_registers()
    })
}

#[inline(always)]
pub fn fast_length<C: Class>(
    on: impl Target,
    _: PhantomData<C>,
    (vector,): (impl Value,),
) -> Varying<C> {
    on!(on => scalar(sqrt(sum_of_squares::<f32, _>(&vector.widen(on)))))
}

#[inline(always)]
pub fn fast_distance<C: Class>(
    on: impl Target,
    class: PhantomData<C>,
    operands: (impl Value, impl Value),
) -> Varying<C> {
    fast_length(on, class, (difference(on, operands),))
}

#[inline(always)]
pub fn fast_normalize<C: Class>(
    on: impl Target,
    _: PhantomData<C>,
    (vector,): (impl Value,),
) -> Varying<C> {
    on!(on => {
        let vector = vector.widen(on);
        let length = sqrt(sum_of_squares::<f32, _>(&vector));
        let divisor = select(length, Plane::ONE, length.cmp_lt(LEAST_FAST_LENGTH));
        Varying::from_components(#[inline(always)] |index| convert(convert::<_, f32>(vector.component(index)) / divisor))
    })
}
