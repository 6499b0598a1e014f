//! What people write on vectors because it works on Rust's own numbers.

use core::cmp::Ordering;
use core::ops::{Deref, Neg};

use super::extremes::{maximum, minimum};
use super::{Arg, Lanes, Scalar, Vector, Width, Xy, Xyz, Xyzw};

/// What a vector that has no fields dereferences to.
#[repr(transparent)]
pub struct Wide<T, const N: usize>([T; N]);

/// These are methods of what a vector dereferences to, so that a trait of the user's with the same
/// names comes first.
macro_rules! extremes {
    ($($target:ty: $lanes:literal;)*) => {$(
        impl<T: Scalar> $target {
            #[inline(always)]
            fn whole(&self) -> Vector<T, $lanes> {
                // SAFETY: it has the layout of an array of the lanes.
                Vector::from_array(unsafe { *(&raw const *self).cast() })
            }

            /// The built-in [`min`](crate::builtins::common::min()), as a method.
            #[inline(always)]
            #[must_use]
            pub fn min(&self, other: impl Arg<Vector<T, $lanes>>) -> Vector<T, $lanes> {
                minimum(self.whole(), other.into_arg())
            }

            /// The built-in [`max`](crate::builtins::common::max()), as a method.
            #[inline(always)]
            #[must_use]
            pub fn max(&self, other: impl Arg<Vector<T, $lanes>>) -> Vector<T, $lanes> {
                maximum(self.whole(), other.into_arg())
            }
        }
    )*};
}

extremes! {
    Xy<T>: 2;
    Xyz<T>: 3;
    Xyzw<T>: 4;
    Wide<T, 8>: 8;
    Wide<T, 16>: 16;
}

crate::for_each_type! {
    types(f32), widths(8, 16);

    impl<T: Scalar> Deref for Vector<T, { Gen::LANES }> {
        type Target = Wide<T, { Gen::LANES }>;

        #[inline(always)]
        fn deref(&self) -> &Self::Target {
            // SAFETY: `Wide` is a transparent wrapper of that array.
            unsafe { &*(&raw const *self.as_array()).cast() }
        }
    }
}

/// The result of a comparison that can be negated, which a scalar's cannot.
#[diagnostic::on_unimplemented(
    message = "`-` applies to the result of the comparison, which for a scalar is a `bool`",
    label = "this cannot be negated",
    note = "write `(-x).cmp_eq(..)` to negate first, `!x.cmp_eq(..)` for the opposite, or `select` for a number"
)]
pub trait NegatedMask<R> {
    /// `-mask`.
    fn negate(mask: Self) -> R;
}

#[diagnostic::do_not_recommend]
impl<M: Neg> NegatedMask<M::Output> for M {
    #[inline(always)]
    fn negate(mask: M) -> M::Output {
        -mask
    }
}

/// Nothing has this. For `x > y` on vectors, its name is all of ours that rustc will show.
pub trait UseCmpLtOrCmpGtToCompareLanes<R>: PartialEq<R> {}

#[doc(hidden)]
impl<T: Scalar, const N: usize, R> PartialOrd<R> for Vector<T, N>
where
    Lanes<N>: Width,
    Self: UseCmpLtOrCmpGtToCompareLanes<R>,
{
    fn partial_cmp(&self, _: &R) -> Option<Ordering> {
        None
    }
}
