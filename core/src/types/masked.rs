//! Loads and stores of some of a vector's lanes.

use super::Primitive;
use crate::arch::accelerate;

/// A bit for each of the first `count` lanes, of at most 16.
#[inline(always)]
pub const fn first_lanes(count: usize) -> u32 {
    (1 << count) - 1
}

/// The lanes that have a bit in `live` from memory, and the others from `fallback`.
///
/// # Safety
///
/// `from` must be valid for reading at the index of each live lane, and `V` must have those lanes.
#[inline(always)]
pub unsafe fn load_live<V: Primitive>(from: *const V::Elem, live: u32, fallback: V) -> V {
    #[inline(never)]
    unsafe fn by_lanes<V: Primitive>(from: *const V::Elem, live: u32, mut vector: V) -> V {
        for lane in each_lane(live) {
            // SAFETY: the caller promises it.
            vector.lanes_mut()[lane] = unsafe { from.add(lane).read() };
        }
        vector
    }
    // SAFETY: the caller promises it.
    unsafe { accelerate!(load_live(from, live, fallback) else { by_lanes(from, live, fallback) }) }
}

/// Writes the lanes that have a bit in `live`, and touches no other element.
///
/// # Safety
///
/// `to` must be valid for writing at the index of each live lane, and `V` must have those lanes.
#[inline(always)]
pub unsafe fn store_live<V: Primitive>(vector: V, to: *mut V::Elem, live: u32) {
    #[inline(never)]
    unsafe fn by_lanes<V: Primitive>(vector: V, to: *mut V::Elem, live: u32) {
        for lane in each_lane(live) {
            // SAFETY: the caller promises it.
            unsafe { to.add(lane).write(vector.lanes()[lane]) };
        }
    }
    // SAFETY: the caller promises it.
    unsafe { accelerate!(store_live(vector, to, live) else { by_lanes(vector, to, live) }) }
}

/// The lanes that have a bit in `live`, in order.
#[inline(always)]
pub fn each_lane(mut live: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (live != 0).then(|| live.trailing_zeros() as usize);
        live &= live.wrapping_sub(1);
        lane
    })
}
