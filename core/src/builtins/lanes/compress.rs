//! Which lanes a mask chooses, and packing those together.

use super::MaskOf;
use crate::arch::accelerate;
use crate::builtins::convert::convert;
use crate::builtins::shuffle::permute;
use crate::types::compare::{MaskSlots, choose};
use crate::types::layout::reinterpret;
use crate::types::{Char8, Mask};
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

/// For each mask of eight lanes, a byte for each lane that it chooses, and then bytes of -1.
static CHOSEN: [u64; 256] = {
    let (mut table, mut mask) = ([u64::MAX; 256], 1usize);
    while mask < 256 {
        table[mask] = table[mask & (mask - 1)] << 8 | mask.trailing_zeros() as u64;
        mask += 1;
    }
    table
};

#[inline(always)]
fn by_table<V: Primitive>(x: V, live: u32) -> V {
    let chosen = |live: u32| CHOSEN[live as usize % 256];
    if const { V::LANES == 16 } {
        let half = |at| Vector::<V::Elem, 8>::from_slice(&x.lanes()[at..]);
        // Rotated so, the upper half's first lanes fill the lower's gap, and the rest wrap round.
        let rotated = chosen(live >> 8).rotate_left(8 * (live & 0xFF).count_ones());
        let (upper, gap) =
            (pick(half(8), indices::<V::Elem>(rotated)), indices::<V::Elem>(chosen(live)));
        let lower = choose(permute(half(0), gap), upper, gap);
        reinterpret(Vector::<V::Elem, 16>::from((lower, choose(upper, Primitive::ZERO, gap))))
    } else if const { V::LANES == 8 } {
        reinterpret(pick::<V::Elem>(reinterpret(x), indices::<V::Elem>(chosen(live))))
    } else {
        let indices = chosen(live).to_le_bytes();
        V::from_fn(
            #[inline(always)]
            |lane| x.lanes().get(usize::from(indices[lane])).copied().unwrap_or(Primitive::ZERO),
        )
    }
}

/// An entry of the table, in lanes of the size of `T`.
#[inline(always)]
fn indices<T: Scalar>(bytes: u64) -> Vector<T::SignedLane, 8> {
    convert(reinterpret::<u64, Char8>(bytes.to_le()))
}

/// The lanes at these indices, and zero for a negative one.
#[inline(always)]
fn pick<T: Scalar>(x: Vector<T, 8>, indices: Vector<T::SignedLane, 8>) -> Vector<T, 8> {
    choose(permute(x, indices), Primitive::ZERO, indices)
}
