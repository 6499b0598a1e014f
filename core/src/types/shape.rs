//! Widths as types.

use super::layout::Marker;
use super::{Gentype, Primitive, Scalar, Vector};

/// The width `N` as a type. A scalar has `Lanes<1>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Lanes<const N: usize>;

/// One of the six widths.
pub trait Shape: Sized + sealed::Sealed + 'static {
    /// The number of lanes.
    const LANES: usize;
    /// The scalar or vector of this width with element `T`.
    type Of<T: Scalar>: Primitive<Elem = T, Shape = Self>;
    /// `[T; LANES]`.
    type Array<T>: AsRef<[T]> + AsMut<[T]> + IntoIterator<Item = T>;
}

/// The type with the width of `V` and the element `T`: `With<Float4, u8>` is `UChar4`.
pub type With<V, T> = <<V as Gentype>::Shape as Shape>::Of<T>;

/// One of the five widths of a [`Vector`].
///
/// Only code that is generic over `N` in `Vector<T, N>` needs this bound. Code that is generic
/// over a whole type, such as `V: GenFloat`, does not.
#[diagnostic::on_unimplemented(
    message = "a vector has 2, 3, 4, 8 or 16 lanes",
    label = "no such width"
)]
pub trait Width: sealed::Sealed + 'static {
    /// The width of `lo`, `hi`, `even` and `odd`.
    type Halved: Shape;
    #[doc(hidden)]
    type Padding<T: Scalar>: Copy + Send + Sync + Unpin;
    #[doc(hidden)]
    type SizeMarker<T: Scalar>: Marker;
}

/// A width that has a lane of index `I`.
#[diagnostic::on_unimplemented(
    message = "a vector of `{Self}` has no lane {I}",
    label = "lanes count from 0: `x` and `s0` are lane 0, `w` and `s3` lane 3"
)]
pub trait HasLane<const I: usize>: sealed::Sealed {}

mod sealed {
    pub trait Sealed {}
    impl<const N: usize> Sealed for super::Lanes<N> {}
}

impl Shape for Lanes<1> {
    const LANES: usize = 1;
    type Of<T: Scalar> = T;
    type Array<T> = [T; 1];
}

impl<const N: usize> Shape for Lanes<N>
where
    Self: Width,
{
    const LANES: usize = N;
    type Of<T: Scalar> = Vector<T, N>;
    type Array<T> = [T; N];
}

macro_rules! widths {
    ($($lanes:literal: half $half:literal, padding $padding:literal, $size:ident, [$($lane:literal)*];)*) => {$(
        impl Width for Lanes<$lanes> {
            type Halved = Lanes<$half>;
            type Padding<T: Scalar> = [T; $padding];
            type SizeMarker<T: Scalar> = T::$size;
        }

        $(#[diagnostic::do_not_recommend] impl HasLane<$lane> for Lanes<$lanes> {})*
    )*};
}

widths! {
    2: half 1, padding 0, SizeOf2, [0 1];
    3: half 2, padding 1, SizeOf4, [0 1 2];
    4: half 2, padding 0, SizeOf4, [0 1 2 3];
    8: half 4, padding 0, SizeOf8, [0 1 2 3 4 5 6 7];
    16: half 8, padding 0, SizeOf16, [0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15];
}
