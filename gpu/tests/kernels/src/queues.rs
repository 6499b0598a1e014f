//! Kernels for launches that do not wait.

use gentype::prelude::*;

#[kernel]
pub fn advance(factor: u32, value: &mut u32) {
    *value = value.wrapping_mul(factor).wrapping_add(1);
}

/// Keeps the card busy for about a tenth of a second, and then gives the item's `advance` by 3.
#[kernel]
pub fn dawdle(value: &mut u32) {
    let mut waited = *value as f32;
    for _ in 0..4_000_000 {
        waited = sqrt(waited + 2.0);
    }
    *value = value.wrapping_mul(3) + u32::from(waited < 3.0);
}

#[kernel]
pub fn length_of_tile(lengths: &[usize], out: &mut usize) {
    let tile = local![0u8; lengths[0]];
    *out = tile.len();
}

/// Some instances have padding.
#[derive(Clone, Copy, Element)]
#[repr(C)]
pub struct Pair<A, B>(pub A, pub B);

#[kernel]
pub fn two_tiles(pair: Pair<u8, u32>, out: &mut [usize; 2]) {
    let (first, second) = (local![0u8; pair.0 as usize], local![0u8; pair.1 as usize]);
    *out = [first.len(), second.len()];
}

#[kernel]
pub fn raw_tile(r#length: usize, out: &mut usize) {
    let tile = local![0u8; length];
    *out = tile.len();
}
