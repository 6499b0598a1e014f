//! The 11 element types.

use core::fmt::Display;
use core::marker::PhantomData;

use super::gentype::BuiltIn;
use super::lane::{Lane, LaneRules};
use super::layout::{Size, Storage, reinterpret};
use super::{Gentype, IntegerType, Lanes, Primitive};
use crate::for_each_type;

/// One of the 11 element types. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a lane",
    note = "lanes are `i8` to `i64`, `u8` to `u64`, `f16`, `f32` or `f64`"
)]
pub trait Scalar:
    Lane
    + Primitive<
        Elem = Self,
        Shape = Lanes<1>,
        Signed = <Self as Lane>::SignedLane,
        Unsigned = <Self as Lane>::UnsignedLane,
        Mask = bool,
    > + PartialOrd
    + Display
{
}

/// One of the eight integer element types.
pub trait IntegerScalar: Scalar + super::lane::IntegerLane + Ord + core::hash::Hash {}

/// `f16`, `f32` or `f64`.
pub trait FloatScalar: Scalar {}

for_each_type! {
    types(all), widths(scalar);

    #[diagnostic::do_not_recommend]
    impl Scalar for Gen {}

    impl Storage for Gen {
        type SizeMarker = Size<{ size_of::<Gen>() }>;

        #[inline(always)]
        fn __filled<T: Primitive>(value: T) -> Self {
            reinterpret(value)
        }
    }

    impl Primitive for Gen {
        const ZERO: Self = super::layout::zeroed();
        const ONE: Self = <Self as LaneRules>::LANE_ONE;
        const MIN: Self = Self::MIN;
        const MAX: Self = Self::MAX;
        const TOP_BIT: Gen::Unsigned = reinterpret(Gen::Signed::MIN);
    }

    #[diagnostic::do_not_recommend]
    impl Gentype for Gen {
        type Vector = Self;
        type Elem = Self;
        type Shape = Lanes<1>;
        type Signed = Gen::Signed;
        type Unsigned = Gen::Unsigned;
        type Mask = bool;

        const __BUILT_IN: Option<BuiltIn<Self>> = Some(BuiltIn(PhantomData));

        #[inline(always)]
        fn into_vector(self) -> Self {
            self
        }

        #[inline(always)]
        fn from_vector(vector: Self) -> Self {
            vector
        }
    }
}

for_each_type! {
    types(integers), widths(scalar);
    impl IntegerScalar for Gen {}
    impl IntegerType for Gen {}
}

for_each_type! {
    types(floats), widths(scalar);
    impl FloatScalar for Gen {}
}

macro_rules! pointer_sized {
    ($bits:literal: $($size:ty as $same:ty),*) => {$(
        #[cfg(target_pointer_width = $bits)]
        #[diagnostic::do_not_recommend]
        impl Gentype for $size {
            type Vector = $same;
            type Elem = $same;
            type Shape = Lanes<1>;
            type Signed = <$same as Gentype>::Signed;
            type Unsigned = <$same as Gentype>::Unsigned;
            type Mask = bool;

        const __BUILT_IN: Option<BuiltIn<Self>> = Some(BuiltIn(PhantomData));

            #[inline(always)]
            fn into_vector(self) -> $same {
                self as $same
            }

            #[inline(always)]
            fn from_vector(vector: $same) -> Self {
                vector as Self
            }
        }
    )*};
}

pointer_sized!("32": usize as u32, isize as i32);
pointer_sized!("64": usize as u64, isize as i64);
