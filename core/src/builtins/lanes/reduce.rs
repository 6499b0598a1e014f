//! Folding the lanes of a vector into one.

use crate::types::extremes::{maximum, minimum};
use crate::types::lanewise::{add, bitand, bitor, bitxor, mul};
use crate::types::layout::reinterpret;
use crate::{Gentype, IntegerScalar, Primitive, Vector};

/// An operation that joins two values of any width, lane by lane.
pub trait Fold: Copy {
    fn join<V: Primitive>(self, a: V, b: V) -> V;
}

/// Joins the upper half of the lanes to the lower, until one is left.
#[inline(always)]
pub fn by_halves<V: Primitive>(vector: V, fold: impl Fold) -> V::Elem {
    macro_rules! halve {
        ($($lanes:literal)*) => {
            $(if const { V::LANES == 2 * $lanes } {
                let half = |at| Vector::<V::Elem, $lanes>::from_slice(&vector.lanes()[at..]);
                by_halves(fold.join(half(0), half($lanes)), fold)
            } else)* if const { V::LANES == 1 } {
                reinterpret(vector)
            } else {
                let pair = fold.join(vector.lane(0), vector.lane(1));
                if const { V::LANES == 2 } { pair } else { fold.join(pair, vector.lane(2)) }
            }
        };
    }
    halve!(8 4 2)
}

macro_rules! reductions {
    ($($(#[$doc:meta])* $name:ident $(<$bound:ident>)?, $fold:ident: |$a:ident, $b:ident| $joined:expr;)*) => {$(
        #[derive(Clone, Copy)]
        pub struct $fold;

        impl Fold for $fold {
            #[inline(always)]
            fn join<V: Primitive>(self, $a: V, $b: V) -> V {
                $joined
            }
        }

        $(#[$doc])*
        #[inline(always)]
        #[must_use]
        pub fn $name<V: Gentype $(<Elem: $bound>)?>(x: V) -> V::Elem {
            by_halves(x.into_vector(), $fold)
        }
    )*};
}

reductions! {
    /// The sum of the lanes. Integers wrap.
    ///
    /// The upper half of the lanes is added to the lower half, until one lane is left. So four lanes
    /// give `(x + z) + (y + w)` on every processor. Three give `(x + y) + z`.
    reduce_add, Sum: |a, b| add(a, b);
    /// The product of the lanes, in the order of [`reduce_add`]. Integers wrap.
    reduce_mul, Product: |a, b| mul(a, b);
    /// The least lane, as [`min`](crate::builtins::common::min()) finds it: a NaN only if all are.
    reduce_min, Least: |a, b| minimum(a, b);
    /// The greatest lane, as [`max`](crate::builtins::common::max()) finds it: a NaN only if all are.
    reduce_max, Greatest: |a, b| maximum(a, b);
    /// The bits that every lane has.
    reduce_and<IntegerScalar>, Every: |a, b| V::from_signed(bitand(a.as_signed(), b.as_signed()));
    /// The bits that any lane has.
    reduce_or<IntegerScalar>, Either: |a, b| V::from_signed(bitor(a.as_signed(), b.as_signed()));
    /// The bits that an odd number of lanes have.
    reduce_xor<IntegerScalar>, Parity: |a, b| V::from_signed(bitxor(a.as_signed(), b.as_signed()));
}
