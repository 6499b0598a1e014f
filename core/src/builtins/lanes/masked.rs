//! Loads and stores of consecutive elements, under a mask.

use super::{MaskOf, mask_bits};
use crate::Gentype;
use crate::types::masked::{load_live, store_live};

/// Reads element `i` into each lane `i` whose mask holds. The other lanes come from `fallback`, and
/// their elements need not exist.
///
/// # Panics
///
/// If the slice ends before a lane whose mask holds.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn masked_load<V: Gentype>(elements: &[V::Elem], mask: impl MaskOf<V>, fallback: V) -> V {
    let live = within(mask_bits(mask), elements.len());
    // SAFETY: the slice has each live lane, and the mask has the width of `V`.
    V::from_vector(unsafe { load_live(elements.as_ptr(), live, fallback.into_vector()) })
}

/// Writes each lane `i` whose mask holds to element `i`. The other elements need not exist.
///
/// # Panics
///
/// If the slice ends before a lane whose mask holds. Nothing is written then.
#[inline(always)]
#[track_caller]
pub fn masked_store<V: Gentype>(values: V, elements: &mut [V::Elem], mask: impl MaskOf<V>) {
    let live = within(mask_bits(mask), elements.len());
    // SAFETY: the slice has each live lane, and the mask has the width of `V`.
    unsafe { store_live(values.into_vector(), elements.as_mut_ptr(), live) }
}

#[inline(always)]
#[track_caller]
fn within(live: u32, length: usize) -> u32 {
    #[cold]
    #[track_caller]
    fn refuse(lane: u32, length: usize) -> ! {
        panic!("lane {lane} of the mask holds, but the slice's length is {length}")
    }
    if length < 16 && live >> length != 0 {
        refuse(live.ilog2(), length);
    }
    live
}
