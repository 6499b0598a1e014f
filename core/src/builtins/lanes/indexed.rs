//! Loads and stores with an index for each lane.

use super::{MaskOf, mask_bits};
use crate::arch::{accelerate, in_registers};
use crate::builtins::convert::convert;
use crate::types::cast::cast;
use crate::types::layout::Is;
use crate::types::masked::first_lanes;
use crate::{Gentype, IntegerScalar, Primitive, Scalar, With};

/// Integers of any type, one for each lane of `V`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be the indices of `{V}`",
    label = "this must have an integer for each lane"
)]
pub trait IndicesOf<V: Gentype>: Gentype<Elem: IntegerScalar, Shape: Is<V::Shape>> {}

#[diagnostic::do_not_recommend]
impl<V: Gentype, I: Gentype<Elem: IntegerScalar, Shape: Is<V::Shape>>> IndicesOf<V> for I {}

/// The element at each lane's index. The indices may have any integer type.
///
/// Where the result should be the `V` of generic code, pass it to `convert::<V>`, which then does
/// nothing.
///
/// # Panics
///
/// If an index is out of bounds, as a negative one is.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn gather<T: Scalar, I: Gentype<Elem: IntegerScalar>>(table: &[T], indices: I) -> With<I, T> {
    gather_live(table, indices.into_vector(), first_lanes(I::LANES), Primitive::ZERO)
}

/// As [`gather`] for the lanes whose mask holds. The others come from `fallback`, whatever their
/// indices.
///
/// # Panics
///
/// If the index of a lane whose mask holds is out of bounds.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn masked_gather<V: Gentype>(
    table: &[V::Elem],
    indices: impl IndicesOf<V>,
    mask: impl MaskOf<V>,
    fallback: V,
) -> V {
    V::from_vector(gather_live(
        table,
        indices.into_vector(),
        mask_bits(mask),
        fallback.into_vector(),
    ))
}

/// Writes each lane to the element at its index. Of lanes with the same index, the last one stays.
///
/// # Panics
///
/// If an index is out of bounds, as a negative one is. Nothing is written then.
#[inline(always)]
#[track_caller]
pub fn scatter<V: Gentype>(values: V, table: &mut [V::Elem], indices: impl IndicesOf<V>) {
    scatter_live(values.into_vector(), table, indices.into_vector(), first_lanes(V::LANES));
}

/// As [`scatter`] for the lanes whose mask holds. The others may have any index.
///
/// # Panics
///
/// If the index of a lane whose mask holds is out of bounds. Nothing is written then.
#[inline(always)]
#[track_caller]
pub fn masked_scatter<V: Gentype>(
    values: V,
    table: &mut [V::Elem],
    indices: impl IndicesOf<V>,
    mask: impl MaskOf<V>,
) {
    scatter_live(values.into_vector(), table, indices.into_vector(), mask_bits(mask));
}

#[inline(always)]
#[track_caller]
fn gather_live<V: Primitive, I: Primitive>(
    table: &[V::Elem],
    indices: I,
    live: u32,
    fallback: V,
) -> V {
    assert!(V::LANES == I::LANES);
    check(indices, live, table.len());
    if const { size_of::<V>() >= 64 } && table.len() <= 1 << 31 {
        // SAFETY: the live indices are in bounds, and so keep their values as `i32`.
        unsafe {
            accelerate!(
                return gather(table.as_ptr(), convert::<With<I, i32>>(indices), live, fallback),
                |found| found
            );
        }
    }
    // With the first element's index in the other lanes, none needs a branch.
    if table.is_empty() {
        return fallback;
    }
    V::from_fn(
        #[inline(always)]
        |lane| {
            let is_live = live >> lane & 1 == 1;
            let index = if is_live { position(indices, lane) } else { 0 };
            // SAFETY: a live lane's index has been checked, and the table is not empty.
            let found = unsafe { *table.get_unchecked(index) };
            if is_live { found } else { fallback.lane(lane) }
        },
    )
}

#[inline(always)]
#[track_caller]
fn scatter_live<V: Primitive, I: Primitive>(
    values: V,
    table: &mut [V::Elem],
    indices: I,
    live: u32,
) {
    assert!(V::LANES == I::LANES);
    check(indices, live, table.len());
    for lane in 0..V::LANES {
        if live >> lane & 1 == 1 {
            // SAFETY: a live lane's index has been checked.
            unsafe { *table.get_unchecked_mut(position(indices, lane)) = values.lane(lane) };
        }
    }
}

#[inline(always)]
fn position<I: Primitive>(indices: I, lane: usize) -> usize {
    cast::<_, u64>(indices.as_unsigned().lane(lane)) as usize
}

/// Panics unless the index of each live lane is below `length`.
#[inline(always)]
#[track_caller]
fn check<I: Primitive>(indices: I, live: u32, length: usize) {
    #[cold]
    #[track_caller]
    fn refuse<I: Primitive>(indices: I, outside: u32, length: usize) -> ! {
        let lane = outside.trailing_zeros() as usize;
        let index = indices.lane(lane);
        panic!("index {index} in lane {lane} is out of bounds: the length is {length}")
    }
    // As an unsigned number, a negative index is above its type's greatest.
    let last = (length as u64).saturating_sub(1).min(cast(I::Elem::MAX));
    let beyond = mask_bits(indices.as_unsigned().cmp_gt(I::Unsigned::literal(last)));
    let outside = if length == 0 { live } else { beyond & live };
    if outside != 0 {
        refuse(in_registers(indices), outside, length);
    }
}
