//! What the 66 types, and the structs that stand in for them, have in common.

use core::fmt::Debug;
use core::marker::PhantomData;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::cast::cast;
use super::compare::{self, MaskSlots};
use super::lane::Lane;
use super::layout::{self, Storage};
use super::{IntegerScalar, LoadStore, Mask, Scalar, Shape, With, lanewise};

/// A type that the built-ins take: a scalar, a vector, or a struct that stands in for one.
///
/// Implement it only with [`#[derive(Gentype)]`](derive@crate::Gentype), since it may gain items.
/// `usize` and `isize` stand in
/// for the integers of their size, as OpenCL's `size_t` does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a scalar or a vector",
    note = "a struct of like fields can stand in for a vector with `#[derive(Gentype)]`"
)]
pub trait Gentype: Copy + LoadStore<<Self as Gentype>::Elem> {
    /// The scalar or vector that this type is, or stands in for.
    type Vector: Primitive<
            Elem = Self::Elem,
            Shape = Self::Shape,
            Signed = Self::Signed,
            Unsigned = Self::Unsigned,
            Mask = Self::Mask,
        >;
    /// The type of one lane.
    type Elem: Scalar;
    /// The width.
    type Shape: Shape;
    /// The signed integer type of the same size and width.
    type Signed: IntegerType<Elem = <Self::Elem as Lane>::SignedLane, Shape = Self::Shape, Mask = Self::Mask>;
    /// The unsigned integer type of the same size and width.
    type Unsigned: IntegerType<
            Elem = <Self::Elem as Lane>::UnsignedLane,
            Shape = Self::Shape,
            Mask = Self::Mask,
        >;
    /// The result of a comparison: `bool` for a scalar, and lanes of -1 and 0 for a vector.
    type Mask: Mask + MaskSlots<MaskShape = Self::Shape>;

    /// The number of lanes.
    const LANES: usize = <Self::Shape as Shape>::LANES;

    #[doc(hidden)]
    const __BUILT_IN: Option<BuiltIn<Self>> = None;

    /// Converts to the type that this one stands in for.
    fn into_vector(self) -> Self::Vector;

    /// Converts from the type that this one stands in for.
    fn from_vector(vector: Self::Vector) -> Self;

    /// The value in every lane.
    #[inline(always)]
    #[must_use]
    fn splat(value: Self::Elem) -> Self {
        Self::from_vector(Storage::__filled(value))
    }

    /// A number in every lane, for code that does not know its element type.
    ///
    /// A float lane gets the nearest value. An integer lane gets it as from `as`.
    ///
    /// ```
    /// # use gentype::prelude::*;
    /// fn halve<V: GenFloat>(x: V) -> V {
    ///     x * V::literal(0.5)
    /// }
    /// assert_eq!(halve(Half2::literal(3)), Half2::literal(1.5));
    /// ```
    #[inline(always)]
    #[must_use]
    fn literal(value: impl Gentype<Vector: Scalar>) -> Self {
        Self::splat(cast(value.into_vector()))
    }

    /// Calls `lane` with each index in turn.
    #[inline(always)]
    #[must_use]
    fn from_fn(lane: impl FnMut(usize) -> Self::Elem) -> Self {
        Self::from_vector(lanewise::build_first(Self::LANES, lane))
    }

    /// One lane. A scalar has lane 0.
    ///
    /// # Panics
    ///
    /// If there is no such lane.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    fn lane(self, index: usize) -> Self::Elem {
        self.into_vector().lanes()[index]
    }

    /// Applies `f` to each lane.
    #[inline(always)]
    #[must_use]
    fn map_lanes<T: Scalar>(self, mut f: impl FnMut(Self::Elem) -> T) -> With<Self, T> {
        let vector = self.into_vector();
        Gentype::from_fn(
            #[inline(always)]
            |index| f(vector.lanes()[index]),
        )
    }

    /// Which lanes are equal. A NaN equals nothing, and the two zeros are equal.
    #[inline(always)]
    #[must_use]
    fn cmp_eq(self, other: impl Arg<Self>) -> Self::Mask {
        compare::equal(self, other.into_arg())
    }

    /// Which lanes are not equal. This holds for a NaN.
    #[inline(always)]
    #[must_use]
    fn cmp_ne(self, other: impl Arg<Self>) -> Self::Mask {
        !self.cmp_eq(other)
    }

    /// Which lanes are less than the other's.
    #[inline(always)]
    #[must_use]
    fn cmp_lt(self, other: impl Arg<Self>) -> Self::Mask {
        compare::less(self, other.into_arg())
    }

    /// Which lanes are less than or equal to the other's.
    #[inline(always)]
    #[must_use]
    fn cmp_le(self, other: impl Arg<Self>) -> Self::Mask {
        compare::less_or_equal(self, other.into_arg())
    }

    /// Which lanes are greater than the other's.
    #[inline(always)]
    #[must_use]
    fn cmp_gt(self, other: impl Arg<Self>) -> Self::Mask {
        compare::less(other.into_arg(), self)
    }

    /// Which lanes are greater than or equal to the other's.
    #[inline(always)]
    #[must_use]
    fn cmp_ge(self, other: impl Arg<Self>) -> Self::Mask {
        compare::less_or_equal(other.into_arg(), self)
    }
}

/// One of the 66 types themselves. This trait is sealed.
pub trait Primitive:
    Gentype<Vector = Self> + Storage + Debug + Default + PartialEq + Send + Sync + Unpin + 'static
{
    /// Zero in every lane.
    const ZERO: Self;
    /// One in every lane.
    const ONE: Self;
    /// The lowest finite value in every lane.
    const MIN: Self;
    /// The highest finite value in every lane.
    const MAX: Self;
    /// Only the top bit of every lane.
    const TOP_BIT: Self::Unsigned;
    /// The number of bits in one lane.
    const LANE_BITS: u32 = 8 * size_of::<Self::Elem>() as u32;

    /// The lanes. A scalar has one.
    #[inline(always)]
    fn lanes(&self) -> &[Self::Elem] {
        &layout::slots(self)[..Self::LANES]
    }

    /// The lanes, for writing.
    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [Self::Elem] {
        &mut layout::slots_mut(self)[..Self::LANES]
    }

    /// The same bits as signed integers.
    #[inline(always)]
    #[must_use]
    fn as_signed(self) -> Self::Signed {
        layout::reinterpret(self)
    }

    /// The same bits as unsigned integers.
    #[inline(always)]
    #[must_use]
    fn as_unsigned(self) -> Self::Unsigned {
        layout::reinterpret(self)
    }

    /// The inverse of [`as_signed`](Self::as_signed).
    #[inline(always)]
    #[must_use]
    fn from_signed(bits: Self::Signed) -> Self {
        layout::reinterpret(bits)
    }

    /// The inverse of [`as_unsigned`](Self::as_unsigned).
    #[inline(always)]
    #[must_use]
    fn from_unsigned(bits: Self::Unsigned) -> Self {
        layout::reinterpret(bits)
    }
}

/// One of the 48 integer types.
pub trait IntegerType:
    Primitive<Elem: IntegerScalar>
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
}

/// An argument where a `G` is expected: a `G`, or a scalar that goes to each of its lanes.
///
/// Only this crate and its derive implement it.
#[diagnostic::on_unimplemented(
    message = "expected `{G}` or one lane of it, found `{Self}`",
    label = "this does not match the argument that decides the type",
    note = "the first `Gen` argument decides the type, unless the function's docs say otherwise; \
            so put the vector first, or `splat` the scalar there, as in `Float4::splat(0.0)`",
    note = "in generic code, write a number as `V::literal(0.5)`"
)]
pub trait Arg<G> {
    /// Converts to the expected type.
    fn into_arg(self) -> G;
}

#[diagnostic::do_not_recommend]
impl<G: Copy> Arg<G> for G {
    #[inline(always)]
    fn into_arg(self) -> G {
        self
    }
}

/// Proof that a type is one of the 66, or `usize` or `isize`. No other crate can make one.
pub struct BuiltIn<T>(pub(super) PhantomData<fn(T) -> T>);
