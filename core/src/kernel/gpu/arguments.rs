//! Turns what the host has passed into a kernel's parameters.
//!
//! Each `unsafe` function takes a buffer's first element and a length, which must be what the
//! host's `Call::buffer` has given for this parameter, with the matching share.

#![allow(clippy::missing_safety_doc)]

use core::slice::{self, SliceIndex};

use super::stop::out_of_bounds;
use crate::kernel::device::USUAL_LENGTH;
use crate::kernel::item::Item;
use crate::kernel::watch::Watch;
use crate::kernel::{Element, Global, PerGroup};

/// What a kernel can take by value on a GPU.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be passed to a GPU",
    label = "a parameter is a buffer, a `bool`, an `Element` or a reference to one",
    note = "for a struct, use `#[derive(Element)]`; to keep this kernel off the GPU, give it \
            `#[cfg(not(target_arch = \"nvptx64\"))]`"
)]
pub trait Passed: Copy {}

#[diagnostic::do_not_recommend]
impl<T: Element> Passed for T {}

impl Passed for bool {}

#[inline(always)]
pub unsafe fn value<T: Passed, const WORDS: usize>(words: [u64; WORDS]) -> T {
    // SAFETY: the words start with the bytes of a `T`, which holds no pointer.
    unsafe { (&raw const words).cast::<T>().read_unaligned() }
}

/// The length of a buffer in a usual launch. LLVM checks a 32-bit index against it in 32 bits.
#[inline(always)]
pub unsafe fn usual_length(length: u32) -> usize {
    // SAFETY: the host has checked it.
    unsafe { core::hint::assert_unchecked(length <= USUAL_LENGTH as u32) };
    length as usize
}

#[inline(always)]
pub unsafe fn shared<'a, T: Element>(first: *mut T, length: usize, _: Item<'_>) -> &'a [T] {
    // SAFETY: the host has the buffer borrowed until the launch ends.
    unsafe { slice::from_raw_parts(first, length) }
}

#[inline(always)]
pub unsafe fn global<'a, T: Element>(first: *mut T, length: usize, _: Item<'_>) -> Global<'a, T> {
    // SAFETY: the host has the buffer borrowed exclusively, and every thread makes this of it.
    unsafe { Global::from_raw_parts(first, length) }
}

#[inline(always)]
pub unsafe fn elements<'a, T: Element>(first: *mut T, _: usize, item: Item<'_>) -> &'a mut T {
    // SAFETY: there is an element for each linear id, and only this item has this one.
    unsafe { &mut *first.add(item.get_global_linear_id()) }
}

#[inline(always)]
pub unsafe fn item_chunks<'a, T: Element>(
    first: *mut T,
    size: usize,
    item: Item<'_>,
) -> &'a mut [T] {
    // SAFETY: there is a chunk for each linear id, and only this item has this one.
    unsafe { slice::from_raw_parts_mut(first.add(item.get_global_linear_id() * size), size) }
}

#[inline(always)]
pub unsafe fn group_chunks<'a, T: Element>(
    first: *mut T,
    size: usize,
    item: Item<'a>,
) -> PerGroup<'a, T> {
    // SAFETY: there is a chunk for each group, whose items do not race on it.
    PerGroup(
        unsafe { slice::from_raw_parts(first.add(item.place.index * size).cast(), size) },
        Watch::OFF,
    )
}

/// Checks a slice's index before Rust does, whose message could not reach the host.
#[inline(always)]
#[track_caller]
pub fn checked<T, I: SliceIndex<[T]>>(slice: &[T], index: I) -> I {
    if typeid::of::<I>() == typeid::of::<usize>() {
        // SAFETY: that is its type.
        let position: usize = unsafe { core::mem::transmute_copy(&index) };
        if position >= slice.len() {
            out_of_bounds(position, slice.len());
        }
    }
    index
}
