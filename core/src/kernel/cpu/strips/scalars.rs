//! Runs the user's own Rust for each row of a strip, or for each lane.

use core::marker::PhantomData;

use super::{Block, Class, Mask, Rows, Strip, Target, Uniform, Varying, View};
use crate::kernel::cpu::Item;

/// # Safety
///
/// Zeros must be a value of the type.
pub unsafe trait Zeroable: Copy {}

// SAFETY: it is a `MaybeUninit`.
unsafe impl<C: Class> Zeroable for Uniform<C> {}
// SAFETY: a pointer may be null.
unsafe impl Zeroable for *mut u8 {}
// SAFETY: it is a pointer and a length.
unsafe impl Zeroable for View {}

/// Calls `code` with the first item of each row that has a live lane.
#[inline(always)]
pub fn each_row<T: Target, R: Zeroable>(
    on: T,
    strip: &Strip<'_>,
    live: Mask,
    mut code: impl FnMut(Item<'_>, usize) -> R,
) -> Rows<R> {
    let live = if const { T::ROWS == 1 } { u16::MAX } else { live.bits() };
    Rows::from_fn(
        on,
        #[inline(always)]
        |row| {
            if live >> (row * T::WIDTH) & T::ROW == 0 {
                // SAFETY: the type is `Zeroable`.
                unsafe { core::mem::zeroed() }
            } else {
                code(strip.item(on, row * T::WIDTH), row)
            }
        },
    )
}

/// In this form LLVM can vectorise the loop, if it sees through its body. Given a constant number
/// of turns, it would unroll the loop first.
#[inline(always)]
pub(super) fn for_live_lanes(live: u16, mut body: impl FnMut(usize)) {
    for lane in 0..u16::BITS - live.leading_zeros() {
        if u32::from(live) >> lane & 1 == 1 {
            body(lane as usize);
        }
    }
}

#[inline(always)]
pub fn each_lane<C: Class>(
    on: impl Target,
    strip: &Strip<'_>,
    live: Mask,
    mut code: impl FnMut(Item<'_>, usize) -> Uniform<C>,
) -> Varying<C> {
    let mut block = Block::zeroed(PhantomData);
    for_live_lanes(
        live.bits(),
        #[inline(always)]
        |lane| block.set(lane, code(strip.item(on, lane), lane)),
    );
    block.into_varying(on)
}

/// Runs a helper whose own types do not allow strips.
#[inline(always)]
pub unsafe fn call_for_each_lane<C: Class, R>(
    on: impl Target,
    strip: &Strip<'_>,
    live: Mask,
    result: &mut Varying<C>,
    mut helper: impl FnMut(Item<'_>, usize) -> R,
) {
    // SAFETY: the class is that of the helper's result.
    *result = each_lane(
        on,
        strip,
        live,
        #[inline(always)]
        |item, lane| unsafe { super::copy(PhantomData, &helper(item, lane)) },
    );
}
