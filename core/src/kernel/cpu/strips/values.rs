//! The shapes that a value can have in a strip, but for [`Varying`] and [`Consecutive`](super::Consecutive).

use core::marker::PhantomData;
use core::mem::{MaybeUninit, transmute_copy};

use super::{Class, LANES, MOST_ROWS, Mask, Target, Varying, blend};
use crate::Scalar;

#[derive(Clone, Copy)]
pub enum Shape {
    Uniform,
    Row,
    Consecutive,
    Varying,
}

/// A value of any shape. The methods that it lacks are never called.
pub trait Value: Copy {
    type Class: Class;
    const SHAPE: Shape;
    const IS_UNIFORM: bool = matches!(Self::SHAPE, Shape::Uniform);
    const IS_SCALAR: bool = matches!(Self::SHAPE, Shape::Uniform | Shape::Row);
    const IS_CONSECUTIVE: bool = matches!(Self::SHAPE, Shape::Consecutive);

    fn widen(self, on: impl Target) -> Varying<Self::Class>;

    /// The value of a row, or for a consecutive value, that of the row's first lane.
    #[inline(always)]
    fn row(&self, _row: usize) -> Uniform<Self::Class> {
        unreachable!("a varying value has no rows")
    }

    /// Whether `row` tells all about a consecutive value.
    #[inline(always)]
    fn is_exact(&self) -> bool {
        Self::IS_SCALAR
    }

    /// Whether a consecutive value goes on so in the later strips of its rows, wrapping in its own type.
    #[inline(always)]
    fn is_steady(&self) -> bool {
        Self::IS_SCALAR
    }

    /// A copy, for a call to take by its address.
    #[inline(always)]
    fn for_call(&self) -> Self {
        *self
    }

    /// One lane of a scalar number.
    #[inline(always)]
    fn number<T: Target>(&self, _: T, lane: usize) -> <Self::Class as Class>::Elem {
        self.row(lane / T::WIDTH).number(0)
    }
}

/// One value for all lanes, or else zeros.
#[repr(transparent)]
pub struct Uniform<C: Class>(pub(super) MaybeUninit<C::Value>);

impl<C: Class> Copy for Uniform<C> {}

impl<C: Class> Clone for Uniform<C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<C: Class> Uniform<C> {
    #[inline(always)]
    pub fn zeroed(_: PhantomData<C>) -> Self {
        Self(MaybeUninit::zeroed())
    }

    #[inline(always)]
    pub unsafe fn of_value(_: impl Target, class: PhantomData<C>, value: impl Value) -> Self {
        // SAFETY: the types are equal.
        unsafe { copy(class, &value.row(0)) }
    }

    /// The value as `T`, which must be its type.
    #[inline(always)]
    pub(super) unsafe fn read<T>(&self) -> T {
        assert!(size_of::<T>() == C::SIZE);
        // SAFETY: the caller promises it.
        unsafe { transmute_copy(self) }
    }

    /// The number at this offset, which must be that of a plane.
    #[inline(always)]
    pub(super) fn number<E: Scalar>(&self, offset: usize) -> E {
        assert!(C::FORM.is_planar() && offset + size_of::<E>() <= C::SIZE);
        // SAFETY: a plane's number is initialised.
        unsafe { self.0.as_ptr().byte_add(offset).cast::<E>().read_unaligned() }
    }

    #[inline(always)]
    pub(super) fn of_number(number: C::Elem) -> Self {
        assert!(C::FORM.is_scalar());
        // SAFETY: a scalar is its number.
        unsafe { transmute_copy(&number) }
    }
}

/// Takes a value of the user's into the strip.
#[inline(always)]
pub unsafe fn put<C: Class>(class: PhantomData<C>, value: C::Type) -> Uniform<C> {
    // SAFETY: that is its type.
    unsafe { copy(class, &value) }
}

/// The same, for a type that the compiler is not told is the class's.
#[inline(always)]
pub unsafe fn copy<C: Class, T>(_: PhantomData<C>, value: &T) -> Uniform<C> {
    assert!(size_of::<T>() == C::SIZE);
    // SAFETY: the caller promises the type, which a rule has found to be `Copy`.
    unsafe { transmute_copy(value) }
}

#[inline(always)]
pub unsafe fn get<C: Class>(value: Uniform<C>) -> C::Type {
    // SAFETY: that is its type, and a live lane has set it.
    unsafe { value.read() }
}

#[inline(always)]
pub unsafe fn at<C: Class>(value: &Uniform<C>) -> &C::Type {
    // SAFETY: as in `get`.
    unsafe { &*value.0.as_ptr().cast() }
}

impl<C: Class> Value for Uniform<C> {
    type Class = C;
    const SHAPE: Shape = Shape::Uniform;

    #[inline(always)]
    fn widen(self, on: impl Target) -> Varying<C> {
        on!(on => Varying::splat(on, self))
    }

    #[inline(always)]
    fn row(&self, _: usize) -> Self {
        *self
    }
}

/// Something for each row of a strip. It is zeros for a row that has no live lane.
#[derive(Clone, Copy)]
pub struct Rows<T>(pub(super) [T; MOST_ROWS]);

pub type Row<C> = Rows<Uniform<C>>;

impl<T> Rows<T> {
    #[inline(always)]
    pub fn at(&self, row: usize) -> &T {
        &self.0[row]
    }

    /// Calls `each` for the rows that the target has, and repeats the first for the others.
    #[inline(always)]
    pub(super) fn from_fn<G: Target>(_: G, mut each: impl FnMut(usize) -> T) -> Self
    where
        T: Copy,
    {
        let mut rows = [each(0); MOST_ROWS];
        for row in 1..G::ROWS {
            rows[row % MOST_ROWS] = each(row);
        }
        Self(rows)
    }
}

impl<C: Class> Row<C> {
    #[inline(always)]
    pub fn zeroed(class: PhantomData<C>) -> Self {
        Self([Uniform::zeroed(class); MOST_ROWS])
    }

    #[inline(always)]
    pub unsafe fn of_value(on: impl Target, class: PhantomData<C>, value: impl Value) -> Self {
        // SAFETY: the types are equal.
        Self::from_fn(
            on,
            #[inline(always)]
            |row| unsafe { copy(class, &value.row(row)) },
        )
    }
}

impl<C: Class> Value for Row<C> {
    type Class = C;
    const SHAPE: Shape = Shape::Row;

    #[inline(always)]
    fn widen(self, on: impl Target) -> Varying<C> {
        widen_rows(on, self)
    }

    #[inline(always)]
    fn row(&self, row: usize) -> Uniform<C> {
        self.0[row]
    }
}

#[inline(always)]
fn widen_rows<T: Target, C: Class>(on: T, rows: Row<C>) -> Varying<C> {
    on!(on => {
        let mut lanes = Varying::splat(on, rows.0[0]);
        for row in 1..T::ROWS {
            lanes = blend(on, Varying::splat(on, rows.0[row]), lanes, Mask::from_bits(on, T::ROW << (row * T::WIDTH)));
        }
        lanes
    })
}

impl<C: Class> Value for Varying<C> {
    type Class = C;
    const SHAPE: Shape = Shape::Varying;

    #[inline(always)]
    fn widen(self, _: impl Target) -> Self {
        self
    }

    #[inline(always)]
    fn for_call(&self) -> Self {
        self.through_registers()
    }

    #[inline(always)]
    fn number<T: Target>(&self, _: T, lane: usize) -> C::Elem {
        assert!(C::FORM.is_scalar());
        // SAFETY: the lanes of a scalar are an array of numbers.
        unsafe { self.start().cast::<C::Elem>().add(lane % LANES).read() }
    }
}
