//! What the strips know of a type, and so how they lay out its 16 lanes.
//!
//! A type that is made of numbers is *planar*: each of its numbers has a vector of 16 lanes, at 16
//! times the number's own offset. So a `Float4` is four vectors, and a part of it is some of those.

use core::marker::PhantomData;
use core::mem::{MaybeUninit, offset_of};

use super::{LANES, Mask};
use crate::types::lane::{Kind, Lane};
use crate::{Gentype, Scalar};

#[derive(Clone, Copy)]
pub enum Form {
    Scalar,
    Vector,
    /// An array or a tuple of planar types.
    Aggregate,
    /// Its lanes are a [`Mask`].
    Bool,
    /// Any other `Copy` type. Its lanes are an array.
    Data,
    Unknown,
}

impl Form {
    pub const fn is_planar(self) -> bool {
        matches!(self, Self::Scalar | Self::Vector | Self::Aggregate)
    }

    pub const fn is_scalar(self) -> bool {
        matches!(self, Self::Scalar)
    }

    pub const fn is_bool(self) -> bool {
        matches!(self, Self::Bool)
    }
}

pub trait PlaneVisitor {
    /// Takes the offset that a number has in one value.
    fn visit<E: Scalar>(&mut self, offset: usize);
}

/// Room for a value in each lane.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Storage<T: Copy>(MaybeUninit<[T; LANES]>);

/// # Safety
///
/// `Lanes` must be a `Mask` for a `bool`, and else the `Storage` of `Value`, which must be `Type`
/// unless that is unknown. The constants and `each_plane` must describe `Value`.
pub unsafe trait Class: Sized {
    type Type;
    type Value: Copy;
    type Lanes: Copy;
    /// The type of its first number, if it has one.
    type Elem: Scalar;

    const FORM: Form;
    /// Whether it surely holds no reference.
    const IS_PLAIN: bool = false;
    /// The lanes of a vector, or the elements of an array.
    const COMPONENTS: usize = 1;
    /// Where the first two members of a tuple start.
    const MEMBERS: [usize; 2] = [0; 2];
    const KIND: Kind = Self::Elem::LANE_KIND;
    const SIZE: usize = size_of::<Self::Value>();

    #[inline(always)]
    fn each_plane(_offset: usize, _: &mut impl PlaneVisitor) {}
}

/// The class of a type that is made of numbers and `bool`s, or of structs that stand in for vectors.
pub struct Known<T>(PhantomData<T>);

/// The class of any other `Copy` type.
pub struct Data<T>(PhantomData<T>);

pub struct Unknown<T>(PhantomData<T>);

// SAFETY: it claims nothing but that the type is `Copy`.
unsafe impl<T: Copy> Class for Data<T> {
    type Type = T;
    type Value = T;
    type Lanes = Storage<T>;
    type Elem = u8;
    const FORM: Form = Form::Data;
}

// SAFETY: it claims nothing.
unsafe impl<T> Class for Unknown<T> {
    type Type = T;
    type Value = ();
    type Lanes = Storage<()>;
    type Elem = u8;
    const FORM: Form = Form::Unknown;
}

// SAFETY: it repeats what the type's own impl promises.
unsafe impl<T: Numeric> Class for Known<T> {
    type Type = T;
    type Value = T;
    type Lanes = T::Lanes;
    type Elem = T::First;
    const FORM: Form = T::FORM;
    const IS_PLAIN: bool = T::IS_PLAIN;
    const COMPONENTS: usize = T::COMPONENTS;
    const MEMBERS: [usize; 2] = T::MEMBERS;

    #[inline(always)]
    fn each_plane(offset: usize, visitor: &mut impl PlaneVisitor) {
        T::each_plane(offset, visitor);
    }
}

/// # Safety
///
/// As for [`Class`].
pub unsafe trait Numeric: Copy {
    type Lanes: Copy;
    type First: Scalar;
    const FORM: Form;
    const IS_PLAIN: bool;
    const COMPONENTS: usize = 1;
    const MEMBERS: [usize; 2] = [0; 2];

    #[inline(always)]
    fn each_plane(_offset: usize, _: &mut impl PlaneVisitor) {}
}

// SAFETY: a built-in type is its lanes in order, and any other is taken for mere data.
unsafe impl<T: Gentype> Numeric for T {
    type Lanes = Storage<T>;
    type First = T::Elem;
    const FORM: Form = match (Self::IS_PLAIN, T::LANES) {
        (false, _) => Form::Data,
        (true, 1) => Form::Scalar,
        (true, _) => Form::Vector,
    };
    const IS_PLAIN: bool = T::__BUILT_IN.is_some();
    const COMPONENTS: usize = T::LANES;

    #[inline(always)]
    fn each_plane(offset: usize, visitor: &mut impl PlaneVisitor) {
        for lane in 0..T::LANES {
            visitor.visit::<T::Elem>(offset + lane * size_of::<T::Elem>());
        }
    }
}

// SAFETY: its lanes are a mask.
unsafe impl Numeric for bool {
    type Lanes = Mask;
    type First = u8;
    const FORM: Form = Form::Bool;
    const IS_PLAIN: bool = true;
}

// SAFETY: an array is its elements in order.
unsafe impl<T: Numeric, const N: usize> Numeric for [T; N] {
    type Lanes = Storage<Self>;
    type First = T::First;
    const FORM: Form = if T::FORM.is_planar() { Form::Aggregate } else { Form::Data };
    const IS_PLAIN: bool = T::IS_PLAIN;
    const COMPONENTS: usize = N;

    #[inline(always)]
    fn each_plane(offset: usize, visitor: &mut impl PlaneVisitor) {
        for index in 0..N {
            T::each_plane(offset + index * size_of::<T>(), visitor);
        }
    }
}

macro_rules! tuples {
    ($(($($member:ident $index:tt),*))*) => {$(
        // SAFETY: each member is where `offset_of!` says.
        unsafe impl<$($member: Numeric),*> Numeric for ($($member,)*) {
            type Lanes = Storage<Self>;
            type First = A::First;
            const FORM: Form = if $($member::FORM.is_planar())&&* { Form::Aggregate } else { Form::Data };
            const IS_PLAIN: bool = $($member::IS_PLAIN)&&*;
            const MEMBERS: [usize; 2] = [offset_of!(Self, 0), offset_of!(Self, 1)];

            #[inline(always)]
            fn each_plane(offset: usize, visitor: &mut impl PlaneVisitor) {
                $($member::each_plane(offset + offset_of!(Self, $index), visitor);)*
            }
        }
    )*};
}

tuples!((A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));
