//! The loops that give one result for a whole slice. Their callers pick the instruction set.

use core::ops::Range;

use super::inputs::{Inputs, Vectors, Zipped};
use crate::builtins::convert::convert;
use crate::builtins::lanes::reduce::{Fold, Sum, by_halves, reduce_add};
use crate::types::UShort16;
use crate::types::compare::{MaskSlots, choose};
use crate::types::lane::{Kind, Lane};
use crate::types::lanewise::{add, neg};
use crate::types::masked::first_lanes;
use crate::{Gentype, Mask, Primitive, Scalar, Shape, Vector, With};

/// How many running totals there can be.
const MOST_TOTALS: usize = 64;

/// Element `i` goes into total `i` modulo this. For floats that fixes the order of a sum, whatever
/// the width. It fills four registers of AVX-512, which is enough to hide an addition's latency.
const fn total_count<T: Scalar>() -> usize {
    if size_of::<T>() == 8 { MOST_TOTALS / 2 } else { MOST_TOTALS }
}

/// Steps each running total through its elements in the range, which must start at a multiple of
/// their number.
#[inline(always)]
fn running_totals<I: Inputs, L: Vectors<I, A::Shape>, A: Primitive>(
    inputs: Zipped<I>,
    Range { start: mut at, end }: Range<usize>,
    identity: A::Elem,
    mut step: impl FnMut(A, L) -> A,
) -> [A::Elem; MOST_TOTALS] {
    let count = const { total_count::<A::Elem>() };
    assert!(total_count::<A::Elem>().is_multiple_of(A::LANES));
    assert!(at <= end && end <= inputs.length());
    let mut totals = [identity; MOST_TOTALS];
    let firsts = || (0..count / A::LANES).map(|vector| vector * A::LANES);
    // Filled by whole vectors, the totals stay in registers.
    for first in firsts() {
        A::splat(identity).copy_to_slice(&mut totals[first..]);
    }
    while end - at >= count {
        for first in firsts() {
            // SAFETY: `count` elements are left, and this vector lies within them.
            let vectors = unsafe { inputs.whole(at + first) };
            step(A::from_slice(&totals[first..]), vectors).copy_to_slice(&mut totals[first..]);
        }
        at += count;
    }
    let mut first = 0;
    while first < end - at {
        let (total, left) = (A::from_slice(&totals[first..]), (end - at - first).min(A::LANES));
        let is_real = A::Signed::from_fn(Gentype::literal).cmp_lt(A::Signed::literal(left));
        let stepped = step(total, inputs.partial(at + first));
        choose(total, stepped, is_real).copy_to_slice(&mut totals[first..]);
        first += A::LANES;
    }
    totals
}

/// Folds all the elements: into the running totals with `step`, and then the upper half of those
/// into the lower half with `join`, until one is left.
#[inline(always)]
pub(super) fn fold<I: Inputs, L: Vectors<I, A::Shape>, A: Primitive>(
    inputs: Zipped<I>,
    identity: A::Elem,
    step: impl FnMut(A, L) -> A,
    join: impl Fold,
) -> A::Elem {
    let mut totals = running_totals(inputs, 0..inputs.length(), identity, step);
    let mut half = const { total_count::<A::Elem>() / 2 };
    while half >= A::LANES {
        for first in (0..half / A::LANES).map(|vector| vector * A::LANES) {
            let [lower, upper] =
                [A::from_slice(&totals[first..]), A::from_slice(&totals[half + first..])];
            join.join(lower, upper).copy_to_slice(&mut totals[first..]);
        }
        half /= 2;
    }
    by_halves(A::from_slice(&totals), join)
}

/// The sum of `body` of the inputs, as [`slice::sum`](super::sum) adds it.
#[inline(always)]
pub fn sum<I: Inputs, L: Vectors<I, R::Shape>, R: Primitive>(
    inputs: Zipped<I>,
    body: impl FnMut(L) -> R,
) -> R::Elem {
    #[inline(always)]
    fn sum_in<T: Scalar, I: Inputs, L: Vectors<I, R::Shape>, R: Primitive>(
        inputs: Zipped<I>,
        mut body: impl FnMut(L) -> R,
    ) -> R::Elem {
        convert(fold(
            inputs,
            // So that the sum of negative zeros is one.
            neg(T::ZERO),
            #[inline(always)]
            |total: With<R, T>, vectors| add(total, convert(body(vectors))),
            Sum,
        ))
    }
    if inputs.length() == 0 {
        Primitive::ZERO
    } else if const { R::Elem::LANE_KIND.is(Kind::Half) } {
        sum_in::<f32, I, L, R>(inputs, body)
    } else {
        sum_in::<R::Elem, I, L, R>(inputs, body)
    }
}

/// For how many elements `test` holds. Its mask is that of `V`.
#[inline(always)]
pub fn count<V: Primitive, I: Inputs, L: Vectors<I, V::Shape>>(
    inputs: Zipped<I>,
    mut test: impl FnMut(L) -> V::Mask,
) -> usize {
    // No total can overflow in this many elements.
    let run = const { u8::MAX as usize * total_count::<V::Elem>() };
    let (mut found, mut at) = (0, 0);
    while at < inputs.length() {
        let end = at + run.min(inputs.length() - at);
        let totals = running_totals(
            inputs,
            at..end,
            Primitive::ZERO,
            #[inline(always)]
            |total: V::Unsigned, vectors| {
                add(total, choose(Primitive::ZERO, Primitive::ONE, test(vectors)))
            },
        );
        let sixteen = |first| convert::<UShort16>(Vector::<_, 16>::from_slice(&totals[first..]));
        found += usize::from(reduce_add(sixteen(0) + sixteen(16) + sixteen(32) + sixteen(48)));
        at = end;
    }
    found
}

/// The index of the first element for which `test` holds.
#[inline(always)]
pub fn position<V: Primitive, I: Inputs, L: Vectors<I, V::Shape>>(
    inputs: Zipped<I>,
    mut test: impl FnMut(L) -> V::Mask,
) -> Option<usize> {
    let mut at = skip_blocks(inputs, 0, const { 128 / size_of::<V::Elem>() }, &mut test);
    if const { V::LANES == 1 } {
        at = skip_blocks(inputs, at, 16, &mut test);
    }
    while at < inputs.length() {
        let left = (inputs.length() - at).min(V::LANES);
        let found = MaskSlots::__top_bits(test(inputs.partial(at))) & first_lanes(left);
        if found != 0 {
            return Some(at + found.trailing_zeros() as usize);
        }
        at += V::LANES;
    }
    None
}

/// Moves `at` past whole blocks in which `test` never holds, with one branch for each.
#[inline(always)]
fn skip_blocks<I: Inputs, L: Vectors<I, M::MaskShape>, M: Mask<MaskShape: Shape>>(
    inputs: Zipped<I>,
    mut at: usize,
    block: usize,
    test: &mut impl FnMut(L) -> M,
) -> usize {
    let lanes = <M::MaskShape as Shape>::LANES;
    assert!(at <= inputs.length() && block.is_multiple_of(lanes));
    while inputs.length() - at >= block {
        let mut found = M::__from_truth(false);
        for vector in 0..block / lanes {
            // SAFETY: a block is left, and this vector lies within it.
            found = found | test(unsafe { inputs.whole(at + vector * lanes) });
        }
        if MaskSlots::__has_top_bit(found) {
            break;
        }
        at += block;
    }
    at
}
