//! The vector type and its constructors.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use super::gentype::BuiltIn;
use super::layout::{self, Storage};
use super::{
    Arg, Gentype, IntegerScalar, IntegerType, Lanes, Primitive, Scalar, Width, lanewise, slices,
};
use crate::arch::in_registers;

/// `N` lanes of `T`. Most code uses an alias such as [`Float4`](super::Float4).
///
/// Size and alignment are OpenCL's, so a buffer of vectors passes to a device unchanged: the
/// alignment equals the size, and three lanes take the room of four. That fourth lane is
/// initialised, holds no particular value, and never affects a result.
///
/// ```
/// use gentype::prelude::*;
///
/// let mut v = Float4::new(1.0, 2.0, 3.0, 4.0);
/// v.x += 4.0;
/// assert_eq!(2.0 * v.xyz() - 1.0, Float3::from([9.0, 3.0, 5.0]));
/// assert_eq!(v.cmp_lt(3.5), Int4::new(0, -1, -1, 0));
/// assert_eq!(Float4::from((v.hi(), v.lo())), swizzle!(v.zwxy));
/// assert_eq!(format!("{:.1}", v.xy()), "(5.0, 2.0)");
/// ```
///
/// # Operators
///
/// Operators work lane by lane, take a scalar on either side, and never panic.
///
/// | Operator | Types | Rule |
/// |---|---|---|
/// | `+`, `-`, `*`, unary `-` | all | Integers wrap. Floats round once, to nearest. |
/// | `/` | all | For integers, `x / 0` is 0 and `MIN / -1` is `MIN`. |
/// | `%` | integers | `x % 0` is `x`, and `MIN % -1` is 0. |
/// | `&`, `\|`, `^`, `!` | integers | Bitwise. |
/// | `<<`, `>>` | integers | The count has any integer type, and is taken modulo the lane's bits. |
///
/// `==` compares whole vectors. For a mask of lanes, use [`Gentype::cmp_eq`] and its siblings.
///
/// ```
/// # use gentype::prelude::*;
/// assert_eq!(UChar2::new(255, 1) + 1, UChar2::new(0, 2));
/// assert_eq!(UChar4::splat(1) << 9, UChar4::splat(2));
/// assert_eq!(7 / Int2::new(0, 2), Int2::new(0, 3));
/// ```
#[repr(C)]
pub struct Vector<T: Scalar, const N: usize>
where
    Lanes<N>: Width,
{
    lanes: [T; N],
    padding: <Lanes<N> as Width>::Padding<T>,
    alignment: [<Lanes<N> as Width>::SizeMarker<T>; 0],
}

impl<T: Scalar, const N: usize> Vector<T, N>
where
    Lanes<N>: Width,
{
    /// The value in every lane.
    #[inline(always)]
    #[must_use]
    pub const fn splat(value: T) -> Self {
        Self::from_array([value; N])
    }

    /// The vector of these lanes.
    #[inline(always)]
    #[must_use]
    pub const fn from_array(lanes: [T; N]) -> Self {
        let mut vector: Self = layout::zeroed();
        vector.lanes = lanes;
        in_registers(vector)
    }

    /// The first `N` elements of a slice, which need no special alignment.
    ///
    /// # Panics
    ///
    /// If the slice is shorter than `N`.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn from_slice(elements: &[T]) -> Self {
        slices::load(elements)
    }

    /// Writes the lanes to the first `N` elements of a slice.
    ///
    /// # Panics
    ///
    /// If the slice is shorter than `N`. Nothing is written then.
    #[inline(always)]
    #[track_caller]
    pub fn copy_to_slice(self, elements: &mut [T]) {
        slices::store(self, elements);
    }

    /// As many elements as the slice has, up to `N`, and then `fill` in the other lanes.
    ///
    /// ```
    /// # use gentype::prelude::*;
    /// let (v, mut short) = (Float4::from_partial(&[1.0, 2.0], 9.0), [0.0; 3]);
    /// v.copy_to_partial(&mut short);
    /// assert_eq!(short, [1.0, 2.0, 9.0]);
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn from_partial(elements: &[T], fill: T) -> Self {
        slices::load_partial(elements, fill)
    }

    /// Writes as many lanes as the slice has room for.
    #[inline(always)]
    pub fn copy_to_partial(self, elements: &mut [T]) {
        slices::store_partial(self, elements);
    }

    /// The lanes, by value.
    #[inline(always)]
    #[must_use]
    pub const fn to_array(self) -> [T; N] {
        in_registers(self).lanes
    }

    /// The lanes, by reference.
    #[inline(always)]
    #[must_use]
    pub const fn as_array(&self) -> &[T; N] {
        &self.lanes
    }

    /// The lanes, for writing.
    #[inline(always)]
    #[must_use]
    pub const fn as_mut_array(&mut self) -> &mut [T; N] {
        &mut self.lanes
    }

    /// The elements of a slice of vectors, without copying. Three lanes give four elements each.
    #[inline(always)]
    #[must_use]
    pub const fn flatten(vectors: &[Self]) -> &[T] {
        layout::flatten(vectors)
    }

    /// As [`flatten`](Self::flatten), for writing.
    #[inline(always)]
    #[must_use]
    pub const fn flatten_mut(vectors: &mut [Self]) -> &mut [T] {
        layout::flatten_mut(vectors)
    }
}

macro_rules! constructors {
    ($($lanes:literal: $($name:ident)*;)*) => {$(
        impl<T: Scalar> Vector<T, $lanes> {
            /// The vector of these lanes.
            #[inline(always)]
            #[must_use]
            #[allow(clippy::too_many_arguments, reason = "one for each lane")]
            pub const fn new($($name: T),*) -> Self {
                Self::from_array([$($name),*])
            }
        }
    )*};
}

constructors! {
    2: x y;
    3: x y z;
    4: x y z w;
    8: s0 s1 s2 s3 s4 s5 s6 s7;
    16: s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 sa sb sc sd se sf;
}

#[diagnostic::do_not_recommend]
impl<T: Scalar, const N: usize> Gentype for Vector<T, N>
where
    Lanes<N>: Width,
{
    type Vector = Self;
    type Elem = T;
    type Shape = Lanes<N>;
    type Signed = Vector<T::SignedLane, N>;
    type Unsigned = Vector<T::UnsignedLane, N>;
    type Mask = Vector<T::SignedLane, N>;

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

impl<T: Scalar, const N: usize> Storage for Vector<T, N>
where
    Lanes<N>: Width,
{
    type SizeMarker = <Lanes<N> as Width>::SizeMarker<T>;

    #[inline]
    fn __filled<E: Primitive>(value: E) -> Self {
        lanewise::build(
            #[inline(always)]
            |_| layout::reinterpret(value),
        )
    }
}

impl<T: Scalar, const N: usize> Primitive for Vector<T, N>
where
    Lanes<N>: Width,
{
    const ZERO: Self = Self::splat(T::ZERO);
    const ONE: Self = Self::splat(T::ONE);
    const MIN: Self = Self::splat(T::MIN);
    const MAX: Self = Self::splat(T::MAX);
    const TOP_BIT: Self::Unsigned = Vector::splat(T::TOP_BIT);
}

impl<T: IntegerScalar, const N: usize> IntegerType for Vector<T, N> where Lanes<N>: Width {}

#[diagnostic::do_not_recommend]
impl<T: Scalar, const N: usize> Arg<Vector<T, N>> for T
where
    Lanes<N>: Width,
{
    #[inline(always)]
    fn into_arg(self) -> Vector<T, N> {
        Gentype::splat(self)
    }
}

impl<T: Scalar, const N: usize> Clone for Vector<T, N>
where
    Lanes<N>: Width,
{
    #[inline(always)]
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: Scalar, const N: usize> Copy for Vector<T, N> where Lanes<N>: Width {}

impl<T: Scalar, const N: usize> Default for Vector<T, N>
where
    Lanes<N>: Width,
{
    #[inline(always)]
    fn default() -> Self {
        Self::ZERO
    }
}

impl<T: Scalar, const N: usize> PartialEq for Vector<T, N>
where
    Lanes<N>: Width,
{
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.lanes == other.lanes
    }
}

impl<T: IntegerScalar, const N: usize> Eq for Vector<T, N> where Lanes<N>: Width {}

impl<T: IntegerScalar, const N: usize> Hash for Vector<T, N>
where
    Lanes<N>: Width,
{
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.lanes.hash(state);
    }
}

/// Writes `Float2(1.0, 2.0)`, passing any format options on to the lanes.
impl<T: Scalar, const N: usize> fmt::Debug for Vector<T, N>
where
    Lanes<N>: Width,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}{N}", T::LANE_KIND)?;
        write_lanes(&self.lanes, fmt::Debug::fmt, f)
    }
}

/// Writes `(1, 2.5)`, passing any format options on to the lanes.
impl<T: Scalar, const N: usize> fmt::Display for Vector<T, N>
where
    Lanes<N>: Width,
{
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_lanes(&self.lanes, fmt::Display::fmt, f)
    }
}

fn write_lanes<T>(
    lanes: &[T],
    write: fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    for (index, lane) in lanes.iter().enumerate() {
        f.write_str(if index == 0 { "(" } else { ", " })?;
        write(lane, f)?;
    }
    f.write_str(")")
}

/// The value in every lane.
impl<T: Scalar, const N: usize> From<T> for Vector<T, N>
where
    Lanes<N>: Width,
{
    #[inline(always)]
    fn from(value: T) -> Self {
        Gentype::splat(value)
    }
}
