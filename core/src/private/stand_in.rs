//! How a derived struct passes for its vector.

use crate::types::lanewise;
use crate::{Gentype, IntegerScalar, Lanes, Scalar, Vector, Width, With};

/// The element type of `G`.
pub trait ElemOf<G> {
    fn spread(self) -> G;
}

impl<G: Gentype<Elem = T>, T> ElemOf<G> for T {
    #[inline(always)]
    fn spread(self) -> G {
        G::splat(self)
    }
}

/// A stand-in's value as a vector, written back on drop so that a panic loses no change.
pub struct Lent<'a, G: Gentype> {
    owner: &'a mut G,
    pub vector: G::Vector,
}

impl<'a, G: Gentype> Lent<'a, G> {
    #[inline(always)]
    pub fn new(owner: &'a mut G) -> Self {
        Self { vector: owner.into_vector(), owner }
    }
}

impl<G: Gentype> Drop for Lent<'_, G> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.owner = G::from_vector(self.vector);
    }
}

/// An argument for `OneOf<Gen, Gen::Elem>` where `Gen` is `G`. The impls mirror those of
/// [`Arg`](crate::Arg), so an unsuffixed literal infers in the same way.
pub trait Operand<G> {
    /// The type that the overload is written for.
    type Plain;

    fn into_plain(self) -> Self::Plain;
}

impl<G: Gentype> Operand<G> for G {
    type Plain = G::Vector;

    #[inline(always)]
    fn into_plain(self) -> G::Vector {
        self.into_vector()
    }
}

impl<T: Scalar, const N: usize> Operand<Vector<T, N>> for T
where
    Lanes<N>: Width,
{
    type Plain = T;

    #[inline(always)]
    fn into_plain(self) -> T {
        self
    }
}

/// The right side of a shift of `G`: an integer, or as many integers as `G` has lanes.
#[diagnostic::on_unimplemented(message = "cannot shift `{G}` by `{Self}`")]
pub trait Counts<G: Gentype>: Copy {
    type Count: IntegerScalar;

    fn into_counts(self) -> With<G, Self::Count>;
}

#[diagnostic::do_not_recommend]
impl<G: Gentype, C: Gentype<Elem: IntegerScalar, Shape: Fills<G::Shape>>> Counts<G> for C {
    type Count = C::Elem;

    #[inline(always)]
    fn into_counts(self) -> With<G, C::Elem> {
        Gentype::from_fn(
            #[inline(always)]
            |lane| self.lane(lane % C::LANES),
        )
    }
}

/// A width that gives a value to every lane of the width `S`.
pub trait Fills<S> {}

impl<S> Fills<S> for Lanes<1> {}

impl<const N: usize> Fills<Self> for Lanes<N> where Self: Width {}

macro_rules! integer_lanes {
    ($($binary:ident)*; $($shift:ident)*) => {
        /// The operators that only integers have. A bound on the element itself would give a
        /// generic struct two ways to be a scalar, and the compiler would not choose.
        pub trait IntegerLanes: Gentype {
            fn not(self) -> Self;
            $(fn $binary(self, right: Self) -> Self;)*
            $(fn $shift(self, counts: impl Counts<Self>) -> Self;)*
        }

        impl<G: Gentype<Elem: IntegerScalar>> IntegerLanes for G {
            #[inline(always)]
            fn not(self) -> G {
                lanewise::not(self)
            }

            $(#[inline(always)]
            fn $binary(self, right: G) -> G {
                lanewise::$binary(self, right)
            })*

            $(#[inline(always)]
            fn $shift(self, counts: impl Counts<G>) -> G {
                lanewise::$shift(self, counts.into_counts())
            })*
        }
    };
}

integer_lanes!(rem bitand bitor bitxor; shl shr);
