//! Which lanes a mask chooses, and packing those together.

use super::MaskOf;
use crate::arch::accelerate;
use crate::builtins::convert::convert;
use crate::builtins::shuffle::permute;
use crate::types::compare::{MaskSlots, choose};
use crate::types::layout::reinterpret;
use crate::types::{Int8, Int16, Mask};
use crate::{Gentype, Primitive, Scalar, Vector};

/// A bit for each lane of a mask, with lane 0 in bit 0. The other bits are zero.
///
/// `count_ones` then counts the lanes that hold, and `trailing_zeros` finds the first.
#[inline(always)]
#[must_use]
pub fn mask_bits(mask: impl Mask) -> u32 {
    MaskSlots::__top_bits(mask)
}

/// The lanes whose mask holds, in order and followed by zeros, and their number.
#[inline(always)]
#[must_use]
pub fn compress<V: Gentype>(x: V, mask: impl MaskOf<V>) -> (V, usize) {
    let (x, live) = (x.into_vector(), mask_bits(mask));
    let packed = accelerate!(compress(x, live) else { by_table(x, live) });
    (V::from_vector(packed), live.count_ones() as usize)
}

/// For each mask of eight lanes, the lanes that it chooses and then -1. Each row has that twice,
/// so that any rotation of it is one load.
static CHOSEN: [Int16; 256] = {
    let (mut table, mut mask) = ([Int16::splat(-1); 256], 0usize);
    while mask < 256 {
        let (row, mut left, mut place) = (table[mask].as_mut_array(), mask, 0);
        while left != 0 {
            let lane = left.trailing_zeros() as i32;
            (row[place], row[place + 8]) = (lane, lane);
            (left, place) = (left & (left - 1), place + 1);
        }
        mask += 1;
    }
    table
};

/// The row of the low eight bits of `live`, rotated up by at most eight lanes.
#[inline(always)]
fn chosen<T: Scalar>(live: u32, rotation: u32) -> Vector<T::SignedLane, 8> {
    convert(Int8::from_slice(&CHOSEN[live as usize % 256][8 - rotation as usize..]))
}

#[inline(always)]
fn by_table<V: Primitive>(x: V, live: u32) -> V {
    let indices = chosen::<V::Elem>(live, 0);
    if const { V::LANES == 16 } {
        let half = |at| Vector::<V::Elem, 8>::from_slice(&x.lanes()[at..]);
        // Rotated so, the upper half's first lanes fill the lower's gap, and the rest wrap round.
        let upper = pick(half(8), chosen::<V::Elem>(live >> 8, (live & 0xFF).count_ones()));
        let lower = choose(permute(half(0), indices), upper, indices);
        reinterpret(Vector::<V::Elem, 16>::from((lower, choose(upper, Primitive::ZERO, indices))))
    } else {
        let padded =
            Vector::<V::Elem, 8>::from_fn(|lane| x.lanes().get(lane).copied().unwrap_or_default());
        V::from_slice(pick(padded, indices).lanes())
    }
}

/// The lanes at these indices, and zero for a negative one.
#[inline(always)]
fn pick<T: Scalar>(x: Vector<T, 8>, indices: Vector<T::SignedLane, 8>) -> Vector<T, 8> {
    choose(permute(x, indices), Primitive::ZERO, indices)
}
