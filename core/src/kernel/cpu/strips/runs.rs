//! Moves the live lanes of a strip between registers and memory that has been checked.
//!
//! A lane that is not live is neither read nor written.

use core::marker::PhantomData;

use super::addresses::Container;
use super::{Block, Class, LANES, Plane, Rows, Runner, Target, Varying, load, store};
use crate::arch::{read_in_registers, write_in_registers};
use crate::types::masked::{each_lane, load_live, store_live};
use crate::{Gentype, Primitive, Scalar};

pub(super) const ALL: u16 = u16::MAX;

/// Whether to leave the mask out of a move. With mask registers it costs less than this test.
#[inline(always)]
fn is_whole<T: Target>(live: u16) -> bool {
    !T::Runner::HAS_MASK_REGISTERS && live == ALL
}

/// One lane, by a load. Taking all 16 out of registers costs twice as much, and so does the
/// instruction that gathers on most processors.
#[inline(always)]
pub(super) fn from_memory<E: Scalar>(plane: &Plane<E>, lane: usize) -> E {
    // SAFETY: it is a reference.
    unsafe { (&raw const plane[lane % LANES]).read_volatile() }
}

/// Where a row would start if the rows before it came just before it.
#[inline(always)]
fn origin<T: Target>(rows: &Rows<*mut u8>, row: usize, size: usize) -> *mut u8 {
    rows.0[row].wrapping_sub(row * T::WIDTH * size)
}

#[inline(always)]
fn address<T: Target>(rows: &Rows<*mut u8>, lane: usize, size: usize) -> *mut u8 {
    rows.0[lane / T::WIDTH % T::ROWS].wrapping_add(lane % T::WIDTH * size)
}

#[inline(always)]
pub(super) unsafe fn read_plane<T: Target, K: Container, E: Scalar>(
    on: T,
    from: *mut u8,
    live: u16,
    rest: Plane<E>,
) -> Option<Plane<E>> {
    // SAFETY: the caller promises the live lanes.
    unsafe {
        if const { K::IS_RACY } {
            on.runner().load_racy(from.cast(), live, rest)
        } else {
            Some(if is_whole::<T>(live) {
                read_in_registers(from.cast())
            } else {
                load_live(from.cast(), live.into(), rest)
            })
        }
    }
}

#[inline(always)]
unsafe fn write_plane<T: Target, K: Container, E: Scalar>(
    on: T,
    to: *mut u8,
    plane: Plane<E>,
    live: u16,
) -> bool {
    // SAFETY: the caller promises the live lanes.
    unsafe {
        if const { K::IS_RACY } {
            return on.runner().store_racy(plane, to.cast(), live);
        }
        if is_whole::<T>(live) {
            write_in_registers(to.cast(), plane)
        } else {
            store_live(plane, to.cast(), live.into())
        }
    }
    true
}

/// Whether an array of values can be copied as planes of words, which it must be under a race.
const fn is_words<C: Class>() -> bool {
    C::SIZE.is_multiple_of(4)
}

/// Reads consecutive elements from where each row starts.
#[inline(always)]
pub(super) unsafe fn read_rows<T: Target, K: Container, C: Class>(
    on: T,
    space: PhantomData<K>,
    rows: Rows<*mut u8>,
    live: u16,
) -> Varying<C> {
    // SAFETY: the caller promises the live lanes, and no branch touches another.
    unsafe {
        if const { C::FORM.is_scalar() || C::FORM.is_bool() } {
            let mut plane = Some(Plane::<C::Elem>::ZERO);
            for row in 0..T::ROWS {
                plane = plane.and_then(
                    #[inline(always)]
                    |rest| {
                        read_plane::<T, K, _>(
                            on,
                            origin::<T>(&rows, row, C::SIZE),
                            live & T::ROW << (row * T::WIDTH),
                            rest,
                        )
                    },
                );
            }
            if let Some(plane) = plane {
                return Block::transpose(on, (&raw const plane).cast());
            }
        } else if live == ALL && const { !K::IS_RACY && T::ROWS == 1 } {
            return Block::transpose(on, rows.0[0]);
        } else if live == ALL && const { K::IS_RACY && T::ROWS == 1 && is_words::<C>() } {
            let mut block = Block::<C>::zeroed(PhantomData);
            let to = block.start_mut();
            let copy = |at: usize| {
                read_plane::<T, K, f32>(on, rows.0[0].add(at), ALL, Plane::ZERO)
                    .map(|words| write_in_registers(to.add(at).cast(), words))
            };
            if (0..C::SIZE / 4).all(|index| copy(4 * LANES * index).is_some()) {
                return block.into_varying(on);
            }
        }
        on.run_apart(
            #[inline(always)]
            move || {
                read_each(
                    on,
                    space,
                    live,
                    #[inline(always)]
                    |lane| address::<T>(&rows, lane, C::SIZE),
                )
            },
        )
        .through_registers()
    }
}

/// The reverse of [`read_rows`].
#[inline(always)]
pub(super) unsafe fn write_rows<T: Target, K: Container, C: Class>(
    on: T,
    space: PhantomData<K>,
    rows: Rows<*mut u8>,
    value: Varying<C>,
    live: u16,
) {
    // SAFETY: as in `read_rows`.
    unsafe {
        if const { C::FORM.is_scalar() || C::FORM.is_bool() } {
            let (plane, mut is_done): (Plane<C::Elem>, _) =
                (read_in_registers(Block::of(on, value).start().cast()), true);
            for row in 0..T::ROWS {
                is_done &= write_plane::<T, K, _>(
                    on,
                    origin::<T>(&rows, row, C::SIZE),
                    plane,
                    live & T::ROW << (row * T::WIDTH),
                );
            }
            if is_done {
                return;
            }
        } else if live == ALL && const { !K::IS_RACY && T::ROWS == 1 } {
            return Block::of(on, value).start().copy_to_nonoverlapping(rows.0[0], LANES * C::SIZE);
        } else if live == ALL && const { K::IS_RACY && T::ROWS == 1 && is_words::<C>() } {
            let block = Block::of(on, value);
            let copy = |at: usize| {
                write_plane::<T, K, f32>(
                    on,
                    rows.0[0].add(at),
                    read_in_registers(block.start().add(at).cast()),
                    ALL,
                )
            };
            if (0..C::SIZE / 4).all(|index| copy(4 * LANES * index)) {
                return;
            }
        }
        let value = value.through_registers();
        on.run_apart(
            #[inline(always)]
            move || {
                write_each(
                    on,
                    space,
                    value,
                    live,
                    #[inline(always)]
                    |lane| address::<T>(&rows, lane, C::SIZE),
                )
            },
        );
    }
}

#[inline(always)]
pub(super) unsafe fn read_each<K: Container, C: Class>(
    on: impl Target,
    space: PhantomData<K>,
    live: u16,
    address: impl Fn(usize) -> *mut u8,
) -> Varying<C> {
    let mut block = Block::zeroed(PhantomData);
    for lane in each_lane(live.into()) {
        // SAFETY: the caller promises the live lanes.
        block.set(lane, unsafe { load(space, PhantomData, address(lane)) });
    }
    block.into_varying(on)
}

/// The same for addresses that are all valid, which spares the branches and the trip through memory.
#[inline(always)]
pub(super) unsafe fn read_all<K: Container, C: Class>(
    on: impl Target,
    space: PhantomData<K>,
    address: impl Fn(usize) -> *mut u8,
) -> Varying<C> {
    // SAFETY: the caller promises every lane.
    let lane = core::convert::identity(
        #[inline(always)]
        |lane| unsafe { load::<K, C>(space, PhantomData, address(lane)) },
    );
    if const { C::FORM.is_scalar() } {
        return Varying::from_components(
            #[inline(always)]
            |_| {
                Plane::from_fn(
                    #[inline(always)]
                    |index| lane(index).number(0),
                )
            },
        );
    }
    let mut block = Block::zeroed(PhantomData);
    (0..LANES).for_each(
        #[inline(always)]
        |index| block.set(index, lane(index)),
    );
    block.into_varying(on)
}

/// Writes in the order of the lanes, so that the last item's value stays, as in the reference.
#[inline(always)]
pub(super) unsafe fn write_each<K: Container, C: Class>(
    on: impl Target,
    space: PhantomData<K>,
    value: Varying<C>,
    live: u16,
    address: impl Fn(usize) -> *mut u8,
) {
    let block = Block::of(on, value);
    // SAFETY: the caller promises the live lanes.
    let write = |lane| unsafe { store(space, address(lane), block.lane(lane)) };
    if live == ALL { (0..LANES).for_each(write) } else { each_lane(live.into()).for_each(write) }
}
