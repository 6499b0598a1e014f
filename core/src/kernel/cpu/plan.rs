//! Clears a row's loop of the tests that would keep LLVM from vectorising it.
//!
//! The macro finds a region's guard, such as `lid < step`, and its indices that go up by one from
//! item to item. Before each row, their values at its first item tell which items pass the guard,
//! and whether all those indices are in bounds. A wrong plan could not be unsound: a window is
//! checked like any slice, only by a test that LLVM can see is true.

use core::borrow::Borrow;
use core::ops::{Range, RangeInclusive};

use crate::kernel::Memory;

const CACHE_LINE: usize = 64;
/// A shorter row is likely one of a tile, whose neighbour in memory is not read next. A longer one
/// would not stay in the cache.
const FETCHED_ROWS: RangeInclusive<usize> = 512..=8192;
const BEYOND_CACHE: usize = 8 << 20;

/// What is known about the item at hand. Each loop passes one variant, so the tests of it fold.
#[derive(Clone, Copy)]
pub enum Path<W> {
    /// It is on the guard's main side, this far into the windows.
    Main(usize, W),
    /// It is on the other side, where only the windows of the whole row hold.
    Beside(W),
    Unknown,
}

/// An unsigned value in an index, which `usize` arithmetic also takes by reference.
#[inline(always)]
pub fn term(value: impl Borrow<usize>) -> usize {
    *value.borrow()
}

/// The items of a row whose value, counting up from `first`, is below `bound`, at it or above it,
/// as the flags choose. They must not choose just below and above.
#[inline(always)]
pub fn comparing(
    first: usize,
    width: usize,
    bound: usize,
    [below, at, above]: [bool; 3],
) -> Option<Range<usize>> {
    first.checked_add(width)?;
    let reaching = |value: usize| value.saturating_sub(first).min(width);
    let (equal, greater) = (reaching(bound), reaching(bound.saturating_add(1)));
    let start = if below {
        0
    } else if at {
        equal
    } else {
        greater
    };
    Some(
        start..if above {
            width
        } else if at {
            greater
        } else {
            equal
        },
    )
}

/// The start and length of what the main items index, counting up from `first` at the row's start.
#[inline(always)]
fn extent(first: usize, main: &Range<usize>) -> (usize, usize) {
    let length = main.end - main.start;
    (if length == 0 { 0 } else { first.wrapping_add(main.start) }, length)
}

#[inline(always)]
pub fn slice_window<'a, T>(slice: &'a [T], first: usize, main: &Range<usize>) -> Option<&'a [T]> {
    let window = plain_window(slice, first, main)?;
    fetch_ahead(window.as_ptr(), window.len(), slice.len());
    Some(window)
}

/// The same, with nothing fetched ahead.
#[inline(always)]
pub fn plain_window<'a, T>(slice: &'a [T], first: usize, main: &Range<usize>) -> Option<&'a [T]> {
    let (start, length) = extent(first, main);
    slice.get(start..)?.get(..length)
}

/// The group after next most likely goes on from this row of a buffer. Memory can fetch that while
/// this one is busy with its collectives, when the processor's own prefetcher sees nothing to follow.
#[inline(always)]
pub(super) fn fetch_ahead<T>(row: *const T, length: usize, buffer_length: usize) {
    let bytes = length * size_of::<T>();
    if FETCHED_ROWS.contains(&bytes) && buffer_length * size_of::<T>() >= BEYOND_CACHE {
        for line in 0..bytes / CACHE_LINE {
            crate::arch::target::prefetch(
                row.cast::<u8>().wrapping_add(2 * bytes + line * CACHE_LINE),
            );
        }
    }
}

#[inline(always)]
pub fn memory_window<M: Memory>(memory: M, first: usize, main: &Range<usize>) -> Option<M> {
    let (start, length) = extent(first, main);
    memory.checked_window(start, length)
}
