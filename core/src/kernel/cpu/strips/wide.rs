//! The wide forms of built-ins. Each gives the bits that a call for each lane would.

use core::marker::PhantomData;
use core::mem::transmute_copy;

pub use super::geometric::*;
use super::operators::numbers;
use super::varying::{convert, each_plane};
use super::{Block, Class, Mask, Plane, Target, Value, Varying};
use crate::types::compare::choose;
use crate::types::lane::Lane;
use crate::{Gentype, Primitive, Scalar};

/// A tuple of values.
pub trait Operands: Copy {
    /// The class of the first.
    type Lead: Class;
    /// The most components that any has.
    const COMPONENTS: usize;

    fn component<E: Scalar>(&self, on: impl Target, operand: usize, index: usize) -> Plane<E>;

    /// Appends each number of each, in order.
    fn flatten<E: Scalar>(&self, on: impl Target, list: &mut List<E>);
}

pub struct List<E: Scalar> {
    planes: [Plane<E>; 16],
    length: usize,
}

impl<E: Scalar> List<E> {
    #[inline(always)]
    fn push(&mut self, plane: Plane<E>) {
        self.planes[self.length % 16] = plane;
        self.length += 1;
    }

    #[inline(always)]
    fn extend<C: Class>(&mut self, on: impl Target, value: Varying<C>) {
        if const { C::FORM.is_bool() } {
            return self.push(numbers(on, value, 0));
        }
        let (list, value) = (self, &value);
        each_plane!(C, [C: Class, E: Scalar] (value: &'v Varying<C>, list: &'v mut List<E>), |F, offset| list.push(convert(value.plane::<F>(offset))));
    }
}

macro_rules! operands {
    ($(($($value:ident $index:tt)*))*) => {$(
        impl<$($value: Value),*> Operands for ($($value,)*) {
            type Lead = A::Class;
            const COMPONENTS: usize = {
                let mut most = 1;
                $(if $value::Class::COMPONENTS > most { most = $value::Class::COMPONENTS })*
                most
            };

            #[inline(always)]
            fn component<N: Scalar>(&self, on: impl Target, operand: usize, index: usize) -> Plane<N> {
                match operand {
                    $($index => numbers(on, self.$index.widen(on), index),)*
                    _ => unreachable!("the table has checked the number of arguments"),
                }
            }

            #[inline(always)]
            fn flatten<N: Scalar>(&self, on: impl Target, list: &mut List<N>) {
                $(list.extend(on, self.$index.widen(on));)*
            }
        }
    )*};
}

operands! {
    (A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7)
    (A 0 B 1 C 2 D 3 E 4 F 5 G 6 H 7 I 8 J 9 K 10 L 11 M 12 O 13 P 14 Q 15)
}

/// What a built-in returns for 16 lanes.
pub trait Output {
    /// Makes it a component of the result.
    fn write<C: Class>(self, on: impl Target, result: &mut Varying<C>, index: usize);
}

impl<E: Scalar> Output for Plane<E> {
    #[inline(always)]
    fn write<C: Class>(self, on: impl Target, result: &mut Varying<C>, index: usize) {
        if const { C::FORM.is_bool() } {
            *result = Varying::from_mask(Mask::from_plane(on, self));
        } else {
            result.set_plane::<C::Elem>(index * size_of::<C::Elem>(), convert(self));
        }
    }
}

impl<E: Scalar, F: Scalar> Output for (Plane<E>, Plane<F>) {
    #[inline(always)]
    fn write<C: Class>(self, _: impl Target, result: &mut Varying<C>, index: usize) {
        result.set_plane(C::MEMBERS[0] + index * size_of::<E>(), self.0);
        result.set_plane(C::MEMBERS[1] + index * size_of::<F>(), self.1);
    }
}

/// A tuple of the numbers that a function takes 16 lanes of.
pub trait Signature<F> {
    type Lead: Scalar;

    fn call(function: &F, on: impl Target, operands: &impl Operands, index: usize) -> impl Output;
}

macro_rules! signatures {
    ($(($($number:ident $operand:literal)*))*) => {$(
        impl<$($number: Scalar,)* F: Fn($(Plane<$number>),*) -> R, R: Output> Signature<F> for ($($number,)*) {
            type Lead = A;

            #[inline(always)]
            fn call(function: &F, on: impl Target, operands: &impl Operands, index: usize) -> impl Output {
                function($(operands.component::<$number>(on, $operand, index)),*)
            }
        }
    )*};
}

signatures!((A 0) (A 0 B 1) (A 0 B 1 C 2));

pub struct Overload<S, F>(F, PhantomData<S>);

#[inline(always)]
pub fn overload<S: Signature<F>, F>(function: F) -> Overload<S, F> {
    Overload(function, PhantomData)
}

/// A list of overloads, as nested pairs. Only the one for the operands' element is compiled.
pub trait Overloads {
    fn apply<C: Class, O: Operands>(&self, on: impl Target, operands: &O) -> Varying<C>;
}

impl Overloads for () {
    fn apply<C: Class, O: Operands>(&self, _: impl Target, _: &O) -> Varying<C> {
        unreachable!("the function has taken these operands in the reference")
    }
}

impl<S: Signature<F>, F, Rest: Overloads> Overloads for (Overload<S, F>, Rest) {
    #[inline(always)]
    fn apply<C: Class, O: Operands>(&self, on: impl Target, operands: &O) -> Varying<C> {
        if const { !S::Lead::LANE_KIND.is(O::Lead::KIND) } {
            return self.1.apply(on, operands);
        }
        let mut result = Varying::zeroed(PhantomData);
        for index in 0..O::COMPONENTS {
            S::call(&self.0.0, on, operands, index).write(on, &mut result, index);
        }
        result
    }
}

#[inline(always)]
pub fn by_components<C: Class>(
    on: impl Target,
    _: PhantomData<C>,
    operands: impl Operands,
    overloads: impl Overloads,
) -> Varying<C> {
    on!(on => overloads.apply(on, &operands))
}

/// Makes a scalar, a vector or an array of the operands' numbers, in order. One number fills it.
#[inline(always)]
pub fn join<C: Class>(on: impl Target, _: PhantomData<C>, operands: impl Operands) -> Varying<C> {
    on!(on => {
        let mut list = List::<C::Elem> { planes: [Plane::ZERO; 16], length: 0 };
        operands.flatten(on, &mut list);
        if const { C::FORM.is_bool() } {
            return Varying::from_mask(Mask::from_plane(on, list.planes[0].cmp_ne(Plane::ZERO)));
        }
        Varying::from_components(#[inline(always)] |index| list.planes[if list.length == 1 { 0 } else { index % 16 }])
    })
}

#[inline(always)]
pub fn reinterpret<C: Class, V: Value>(
    on: impl Target,
    _: PhantomData<C>,
    (value,): (V,),
) -> Varying<C> {
    assert!(C::FORM.is_planar() && V::Class::FORM.is_planar() && C::SIZE == V::Class::SIZE);
    on!(on => {
        let value = value.widen(on);
        if const { size_of::<C::Elem>() == size_of::<<V::Class as Class>::Elem>() } {
            return Varying::from_components(#[inline(always)] |index| value.plane(index * size_of::<C::Elem>()));
        }
        // SAFETY: both are arrays of numbers, of one size.
        unsafe { transmute_copy::<_, Block<C>>(&Block::of(on, value)) }.into_varying(on)
    })
}

#[inline(always)]
pub fn select<C: Class, M: Value>(
    on: impl Target,
    _: PhantomData<C>,
    (a, b, chooser): (impl Value, impl Value, M),
) -> Varying<C> {
    on!(on => Varying::from_components(#[inline(always)] |index| {
        let (a, b, chooser) = (convert(a.widen(on).component(index)), convert(b.widen(on).component(index)), chooser.widen(on));
        if const { M::Class::COMPONENTS == 1 } { chooser.truth(on).select(on, b, a) } else { choose(a, b, convert::<_, C::Elem>(chooser.component(index)).as_signed()) }
    }))
}

/// The `clamp` of Rust's numbers, which keeps a NaN and refuses bounds that are out of order.
#[inline(always)]
#[track_caller]
pub fn checked_clamp<C: Class>(
    on: impl Target,
    _: PhantomData<C>,
    operands: impl Operands,
    live: Mask,
) -> Varying<C> {
    let (clamped, is_refused) = on!(on => {
        let value: Plane<C::Elem> = operands.component(on, 0, 0);
        let [low, high]: [Plane<C::Elem>; 2] = [operands.component(on, 1, 0), operands.component(on, 2, 0)];
        let clamped = choose(choose(value, high, value.cmp_gt(high).as_signed()), low, value.cmp_lt(low).as_signed());
        (clamped, live.without(on, Mask::from_plane(on, low.cmp_le(high))).any())
    });
    assert!(!is_refused, "min > max, or either was NaN");
    Varying::from_components(
        #[inline(always)]
        |_| clamped,
    )
}

/// The lanes in which the top bit of every component is set, or else of any.
#[inline(always)]
fn top_bits<const ALL: bool, C: Class, V: Value>(on: impl Target, value: V) -> Varying<C> {
    on!(on => {
        let value = value.widen(on);
        if const { V::Class::FORM.is_bool() } {
            return Varying::from_mask(value.mask());
        }
        let mut bits = value.component(0).as_signed();
        for index in 1..V::Class::COMPONENTS {
            bits = if ALL { bits & value.component(index).as_signed() } else { bits | value.component(index).as_signed() };
        }
        Varying::from_mask(Mask::from_plane(on, bits.cmp_lt(Plane::ZERO)))
    })
}

#[inline(always)]
pub fn all<C: Class>(on: impl Target, _: PhantomData<C>, (value,): (impl Value,)) -> Varying<C> {
    top_bits::<true, _, _>(on, value)
}

#[inline(always)]
pub fn any<C: Class>(on: impl Target, _: PhantomData<C>, (value,): (impl Value,)) -> Varying<C> {
    top_bits::<false, _, _>(on, value)
}

/// Which component of a vector each component of a swizzle is.
pub trait Selection: Copy {
    fn source(self, index: usize, components: usize) -> usize;
}

impl<const N: usize> Selection for [usize; N] {
    #[inline(always)]
    fn source(self, index: usize, _: usize) -> usize {
        self[index]
    }
}

impl<F: Copy + Fn(usize, usize) -> usize> Selection for F {
    #[inline(always)]
    fn source(self, index: usize, components: usize) -> usize {
        self(index, components)
    }
}

pub mod selections {
    macro_rules! selections {
        ($($name:ident: |$index:ident, $components:pat_param| $source:expr;)*) => {$(
            #[inline(always)]
            pub fn $name($index: usize, $components: usize) -> usize {
                $source
            }
        )*};
    }

    selections! {
        lo: |index, _| index;
        hi: |index, components| index + components.div_ceil(2);
        even: |index, _| 2 * index;
        odd: |index, _| 2 * index + 1;
    }
}

/// The fourth of three components reads as zero.
#[inline(always)]
pub fn swizzle<C: Class, V: Value>(
    on: impl Target,
    _: PhantomData<C>,
    (vector,): (V,),
    selection: impl Selection,
) -> Varying<C> {
    let vector = vector.widen(on);
    Varying::from_components(
        #[inline(always)]
        |index| match selection.source(index, V::Class::COMPONENTS) {
            source if source < V::Class::COMPONENTS => vector.plane(source * size_of::<C::Elem>()),
            _ => Plane::ZERO,
        },
    )
}

/// The vector, with the selected components replaced.
#[inline(always)]
pub fn with_components<V: Value, P: Value>(
    on: impl Target,
    vector: V,
    part: P,
    selection: impl Selection,
) -> Varying<V::Class> {
    let (mut vector, part) = (vector.widen(on), part.widen(on));
    for index in 0..P::Class::COMPONENTS {
        vector.set_plane(
            selection.source(index, V::Class::COMPONENTS) * size_of::<<P::Class as Class>::Elem>(),
            part.component(index),
        );
    }
    vector
}
