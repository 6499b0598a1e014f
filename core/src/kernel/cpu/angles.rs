//! Runs `sin` and its siblings as vectors across the items of a group.

use core::any::TypeId;

use super::group::ACTIVE;
use super::{Argument, Group, Kept, Private};
use crate::builtins::math::*;
use crate::{Gentype, Primitive, Scalar, Vector, dispatch, f16};

const LANES: usize = 16;

pub trait Angle: Primitive + Sin + Cos + Tan + Sincos {}

impl<V: Primitive + Sin + Cos + Tan + Sincos> Angle for V {}

/// A built-in, under each of its names.
///
/// # Safety
///
/// `Result<T>` must be what each function that `has::<T>` accepts returns, given a `T`.
pub unsafe trait Family {
    type Result<T>;

    fn has<T: Angle>(function: TypeId) -> bool;

    fn of_lanes<V: Angle>(angles: V, take: impl FnMut(usize, Self::Result<V::Elem>));
}

#[inline(always)]
fn type_of<T>(_: &T) -> TypeId {
    typeid::of::<T>()
}

macro_rules! families {
    ($($family:ident: $function:ident $(| $relaxed:ident)* -> $result:ty, |$whole:ident, $lane:ident| $part:expr;)*) => {$(
        pub struct $family;

        // SAFETY: each row below spells out its function's result, and the relaxed forms take floats.
        unsafe impl Family for $family {
            type Result<T> = $result;

            #[inline(always)]
            fn has<T: Angle>(function: TypeId) -> bool {
                function == type_of(&$function::<T>)
                    $(|| function == type_of(&$relaxed::<f32>) && T::LANE_BITS == 32)*
            }

            #[inline(always)]
            fn of_lanes<V: Angle>(angles: V, mut take: impl FnMut(usize, Self::Result<V::Elem>)) {
                let $whole = $function(angles);
                for $lane in 0..V::LANES {
                    take($lane, $part);
                }
            }
        }
    )*};
}

families! {
    Sines: sin | half_sin | native_sin -> T, |sines, lane| sines.lane(lane);
    Cosines: cos | half_cos | native_cos -> T, |cosines, lane| cosines.lane(lane);
    Tangents: tan | half_tan | native_tan -> T, |tangents, lane| tangents.lane(lane);
    SinesAndCosines: sincos -> (T, T), |both, lane| (both.0.lane(lane), both.1.lane(lane));
}

impl Group<'_> {
    /// Calls a function for each active item. The macro knows only its name, so it may be any.
    ///
    /// # Safety
    ///
    /// Each active item must have set its argument.
    #[inline(always)]
    pub unsafe fn across_items<W: Family, A: Kept, R: Kept>(
        &self,
        function: impl Fn(A) -> R,
        arguments: Argument<'_, A>,
        results: &mut Private<R>,
    ) {
        let (identity, labels) = (type_of(&function), &self.labels[..self.place.count()]);
        macro_rules! as_vectors {
            ($($T:ty),*) => {$(
                if const { size_of::<A>() == size_of::<$T>() } && W::has::<$T>(identity) {
                    let out = results.first_mut().cast();
                    // SAFETY: the function is the built-in for this type, so that is `A`, and `R` is
                    // the family's result. A slot has room for the largest group.
                    return unsafe {
                        let angles = (&raw const arguments).cast::<Argument<'_, $T>>().read();
                        in_vectors::<W, $T>(labels, self.parked == 0, angles, out)
                    };
                }
            )*};
        }
        as_vectors!(f16, f32, f64);
        for linear in (0..labels.len()).filter(|&linear| labels[linear] == ACTIVE) {
            // SAFETY: this item is active, and a slot has room for the largest group.
            unsafe { results.first_mut().add(linear).write(function(arguments.at(linear))) };
        }
    }
}

/// # Safety
///
/// Each active item must have set its angle, and `out` must have room for the largest group.
#[dispatch]
#[inline(never)]
unsafe fn in_vectors<W: Family, T: Scalar>(
    labels: &[u32],
    all_active: bool,
    angles: Argument<'_, T>,
    out: *mut W::Result<T>,
) where
    Vector<T, LANES>: Angle<Elem = T>,
{
    for first in (0..labels.len()).step_by(LANES) {
        let vector = match angles {
            Argument::Private(angles) if all_active && first + LANES <= labels.len() => {
                // SAFETY: these items are active.
                Vector::from_slice(unsafe { angles.values(first..first + LANES) })
            }
            _ => Vector::<T, LANES>::from_fn(|lane| match labels.get(first + lane) {
                // SAFETY: this item is active.
                Some(&ACTIVE) => unsafe { angles.at(first + lane) },
                _ => T::ZERO,
            }),
        };
        // SAFETY: the largest group is a whole number of vectors.
        W::of_lanes(vector, |lane, result| unsafe { out.add(first + lane).write(result) });
    }
}
