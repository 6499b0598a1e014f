//! Sums and dot products.

use core::marker::PhantomData;

use super::folds::{self, fold};
use super::inputs::{Inputs, Vectors, Zipped};
use super::{with_float_step, with_step};
use crate::builtins::convert::{convert, convert_rounded};
use crate::builtins::lanes::reduce::Fold;
use crate::rounding::{Mode, Rounding, Rte, Rtn, Rtp, Rtz, add_rounded, fma_rounded};
use crate::types::lanewise::{add, mul, neg};
use crate::types::layout::reinterpret_slice;
use crate::types::mode::each_mode;
use crate::types::{Double8, Float16, Half16};
use crate::{FloatScalar, GenFloat, Primitive, Scalar, dispatch};

/// The sum of the elements, which is zero if there are none. Integers wrap.
///
/// Floats are added in one order on every processor. Element `i` is added to running total `i % 64`,
/// or `i % 32` for doubles. Then the upper half of the totals is added to the lower half, until one is
/// left. Halves are added as floats, and the sum is rounded to a half at the end.
///
/// The sum is a NaN if an element is, or if infinities of both signs meet.
#[inline]
#[must_use]
pub fn sum<T: Scalar>(x: &[T]) -> T {
    #[dispatch]
    fn run<V: Primitive>(x: &[V::Elem]) -> V::Elem {
        folds::sum(Zipped::new((x, ())), |(x, ()): (V, ())| x)
    }
    with_step!(T, run::<Step>(x))
}

/// The sum of the products `a[i] * b[i]`, in the order of [`sum`]. Integers wrap.
///
/// A float's product joins its running total by `fma`, and so is not rounded by itself.
#[inline]
#[must_use]
#[track_caller]
pub fn dot<T: Scalar>(a: &[T], b: &[T]) -> T {
    #[dispatch]
    fn of_integers<V: Primitive>(inputs: Zipped<Pair<'_, V::Elem>>) -> V::Elem {
        folds::sum(inputs, |(a, (b, ())): (V, (V, ()))| mul(a, b))
    }
    let inputs = Zipped::new((a, (b, ())));
    if const { T::LANE_KIND.is_float() } {
        with_float_step!(T, dot_of::<Step, T, Rte>(inputs))
    } else {
        with_step!(T, of_integers::<Step>(inputs))
    }
}

/// [`sum`], with each addition rounded in the given mode. Upward and downward, that bounds the exact
/// sum.
#[inline]
#[must_use]
pub fn sum_rounded<T: FloatScalar, R: Rounding>(x: &[T], _: R) -> T {
    #[dispatch]
    fn run<V: Summed, T: Scalar, R: Rounding>(x: &[T]) -> T {
        let mode = R::default();
        let step = |total, (x, ()): (V, ())| add_rounded(total, convert::<V::Total>(x), mode);
        fold_rounded(Zipped::new((x, ())), step, mode)
    }
    with_float_step!(T, run::<Step, T, R>(x))
}

/// [`dot`], with each step rounded in the given mode. Upward and downward, that bounds the exact
/// result.
#[inline]
#[must_use]
#[track_caller]
pub fn dot_rounded<T: FloatScalar, R: Rounding>(a: &[T], b: &[T], _: R) -> T {
    let inputs = Zipped::new((a, (b, ())));
    with_float_step!(T, dot_of::<Step, T, R>(inputs))
}

macro_rules! named {
    ($generic:ident($($operand:ident),*), $plain:literal; $name:ident, $mode:ident, $how:literal) => {
        #[doc = concat!("[`", $plain, "`], with each step rounded ", $how, ".")]
        #[inline]
        #[must_use]
        #[track_caller]
        pub fn $name<T: FloatScalar>($($operand: &[T]),*) -> T {
            $generic($($operand,)* $mode)
        }
    };
}

each_mode!(named!(sum_rounded(x), "sum"); sum_rte sum_rtz sum_rtp sum_rtn);
each_mode!(named!(dot_rounded(a, b), "dot"); dot_rte dot_rtz dot_rtp dot_rtn);

type Pair<'a, T> = (&'a [T], (&'a [T], ()));

#[dispatch]
fn dot_of<V: Summed, T: Scalar, R: Rounding>(inputs: Zipped<Pair<'_, T>>) -> T {
    let mode = R::default();
    let wide = |x: V| convert::<V::Total>(x);
    let step = |total, (a, (b, ())): (V, (V, ()))| fma_rounded(wide(a), wide(b), total, mode);
    fold_rounded(inputs, step, mode)
}

/// A vector of floats, with the type of its running totals.
trait Summed: Primitive {
    type Total: GenFloat + Primitive<Shape = Self::Shape>;
}

impl Summed for Half16 {
    type Total = Float16;
}

impl Summed for Float16 {
    type Total = Self;
}

impl Summed for Double8 {
    type Total = Self;
}

/// [`fold`], with the totals joined and the result narrowed in the mode.
#[inline(always)]
fn fold_rounded<
    I: Inputs,
    L: Vectors<I, W::Shape>,
    W: GenFloat + Primitive,
    T: Scalar,
    R: Rounding,
>(
    inputs: Zipped<I>,
    step: impl FnMut(W, L) -> W,
    mode: R,
) -> T {
    // This zero leaves either zero as it is when added to it.
    let identity = if R::MODE == Mode::Downward { W::Elem::ZERO } else { neg(W::Elem::ZERO) };
    let total = fold(inputs, identity, step, Rounded(PhantomData::<W>, mode));
    if inputs.length() == 0 { T::ZERO } else { convert_rounded(total, mode) }
}

/// Addition in a mode. Narrower values are added as lanes of the widest, `W`, which has the built-in.
#[derive(Clone, Copy)]
struct Rounded<W, R>(PhantomData<W>, R);

impl<W: GenFloat + Primitive, R: Rounding> Fold for Rounded<W, R> {
    #[inline(always)]
    fn join<V: Primitive>(self, a: V, b: V) -> V {
        if const { matches!(R::MODE, Mode::NearestEven) } {
            return add(a, b);
        }
        let widen = |x: V| W::from_partial(reinterpret_slice(x.lanes()), Primitive::ZERO);
        V::from_slice(reinterpret_slice(add_rounded(widen(a), widen(b), self.1).lanes()))
    }
}
