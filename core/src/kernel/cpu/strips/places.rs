//! The places in memory that a strip can load and store, by how their addresses differ among lanes.

use core::marker::PhantomData;

use super::addresses::{Container, own_rows};
use super::runs::{ALL, read_all, read_rows, write_each, write_rows};
use super::{
    Addresses, Block, Class, LANES, Mask, PRIVATE, Plane, Rows, Strip, Target, Uniform, Value,
    Varying, load, store,
};
use crate::arch::in_registers;
use crate::kernel::cpu::Chunks;
use crate::types::masked::each_lane;

pub trait Place {
    type Space: Container;

    /// Checks the live lanes' indices.
    #[track_caller]
    fn addresses<C: Class>(&self, on: impl Target, class: PhantomData<C>, live: Mask) -> Addresses;

    #[inline(always)]
    #[track_caller]
    unsafe fn load<C: Class>(
        &self,
        on: impl Target,
        class: PhantomData<C>,
        live: Mask,
    ) -> Varying<C> {
        let addresses = self.addresses(on, class, live);
        // SAFETY: they have been checked.
        on!(on => unsafe { gather::<Self::Space, C>(on, addresses, live) })
    }

    #[inline(always)]
    #[track_caller]
    unsafe fn store<C: Class>(&self, on: impl Target, value: Varying<C>, live: Mask) {
        let addresses = self.addresses(on, PhantomData::<C>, live);
        // SAFETY: they have been checked.
        on!(on => unsafe { scatter::<Self::Space, C>(on, addresses, value, live) });
    }
}

/// Each lane that is not live repeats the read of one that is.
#[inline(always)]
unsafe fn gather<K: Container, C: Class>(
    on: impl Target,
    mut addresses: Addresses,
    live: Mask,
) -> Varying<C> {
    let bits = live.bits();
    if bits != ALL {
        let first = in_registers(addresses.0)[bits.trailing_zeros() as usize % LANES];
        addresses.0 = live.select(on, addresses.0, Plane::splat(first));
    }
    // SAFETY: some lane is live, and the caller promises those.
    unsafe {
        read_all::<K, C>(
            on,
            PhantomData,
            #[inline(always)]
            |lane| addresses.lane(lane),
        )
    }
}

/// Which lanes are live is often hard to predict, so the others write too, to a place that is not read.
#[inline(always)]
unsafe fn scatter<K: Container, C: Class>(
    on: impl Target,
    addresses: Addresses,
    value: Varying<C>,
    live: Mask,
) {
    /// An atomic may cover more than the value.
    #[repr(C, align(8))]
    struct Sink<C: Class>(Uniform<C>);

    let mut sink = core::mem::MaybeUninit::<Sink<C>>::zeroed();
    let sink = Plane::splat((&raw mut sink).expose_provenance() as u64);
    let (addresses, bits) = (
        Addresses(in_registers(live.select(on, addresses.0, sink))),
        if C::SIZE <= 8 { ALL } else { live.bits() },
    );
    // SAFETY: the caller promises the live lanes, and the sink has whole units of any size.
    unsafe {
        write_each::<K, C>(
            on,
            PhantomData,
            value,
            bits,
            #[inline(always)]
            |lane| addresses.lane(lane),
        )
    }
}

/// Applies an operator to each live lane's element in turn, since lanes may share one.
#[inline(always)]
#[track_caller]
pub unsafe fn update<P: Place, C: Class, V: Value>(
    on: impl Target,
    place: &P,
    class: PhantomData<C>,
    operand: V,
    live: Mask,
    operator: impl Fn(Uniform<C>, Uniform<V::Class>) -> Uniform<C>,
) {
    let (addresses, operands, space) =
        (place.addresses(on, class, live), Block::of(on, operand), PhantomData::<P::Space>);
    for lane in each_lane(live.bits().into()) {
        // SAFETY: the address has been checked.
        unsafe {
            store(
                space,
                addresses.lane(lane),
                operator(load(space, class, addresses.lane(lane)), operands.lane(lane)),
            )
        };
    }
}

/// An address for each lane.
pub struct Scattered<K>(Addresses, PhantomData<K>);

impl<K> Scattered<K> {
    #[inline(always)]
    pub fn new(space: PhantomData<K>, addresses: Addresses) -> Self {
        Self(addresses, space)
    }
}

impl<K: Container> Place for Scattered<K> {
    type Space = K;

    #[inline(always)]
    fn addresses<C: Class>(&self, _: impl Target, _: PhantomData<C>, _: Mask) -> Addresses {
        self.0
    }
}

/// One address for each row.
pub struct InRows<K>(Rows<*mut u8>, PhantomData<K>);

impl<K> InRows<K> {
    #[inline(always)]
    pub fn new(space: PhantomData<K>, addresses: Rows<*mut u8>) -> Self {
        Self(addresses, space)
    }

    /// Only the last live lane of a row would leave its value.
    #[inline(always)]
    unsafe fn store_last<T: Target, C: Class>(&self, on: T, value: Varying<C>, live: Mask)
    where
        K: Container,
    {
        let (live, block) = (live.bits(), Block::of(on, value));
        for row in 0..T::ROWS {
            if let Some(last) = (live & T::ROW << (row * T::WIDTH)).checked_ilog2() {
                // SAFETY: the address of a live row has been checked.
                unsafe { store(self.1, self.0.0[row], block.lane(last as usize)) };
            }
        }
    }
}

impl<K: Container> Place for InRows<K> {
    type Space = K;

    #[inline(always)]
    fn addresses<C: Class>(&self, on: impl Target, _: PhantomData<C>, _: Mask) -> Addresses {
        Addresses::of_rows(on, self.0, 0)
    }

    #[inline(always)]
    unsafe fn store<C: Class>(&self, on: impl Target, value: Varying<C>, live: Mask) {
        // SAFETY: the caller's contract is the same.
        unsafe { self.store_last(on, value, live) }
    }
}

/// Each item's element of a `&mut T` parameter.
#[derive(Clone, Copy)]
pub struct Own {
    rows: Rows<*mut u8>,
    size: usize,
}

impl Own {
    #[inline(always)]
    pub fn new<E>(on: impl Target, strip: &Strip<'_>, elements: &Chunks<'_, E>) -> Self {
        Self { rows: own_rows(on, strip, elements.first, 1), size: size_of::<E>() }
    }

    #[inline(always)]
    pub fn starts(self, on: impl Target) -> Addresses {
        Addresses::of_rows(on, self.rows, self.size)
    }
}

impl Place for Own {
    type Space = super::NoContainer;

    #[inline(always)]
    fn addresses<C: Class>(&self, on: impl Target, _: PhantomData<C>, _: Mask) -> Addresses {
        self.starts(on)
    }

    #[inline(always)]
    unsafe fn load<C: Class>(&self, on: impl Target, _: PhantomData<C>, live: Mask) -> Varying<C> {
        let rows = self.rows;
        // SAFETY: each item has an element.
        on!(on => unsafe { read_rows(on, PRIVATE, rows, live.bits()) })
    }

    #[inline(always)]
    unsafe fn store<C: Class>(&self, on: impl Target, value: Varying<C>, live: Mask) {
        let rows = self.rows;
        // SAFETY: as in `load`.
        on!(on => unsafe { write_rows(on, PRIVATE, rows, value, live.bits()) });
    }
}
