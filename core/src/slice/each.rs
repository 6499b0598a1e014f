//! The loop that gives a result for each element. Its caller picks the instruction set.

use super::inputs::{Inputs, Vectors, Zipped};
use crate::types::lane::Lane;
use crate::types::layout::reinterpret_slice_mut;
use crate::{Primitive, Scalar};

/// Below this many vectors, the extra one that aligns the stores costs more than it gains.
const WORTH_ALIGNING: usize = 8;

/// Fills `out` with `body` of the inputs, a vector at a time.
#[inline(always)]
pub fn map<I: Inputs, L: Vectors<I, R::Shape>, R: Primitive, T: Scalar>(
    inputs: Zipped<I>,
    out: &mut [T],
    mut body: impl FnMut(L) -> R,
) {
    assert!(T::LANE_KIND.is(R::Elem::LANE_KIND));
    update(
        inputs,
        reinterpret_slice_mut(out),
        #[inline(always)]
        |(_, vectors): (R, L)| body(vectors),
    );
}

/// Replaces the elements by `body` of them and of the inputs, a vector at a time.
///
/// The middle of the slice is taken in aligned vectors. The two ends are whole vectors too, which
/// overlap it, so they are computed before it changes and are stored after.
#[inline(always)]
pub fn update<I: Inputs, L: Vectors<I, V::Shape>, V: Primitive>(
    inputs: Zipped<I>,
    elements: &mut [V::Elem],
    mut body: impl FnMut((V, L)) -> V,
) {
    let (length, lanes) = (inputs.length(), V::LANES);
    let elements = &mut elements[..length];
    if const { V::LANES == 1 } {
        for (at, element) in elements.iter_mut().enumerate() {
            // SAFETY: `at` is below the length.
            *element = body((V::splat(*element), unsafe { inputs.whole(at) })).lane(0);
        }
        return;
    }
    let to_boundary = elements.as_ptr().addr().wrapping_neg() / size_of::<V::Elem>() % lanes;
    let start = if length >= WORTH_ALIGNING * lanes { to_boundary } else { 0 };
    let end = length - (length - start) % lanes;

    let mut ends = [(start != 0, 0), (end != length, length.saturating_sub(lanes))]
        .map(|(is_needed, at)| (is_needed, at, V::ZERO));
    for (is_needed, at, result) in &mut ends {
        if *is_needed {
            *result = body((V::from_partial(&elements[*at..], elements[*at]), inputs.partial(*at)));
        }
    }
    let mut at = start;
    while at != end {
        // SAFETY: `end` is a whole number of vectors further on, and within the length.
        let (place, vectors) =
            unsafe { (elements.get_unchecked_mut(at..at + lanes), inputs.whole(at)) };
        body((V::from_slice(place), vectors)).copy_to_slice(place);
        at += lanes;
    }
    for (is_needed, at, result) in ends {
        if is_needed {
            result.copy_to_partial(&mut elements[at..]);
        }
    }
}
