//! The least and the greatest element, and where it is.

use super::folds::{fold, position};
use super::inputs::Zipped;
use super::with_step;
use crate::builtins::convert::convert;
use crate::builtins::lanes::reduce::{Fold, Greatest, Least};
use crate::types::extremes::{greater, lesser};
use crate::types::lane::{Kind, Lane};
use crate::{Gentype, Primitive, Scalar, With, dispatch};

/// `argmin` and `argmax` find the best block of this many bytes, and then search only that.
const BLOCK: usize = 4096;

/// One end of the order. As a [`Fold`] it is exact.
trait End: Fold {
    /// What every number is as far as, or further.
    fn start<T: Scalar>() -> T;

    /// `x` if it is further than `best`. So this ignores a NaN, and takes the two zeros as equal.
    fn further<V: Primitive>(x: V, best: V) -> V;
}

macro_rules! ends {
    ($($end:ident: $further:ident from $start:ident or $infinity:ident, $value:ident, $index:ident, $what:literal;)*) => {$(
        impl End for $end {
            #[inline(always)]
            fn start<T: Scalar>() -> T {
                if const { T::LANE_KIND.is_float() } { T::literal(f32::$infinity) } else { T::$start }
            }

            #[inline(always)]
            fn further<V: Primitive>(x: V, best: V) -> V {
                $further(x, best)
            }
        }

        #[doc = concat!("The ", $what, " element, with `-0.0` below `0.0`.")]
        ///
        /// NaNs are ignored, unless there is nothing else: then it is a NaN.
        #[doc = concat!(
            "An empty slice gives `", stringify!($infinity), "`, or `", stringify!($start), "` for integers."
        )]
        #[inline]
        #[must_use]
        pub fn $value<T: Scalar>(x: &[T]) -> T {
            #[dispatch]
            fn run<V: Primitive>(x: &[V::Elem]) -> V::Elem {
                extreme::<V, _>(x, $end)
            }
            with_step!(T, run::<Step>(x))
        }

        #[doc = concat!("The index of the first element that is [`", stringify!($value), "`], bit for bit.")]
        ///
        /// It is `None` if the slice is empty, or holds nothing but NaNs.
        #[inline]
        #[must_use]
        pub fn $index<T: Scalar>(x: &[T]) -> Option<usize> {
            #[dispatch]
            fn run<V: Primitive>(x: &[V::Elem]) -> Option<usize> {
                index_of_extreme::<V, _>(x, $end)
            }
            with_step!(T, run::<Step>(x))
        }
    )*};
}

ends! {
    Least: lesser from MAX or INFINITY, min, argmin, "least";
    Greatest: greater from MIN or NEG_INFINITY, max, argmax, "greatest";
}

/// [`End::further`], for totals that hold no NaN.
#[derive(Clone, Copy)]
struct Roughly<E>(E);

impl<E: End> Fold for Roughly<E> {
    #[inline(always)]
    fn join<V: Primitive>(self, a: V, b: V) -> V {
        E::further(a, b)
    }
}

#[inline(always)]
fn extreme<V: Primitive, E: End>(x: &[V::Elem], end: E) -> V::Elem {
    if const { V::Elem::LANE_KIND.is(Kind::Half) } {
        extreme_as::<V, With<V, f32>, E>(x, end)
    } else if const { V::LANE_BITS < 32 } {
        // Sixteen of these fill no register, and LLVM vectorises a fold of integers.
        x.iter().fold(E::start(), |best, &x| E::further(x, best))
    } else {
        extreme_as::<V, V, E>(x, end)
    }
}

/// Compares the elements as lanes of `A`.
#[inline(always)]
fn extreme_as<V: Primitive, A: Primitive<Shape = V::Shape>, E: End>(
    x: &[V::Elem],
    end: E,
) -> V::Elem {
    let (inputs, start) = (Zipped::new((x, ())), E::start::<A::Elem>());
    let rough = fold(
        inputs,
        start,
        #[inline(always)]
        |best, (x, ()): (V, ())| E::further(convert::<A>(x), best),
        Roughly(end),
    );
    // One instruction a step leaves open only the sign of a zero, and whether all are NaNs.
    let is_open = rough == start || rough == Primitive::ZERO;
    convert(if const { A::Elem::LANE_KIND.is_float() } && is_open && !x.is_empty() {
        fold(
            inputs,
            Gentype::literal(f32::NAN),
            #[inline(always)]
            |best, (x, ()): (V, ())| end.join(best, convert::<A>(x)),
            end,
        )
    } else {
        rough
    })
}

#[inline(always)]
fn index_of_extreme<V: Primitive, E: End>(x: &[V::Elem], end: E) -> Option<usize> {
    let size = const { BLOCK / size_of::<V::Elem>() };
    let mut found: Option<(usize, V::Elem)> = None;
    for (index, block) in x.chunks(size).enumerate() {
        let value = extreme::<V, E>(block, end);
        let beats = |best: V::Elem| end.join(best, value).as_signed() != best.as_signed();
        if value.cmp_eq(value) && found.is_none_or(|(_, best)| beats(best)) {
            found = Some((index * size, value));
        }
    }
    let (start, best) = found?;
    let bits = V::splat(best).as_signed();
    let offset = position::<V, _, _>(
        Zipped::new((&x[start..], ())),
        #[inline(always)]
        |(x, ()): (V, ())| x.as_signed().cmp_eq(bits),
    );
    Some(start + offset?)
}
