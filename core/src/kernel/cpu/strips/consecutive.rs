//! An integer that goes up by one from lane to lane, so that it can index a whole row at once.

use core::marker::PhantomData;
use core::mem::transmute_copy;

use super::operators::{Operator, check_overflow};
use super::values::Shape;
use super::varying::convert;
use super::{Class, Mask, Plane, Row, Rows, Strip, Target, Uniform, Value, Varying, put};
use crate::kernel::MAX_GROUP_SIZE;
use crate::kernel::cpu::Item;
use crate::types::cast::cast;
use crate::types::lanewise::{add, sub};
use crate::{Gentype, Primitive, Scalar};

/// Each lane is its row's first value plus its place in the row, wrapping. That stops being so if
/// the lanes wrap and are then widened, which is rare, and only then are they kept one by one.
pub struct Consecutive<C: Class> {
    firsts: Row<C>,
    is_exact: bool,
    is_steady: bool,
    inexact: Varying<C>,
}

impl<C: Class> Copy for Consecutive<C> {}

impl<C: Class> Clone for Consecutive<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Class> Value for Consecutive<C> {
    type Class = C;
    const SHAPE: Shape = Shape::Consecutive;

    #[inline(always)]
    fn widen(self, on: impl Target) -> Varying<C> {
        if self.is_exact { count_up(on, self.firsts) } else { self.inexact }
    }

    #[inline(always)]
    fn row(&self, row: usize) -> Uniform<C> {
        self.firsts.row(row)
    }

    #[inline(always)]
    fn for_call(&self) -> Self {
        Self { inexact: self.inexact.through_registers(), ..*self }
    }

    #[inline(always)]
    fn is_exact(&self) -> bool {
        self.is_exact
    }

    #[inline(always)]
    fn is_steady(&self) -> bool {
        self.is_steady
    }

    #[inline(always)]
    fn number<T: Target>(&self, on: T, lane: usize) -> C::Elem {
        if self.is_exact {
            add(self.firsts.number(on, lane), cast((lane % T::WIDTH) as u64))
        } else {
            self.inexact.number(on, lane)
        }
    }
}

#[inline(always)]
fn count_up<T: Target, C: Class>(on: T, firsts: Row<C>) -> Varying<C> {
    on!(on => Varying::from_components(#[inline(always)] |_| {
        add(firsts.widen(on).component(0), Plane::from_fn(#[inline(always)] |lane| cast((lane % T::WIDTH) as u64)))
    }))
}

/// Whether no row of a consecutive value wraps.
#[inline(always)]
pub(super) fn is_in_order<T: Target, V: Value>(_: T, value: &V) -> bool {
    let (highest, mut holds) =
        (sub(<V::Class as Class>::Elem::MAX, cast(T::WIDTH as u64 - 1)), value.is_exact());
    for row in 0..T::ROWS {
        holds &= value.row(row).number::<<V::Class as Class>::Elem>(0) <= highest;
    }
    holds
}

/// Whether a consecutive value rises from here to the end of each of the group's rows.
#[inline(always)]
pub(super) fn keeps_rising<T: Target, V: Value>(_: T, value: &V) -> bool {
    let (highest, mut holds) = (
        sub(<V::Class as Class>::Elem::MAX, cast(MAX_GROUP_SIZE as u64)),
        V::Class::SIZE >= 2 && value.is_exact() && value.is_steady(),
    );
    for row in 0..T::ROWS {
        holds &= value.row(row).number::<<V::Class as Class>::Elem>(0) < highest;
    }
    holds
}

/// The lanes of an operand of an inexact value.
#[inline(always)]
fn lanes_of<E: Scalar>(on: impl Target, value: impl Value) -> Plane<E> {
    let value = value.widen(on);
    on!(on => convert(value.component(0)))
}

impl<C: Class> Consecutive<C> {
    #[inline(always)]
    pub fn zeroed(class: PhantomData<C>) -> Self {
        Self {
            firsts: Row::zeroed(class),
            is_exact: true,
            is_steady: true,
            inexact: Varying::zeroed(class),
        }
    }

    #[inline(always)]
    pub unsafe fn of_value<V: Value>(_: impl Target, _: PhantomData<C>, value: V) -> Self {
        assert!(V::IS_CONSECUTIVE && size_of::<V>() == size_of::<Self>());
        // SAFETY: the types and the shapes are equal.
        unsafe { transmute_copy(&value) }
    }

    /// `inexact` is called only if the firsts do not tell all.
    #[inline(always)]
    fn new<T: Target>(
        on: T,
        first: impl Fn(usize) -> C::Elem,
        is_exact: bool,
        is_steady: bool,
        inexact: impl FnOnce() -> Plane<C::Elem>,
    ) -> Self {
        let mut value = Self {
            firsts: Rows::from_fn(
                on,
                #[inline(always)]
                |row| Uniform::of_number(first(row)),
            ),
            is_exact,
            is_steady,
            inexact: Varying::zeroed(PhantomData),
        };
        if !is_exact {
            super::unlikely();
            value.inexact.set_plane(0, inexact());
        }
        value
    }

    #[inline(always)]
    pub unsafe fn of_ids<T: Target>(
        on: T,
        strip: &Strip<'_>,
        class: PhantomData<C>,
        id: impl Fn(Item<'_>) -> C::Type,
    ) -> Self {
        // SAFETY: that is its type.
        let first = |row| unsafe { put(class, id(strip.item(on, row * T::WIDTH))) };
        Self { firsts: Rows::from_fn(on, first), ..Self::zeroed(class) }
    }

    #[inline(always)]
    pub fn cast<V: Value>(on: impl Target, _: PhantomData<C>, value: V, _: Mask) -> Self {
        Self::new(
            on,
            #[inline(always)]
            |row| cast(value.row(row).number::<<V::Class as Class>::Elem>(0)),
            if const { C::SIZE > V::Class::SIZE } {
                is_in_order(on, &value)
            } else {
                value.is_exact()
            },
            if const { C::SIZE > V::Class::SIZE } {
                keeps_rising(on, &value)
            } else {
                value.is_steady()
            },
            #[inline(always)]
            || lanes_of(on, value),
        )
    }

    /// A sum or a difference, one operand of which is consecutive and the other a scalar.
    #[inline(always)]
    #[track_caller]
    pub fn offset<O: Operator>(
        on: impl Target,
        _: PhantomData<C>,
        _: O,
        a: impl Value,
        b: impl Value,
        live: Mask,
    ) -> Self {
        check_overflow::<O, _, _>(on, &a, &b, &live);
        Self::wrapping::<O, _, _>(on, a, b)
    }

    #[inline(always)]
    pub fn advance<const IS_DOWN: bool>(
        on: impl Target,
        _: PhantomData<C>,
        counter: impl Value,
        step: impl Value,
        _: Mask,
    ) -> Self {
        if IS_DOWN {
            Self::wrapping::<super::op::Sub, _, _>(on, counter, step)
        } else {
            Self::wrapping::<super::op::Add, _, _>(on, counter, step)
        }
    }

    #[inline(always)]
    fn wrapping<O: Operator, A: Value, B: Value>(on: impl Target, a: A, b: B) -> Self {
        Self::new(
            on,
            #[inline(always)]
            |row| {
                let (a, b) = (
                    a.row(row).number::<<A::Class as Class>::Elem>(0),
                    b.row(row).number::<<B::Class as Class>::Elem>(0),
                );
                if O::SUBTRACTS { sub(cast(a), cast(b)) } else { add(cast(a), cast(b)) }
            },
            a.is_exact() & b.is_exact(),
            a.is_steady() & b.is_steady(),
            #[inline(always)]
            || {
                let (a, b) = (lanes_of(on, a), lanes_of(on, b));
                on!(on => if O::SUBTRACTS { sub(a, b) } else { add(a, b) })
            },
        )
    }
}
