//! Comparisons, and the masks they give.

use core::fmt::Debug;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::lane::LaneRules;
use super::layout::slots;
use super::{Gentype, IntegerScalar, Lanes, Vector, Width, lanewise};

#[derive(Clone, Copy)]
pub enum Relation {
    Equal,
    Less,
    LessOrEqual,
}

impl Relation {
    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
        }
    }
}

#[inline(always)]
pub fn lanes<V: Gentype>(a: V, relation: Relation, b: V) -> V::Mask {
    let (a, b) = (a.into_vector(), b.into_vector());
    let (a, b) = (slots(&a), slots(&b));
    V::Mask::from_tests(
        #[inline(always)]
        |index| V::Elem::relates(a[index], relation, b[index]),
    )
}

/// The result of a comparison: `bool` for a scalar, and lanes of -1 and 0 for a vector.
///
/// Combine masks with `&`, `|`, `^` and `!`, and use them with
/// [`select`](crate::builtins::relational::select), [`any`](crate::builtins::relational::any) and
/// [`all`](crate::builtins::relational::all).
pub trait Mask:
    MaskSlots
    + Debug
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
}

/// Seals [`Mask`].
pub trait MaskSlots: Copy {
    fn from_tests(test: impl Fn(usize) -> bool) -> Self;
}

impl Mask for bool {}

impl MaskSlots for bool {
    #[inline(always)]
    fn from_tests(test: impl Fn(usize) -> bool) -> Self {
        test(0)
    }
}

impl<T: IntegerScalar, const N: usize> Mask for Vector<T, N> where Lanes<N>: Width {}

impl<T: IntegerScalar, const N: usize> MaskSlots for Vector<T, N>
where
    Lanes<N>: Width,
{
    #[inline(always)]
    fn from_tests(test: impl Fn(usize) -> bool) -> Self {
        lanewise::build(
            #[inline(always)]
            |index| if test(index) { !T::ZERO } else { T::ZERO },
        )
    }
}
