//! What can be indexed, and the checked addresses of its elements: one, or one for each lane.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::with_exposed_provenance_mut;

use super::class::Known;
use super::operators::numbers;
use super::{Block, Class, LANES, Mask, Plane, Rows, Strip, Target, Uniform, Value};
use crate::kernel::Memory;
use crate::kernel::cpu::Chunks;
use crate::kernel::memory::{Reach, read_racy, write_racy};
use crate::types::cast::cast;
use crate::{Gentype, Lanes, Primitive, Scalar, Vector, Width};

/// Some consecutive elements.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct View {
    pub(super) start: *mut u8,
    pub(super) length: usize,
}

/// # Safety
///
/// `view` must give elements that are valid for as long as the container is.
pub unsafe trait Container {
    /// The type whose atomics other threads may be accessing its memory with.
    type Racing;
    const IS_RACY: bool = false;
    /// Whether its elements are inside it, so that `view` does not read it.
    const IS_INLINE: bool = false;
    const IS_HANDLE: bool = false;

    unsafe fn view(container: *mut u8) -> View;
}

/// A container that is not [`NoContainer`].
pub trait Indexes {}

pub struct NoContainer;

/// For memory that no other thread writes.
pub const PRIVATE: PhantomData<NoContainer> = PhantomData;

// SAFETY: it gives no elements.
unsafe impl Container for NoContainer {
    type Racing = u8;

    unsafe fn view(start: *mut u8) -> View {
        View { start, length: 0 }
    }
}

macro_rules! containers {
    ($($kind:ident [$($generics:tt)*] $container:ty $(where [$($bounds:tt)*])?: |$address:ident| $view:expr;)*) => {$(
        // SAFETY: those are its own elements.
        unsafe impl<$($generics)*> Container for $container $(where $($bounds)*)? {
            type Racing = u8;
            const $kind: bool = true;

            #[inline(always)]
            #[allow(unused_unsafe)]
            unsafe fn view($address: *mut u8) -> View {
                // SAFETY: the caller promises a container there.
                unsafe { $view }
            }
        }

        impl<$($generics)*> Indexes for $container $(where $($bounds)*)? {}
    )*};
}

containers! {
    IS_INLINE [T, const N: usize] [T; N]: |start| View { start, length: N };
    IS_INLINE [T: Scalar, const N: usize] Vector<T, N> where [Lanes<N>: Width]: |start| View { start, length: N };
    IS_HANDLE [T] &[T]: |at| View::of(at.cast::<&[T]>().read_unaligned());
    IS_HANDLE [T, const N: usize] &[T; N]: |at| View::of(at.cast::<&[T; N]>().read_unaligned());
}

// SAFETY: those are the handle's own elements.
unsafe impl<M: Memory> Container for M {
    type Racing = M::Element;
    const IS_RACY: bool = matches!(M::REACH, Reach::Launch);
    const IS_HANDLE: bool = true;

    #[inline(always)]
    unsafe fn view(at: *mut u8) -> View {
        // SAFETY: the caller promises a handle there.
        let memory = unsafe { at.cast::<M>().read_unaligned() };
        View { start: memory.first_byte(), length: memory.len() }
    }
}

impl<M: Memory> Indexes for M {}

impl View {
    #[inline(always)]
    fn of<T>(slice: &[T]) -> Self {
        Self { start: start_of(slice), length: slice.len() }
    }
}

/// The address from which the offsets within a value count.
pub const START: *mut u8 = core::ptr::null_mut();

#[inline(always)]
pub fn distance(address: *mut u8) -> usize {
    address.addr()
}

#[inline(always)]
pub fn start_of<T: ?Sized>(place: *const T) -> *mut u8 {
    place.cast::<u8>().cast_mut()
}

#[inline(always)]
pub fn shift(address: *mut u8, offset: usize) -> *mut u8 {
    address.wrapping_add(offset)
}

#[inline(always)]
pub fn size_of_class<C: Class>(_: PhantomData<C>) -> usize {
    size_of::<C::Type>()
}

/// Where a field is. A rule has found that `field` only computes an address.
#[inline(always)]
pub unsafe fn offset_of<C: Class>(
    _: PhantomData<C>,
    field: impl FnOnce(&C::Type) -> *mut u8,
) -> usize {
    let room = MaybeUninit::<C::Type>::zeroed();
    // SAFETY: nothing reads through the reference.
    field(unsafe { &*room.as_ptr() }).addr() - room.as_ptr().addr()
}

#[inline(always)]
pub unsafe fn view<K: Container>(_: PhantomData<K>, container: *mut u8) -> View {
    // SAFETY: the macro has followed a place of that type.
    unsafe { K::view(container) }
}

#[inline(always)]
pub fn fixed_length<K: Container>(_: PhantomData<K>) -> usize {
    assert!(K::IS_INLINE);
    // SAFETY: such a container is not read.
    unsafe { K::view(START) }.length
}

#[inline(always)]
pub fn chunk_length<T>(chunks: &Chunks<'_, T>) -> usize {
    chunks.size
}

/// An index, with its sign extended. No length reaches a negative one.
#[inline(always)]
pub(super) fn position<C: Class>(index: Uniform<C>) -> u64 {
    cast(index.number::<C::Elem>(0))
}

#[cold]
#[inline(never)]
#[track_caller]
fn out_of_bounds(position: u64, is_signed: bool, length: u64) -> ! {
    let index = if is_signed { i128::from(position.cast_signed()) } else { position.into() };
    panic!("index out of bounds: the len is {length} but the index is {index}")
}

#[inline(always)]
#[track_caller]
pub fn element<C: Class, I: Class>(view: View, _: PhantomData<C>, index: Uniform<I>) -> *mut u8 {
    if position(index)
        >= (view.length as u64).min(if I::KIND.is_signed() { 1 << 63 } else { u64::MAX })
    {
        out_of_bounds(position(index), I::KIND.is_signed(), view.length as u64);
    }
    view.start.wrapping_add(position(index) as usize * size_of::<C::Type>())
}

#[inline(always)]
pub unsafe fn load<K: Container, C: Class>(
    _: PhantomData<K>,
    _: PhantomData<C>,
    from: *mut u8,
) -> Uniform<C> {
    // SAFETY: the address has been checked. Neither way of reading needs it to be aligned.
    Uniform(unsafe {
        if const { K::IS_RACY } {
            read_racy::<K::Racing, _>(from)
        } else {
            from.cast::<MaybeUninit<C::Value>>().read_unaligned()
        }
    })
}

#[inline(always)]
pub unsafe fn store<K: Container, C: Class>(_: PhantomData<K>, to: *mut u8, value: Uniform<C>) {
    // SAFETY: as in `load`, and the reference has shown that the place may be written.
    unsafe {
        if const { K::IS_RACY } {
            write_racy::<K::Racing, _>(to, value.0)
        } else {
            to.cast::<MaybeUninit<C::Value>>().write_unaligned(value.0)
        }
    }
}

/// An address for each lane. Only those of the live lanes mean anything.
#[derive(Clone, Copy)]
pub struct Addresses(pub(super) Plane<u64>);

impl Addresses {
    #[inline(always)]
    pub fn start() -> Self {
        Self(Plane::ZERO)
    }

    #[inline(always)]
    pub fn shift(self, on: impl Target, offset: usize) -> Self {
        on!(on => Self(self.0 + offset as u64))
    }

    /// Each row's address, plus `stride` for each lane along it.
    #[inline(always)]
    pub(super) fn of_rows<T: Target>(on: T, rows: Rows<*mut u8>, stride: usize) -> Self {
        let firsts = numbers_of_rows(
            on,
            #[inline(always)]
            |row| rows.0[row].expose_provenance(),
        );
        on!(on => Self(firsts + Plane::from_fn(#[inline(always)] |lane| (lane % T::WIDTH) as u64) * stride as u64))
    }

    #[inline(always)]
    pub(super) fn lane(&self, lane: usize) -> *mut u8 {
        with_exposed_provenance_mut(super::runs::from_memory(&self.0, lane) as usize)
    }
}

#[inline(always)]
fn numbers_of_rows(on: impl Target, number: impl Fn(usize) -> usize) -> Plane<u64> {
    Rows::from_fn(
        on,
        #[inline(always)]
        |row| Uniform::<Known<u64>>::of_number(number(row) as u64),
    )
    .widen(on)
    .component(0)
}

/// A [`View`] for each lane.
#[derive(Clone, Copy)]
pub struct Views {
    starts: Addresses,
    lengths: Plane<u64>,
}

impl Views {
    #[inline(always)]
    pub fn at<K: Container>(container: PhantomData<K>, starts: Addresses) -> Self {
        Self { starts, lengths: Plane::splat(fixed_length(container) as u64) }
    }

    #[inline(always)]
    pub fn of_rows(on: impl Target, views: Rows<View>) -> Self {
        let starts = Addresses::of_rows(
            on,
            Rows::from_fn(
                on,
                #[inline(always)]
                |row| views.0[row].start,
            ),
            0,
        );
        Self {
            starts,
            lengths: numbers_of_rows(
                on,
                #[inline(always)]
                |row| views.0[row].length,
            ),
        }
    }

    /// Each item's own chunk.
    #[inline(always)]
    pub fn of_chunks<E>(on: impl Target, strip: &Strip<'_>, chunks: &Chunks<'_, E>) -> Self {
        let starts = Addresses::of_rows(
            on,
            own_rows(on, strip, chunks.first, chunks.size),
            chunks.size * size_of::<E>(),
        );
        Self { starts, lengths: Plane::splat(chunks.size as u64) }
    }

    #[inline(always)]
    pub unsafe fn of_handles<K: Container>(
        on: impl Target,
        _: PhantomData<K>,
        handles: impl Value,
        live: Mask,
    ) -> Self {
        let (handles, mut starts, mut lengths) = (Block::of(on, handles), Plane::ZERO, Plane::ZERO);
        super::scalars::for_live_lanes(live.bits(), |lane| {
            // SAFETY: a live lane has a handle.
            let View { start, length } = unsafe { K::view(start_of(&handles.lane(lane))) };
            (starts[lane], lengths[lane]) = (start.expose_provenance() as u64, length as u64);
        });
        Self { starts: Addresses(starts), lengths }
    }

    #[inline(always)]
    #[track_caller]
    pub fn elements<C: Class, I: Value>(
        self,
        on: impl Target,
        _: PhantomData<C>,
        indices: I,
        live: Mask,
    ) -> Addresses {
        let (addresses, positions, beyond) = on!(on => {
            let positions: Plane<u64> = numbers(on, indices.widen(on), 0);
            let mut beyond = positions.cmp_ge(self.lengths);
            if const { I::Class::KIND.is_signed() && size_of::<C::Type>() == 0 } {
                beyond |= positions.as_signed();
            }
            (Addresses(self.starts.0 + positions * size_of::<C::Type>() as u64), positions, Mask::from_plane(on, beyond).and(on, live).bits())
        });
        if beyond != 0 {
            let (lane, [positions, lengths]) = (
                beyond.trailing_zeros() as usize % LANES,
                [positions, self.lengths].map(crate::arch::in_registers),
            );
            out_of_bounds(positions[lane], I::Class::KIND.is_signed(), lengths[lane]);
        }
        addresses
    }
}

/// Where each row starts in a buffer that has `size` elements for each item of the launch.
#[inline(always)]
pub(super) fn own_rows<T: Target, E>(
    on: T,
    strip: &Strip<'_>,
    first: *mut E,
    size: usize,
) -> Rows<*mut u8> {
    Rows::from_fn(
        on,
        #[inline(always)]
        |row| {
            first
                .wrapping_add(
                    strip.item(on, row * T::WIDTH).get_global_linear_id().wrapping_mul(size),
                )
                .cast()
        },
    )
}
