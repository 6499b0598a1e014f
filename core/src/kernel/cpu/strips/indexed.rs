//! A place whose last index has lanes. It is one load or store if the indices are consecutive, as
//! their shape may say, or else a test at run time.

use core::marker::PhantomData;

use super::addresses::{Container, position};
use super::consecutive::is_in_order;
use super::operators::numbers;
use super::runs::{ALL, from_memory, read_all, read_plane, read_rows, write_rows};
use super::{
    Addresses, Class, LANES, MOST_ROWS, Mask, Place, Plane, Row, Rows, Runner, Scattered, Target,
    Uniform, Value, Varying, View, Views,
};
use crate::builtins::shuffle::permute;
use crate::types::cast::cast;
use crate::types::compare::choose;
use crate::types::lanewise::add;
use crate::{Gentype, Primitive};

/// The indices have yet to be checked.
pub struct Indexed<K, I> {
    views: Rows<View>,
    indices: I,
    space: PhantomData<K>,
}

/// The first index of each row, and whether the live ones go up by one from there.
#[inline(always)]
fn firsts_of<T: Target, I: Value>(on: T, indices: I, live: Mask) -> (Row<I::Class>, bool) {
    if const { I::IS_CONSECUTIVE } {
        return (
            Rows::from_fn(
                on,
                #[inline(always)]
                |row| indices.row(row),
            ),
            indices.is_exact(),
        );
    }
    if const { !I::Class::FORM.is_scalar() || I::Class::KIND.is_float() } {
        return (Row::zeroed(PhantomData), false);
    }
    on!(on => {
        let indices = indices.widen(on).component(0);
        let firsts = Rows::from_fn(on, #[inline(always)] |row| Uniform::of_number(indices[row * T::WIDTH]));
        let expected = add(firsts.widen(on).component(0), Plane::from_fn(#[inline(always)] |lane| cast((lane % T::WIDTH) as u64)));
        (firsts, !Mask::from_plane(on, indices.cmp_ne(expected)).and(on, live).any())
    })
}

impl<K: Container, I: Value> Indexed<K, I> {
    #[inline(always)]
    pub fn new(space: PhantomData<K>, views: Rows<View>, indices: I) -> Self {
        Self { views, indices, space }
    }

    /// Whether consecutive indices may give two rows the same element.
    #[inline(always)]
    pub fn rows_overlap<T: Target, C: Class>(&self, on: T, _: PhantomData<C>) -> bool {
        let (mut starts, mut overlap) =
            ([0usize; MOST_ROWS], T::ROWS > 1 && !is_in_order(on, &self.indices));
        for row in 0..T::ROWS {
            let offset = (position(self.indices.row(row)) as usize).wrapping_mul(C::SIZE);
            starts[row] = self.views.0[row].start.addr().wrapping_add(offset);
            for earlier in 0..row {
                overlap |= starts[row].abs_diff(starts[earlier]) < T::WIDTH * C::SIZE;
            }
        }
        overlap
    }

    /// Where each row starts, if the indices are consecutive and in bounds. With `WHOLE` that must
    /// hold for all the lanes of a live row, which is quicker to test.
    #[inline(always)]
    fn rows<const WHOLE: bool, T: Target>(
        &self,
        on: T,
        size: usize,
        live: Mask,
    ) -> Option<Rows<*mut u8>> {
        let (firsts, true) = firsts_of(on, self.indices, live) else { return None };
        let greatest: u64 = cast(<I::Class as Class>::Elem::MAX);
        let (live, mut fit) =
            (if const { WHOLE && T::ROWS == 1 } { ALL } else { live.bits() }, size != 0);
        let rows = Rows::from_fn(
            on,
            #[inline(always)]
            |row| {
                let (View { start, length }, first) =
                    (self.views.0[row], position(firsts.row(row)));
                // The lanes must not wrap on the way either.
                let length = if const { I::Class::SIZE < 8 } {
                    (length as u64).min(greatest + 1)
                } else {
                    length as u64
                };
                let lanes = live >> (row * T::WIDTH) & T::ROW;
                let has = |lane: u32| first.wrapping_add(lane.into()) < length;
                fit &= lanes == 0
                    || if WHOLE {
                        first < length.saturating_sub(T::WIDTH as u64 - 1)
                    } else {
                        has(lanes.trailing_zeros()) && has(lanes.ilog2())
                    };
                start.wrapping_add((first as usize).wrapping_mul(size))
            },
        );
        fit.then_some(rows)
    }

    /// The indices as 32 bits, if the rows have one short view and every live index is within it.
    #[inline(always)]
    fn positions<T: Target>(&self, on: T, live: Mask) -> (Plane<u32>, bool) {
        let (view, indices, mut fit) =
            (self.views.0[0], self.indices, self.views.0[0].length <= i32::MAX as usize);
        for row in 1..T::ROWS {
            fit &= self.views.0[row] == view;
        }
        on!(on => {
            let (indices, length) = (indices.widen(on), view.length);
            let beyond = if const { I::Class::SIZE <= 4 } {
                Mask::from_plane(on, numbers::<_, u32>(on, indices, 0).cmp_ge(length as u32))
            } else {
                Mask::from_plane(on, numbers::<_, u64>(on, indices, 0).cmp_ge(length as u64))
            };
            (numbers(on, indices, 0), fit & !beyond.and(on, live).any())
        })
    }

    /// A copy, for a call to take by its address.
    #[inline(always)]
    fn for_call(&self) -> Self {
        Self { views: self.views, indices: self.indices.for_call(), space: self.space }
    }
}

/// Reads elements that lie within two registers' worth of the first lane's, as a clamped index or
/// a small stride has them. That is several times as fast as a gather.
#[inline(always)]
unsafe fn read_nearby<K: Container, C: Class>(
    on: impl Target,
    view: View,
    positions: Plane<u32>,
    live: Mask,
) -> Option<Plane<C::Elem>> {
    let (first, distances) = (positions[0] as usize, positions - positions[0]);
    if first + 2 * LANES > view.length
        || Mask::from_plane(on, distances.cmp_ge(2 * LANES as u32)).and(on, live).any()
    {
        return None;
    }
    // SAFETY: both are within the view.
    let read = |at: usize| unsafe {
        read_plane::<_, K, C::Elem>(on, view.start.add(at * C::SIZE), ALL, Plane::ZERO)
    };
    let (low, high): (Plane<C::Elem>, _) =
        (permute(read(first)?, distances), permute(read(first + LANES)?, distances));
    Some(choose(
        low,
        high,
        super::varying::convert::<_, C::Elem>((distances << 27).as_signed()).as_signed(),
    ))
}

/// Every live position must be within the view.
#[inline(always)]
unsafe fn gather<T: Target, K: Container, C: Class>(
    on: T,
    view: View,
    positions: Plane<u32>,
    live: Mask,
) -> Varying<C> {
    // SAFETY: the caller promises the live lanes, and so the view has an element at zero.
    unsafe {
        if const { C::FORM.is_scalar() && C::SIZE == 4 && T::Runner::HAS_MASK_REGISTERS }
            && let Some(plane) = read_nearby::<K, C>(on, view, positions, live)
        {
            return Varying::from_components(
                #[inline(always)]
                |_| plane,
            );
        }
        let positions = live.select(on, positions, Plane::ZERO);
        read_all::<K, C>(
            on,
            PhantomData,
            #[inline(always)]
            |lane| view.start.add(from_memory(&positions, lane) as usize * C::SIZE),
        )
    }
}

impl<K: Container, I: Value> Place for Indexed<K, I> {
    type Space = K;

    #[inline(always)]
    fn addresses<C: Class>(&self, on: impl Target, class: PhantomData<C>, live: Mask) -> Addresses {
        Views::of_rows(on, self.views).elements(on, class, self.indices, live)
    }

    #[inline(always)]
    unsafe fn load<C: Class>(
        &self,
        on: impl Target,
        class: PhantomData<C>,
        live: Mask,
    ) -> Varying<C> {
        // SAFETY: each way checks the indices before it reads.
        unsafe {
            if let Some(rows) = self.rows::<true, _>(on, C::SIZE, live) {
                return read_whole_rows::<_, K, C>(on, rows, live);
            }
            if const { !I::IS_CONSECUTIVE }
                && let (positions, true) = self.positions(on, live)
            {
                let view = self.views.0[0];
                return on!(on => gather::<_, K, C>(on, view, positions, live));
            }
            super::unlikely();
            let mut value = Varying::zeroed(class);
            load_slowly(on, &self.for_call(), &mut value, live.bits());
            value.through_registers()
        }
    }

    #[inline(always)]
    unsafe fn store<C: Class>(&self, on: impl Target, value: Varying<C>, live: Mask) {
        // SAFETY: each way checks the indices before it writes.
        unsafe {
            if let Some(rows) = self.rows::<true, _>(on, C::SIZE, live) {
                return on!(on => write_rows::<_, K, C>(on, PhantomData, rows, value, live.bits()));
            }
            if const { !I::IS_CONSECUTIVE } {
                return Scattered::new(self.space, self.addresses(on, PhantomData::<C>, live))
                    .store(on, value, live);
            }
            super::unlikely();
            store_slowly(on, &self.for_call(), &value.through_registers(), live.bits());
        }
    }
}

/// All the lanes of a live row are in bounds, so a strip of one row need not heed its mask.
#[inline(always)]
unsafe fn read_whole_rows<T: Target, K: Container, C: Class>(
    on: T,
    rows: Rows<*mut u8>,
    live: Mask,
) -> Varying<C> {
    // SAFETY: the caller promises it, and reading an element of shared memory changes nothing.
    unsafe {
        if const { T::ROWS == 1 } {
            let first = rows.0[0];
            on!(on => read_rows::<_, K, C>(on, PhantomData, Rows::from_fn(on, |_| first), ALL))
        } else {
            on!(on => read_rows::<_, K, C>(on, PhantomData, rows, live.bits()))
        }
    }
}

/// For the ends of a view, where some lanes that are not live are out of bounds, and for a panic.
#[inline(never)]
#[track_caller]
unsafe fn load_slowly<K: Container, I: Value, C: Class>(
    on: impl Target,
    place: &Indexed<K, I>,
    value: &mut Varying<C>,
    live: u16,
) {
    let loaded = &mut *value;
    // SAFETY: each way checks the indices before it reads.
    unsafe {
        let rows = on!(on => place.rows::<false, _>(on, C::SIZE, Mask::from_bits(on, live)).map(#[inline(always)] |rows| *loaded = read_rows(on, place.space, rows, live)));
        if rows.is_none() {
            let live = Mask::from_bits(on, live);
            *value = Scattered::new(place.space, place.addresses(on, PhantomData::<C>, live)).load(
                on,
                PhantomData,
                live,
            );
        }
    }
}

#[inline(never)]
#[track_caller]
unsafe fn store_slowly<K: Container, I: Value, C: Class>(
    on: impl Target,
    place: &Indexed<K, I>,
    value: &Varying<C>,
    live: u16,
) {
    // SAFETY: each way checks the indices before it writes.
    unsafe {
        let rows = on!(on => place.rows::<false, _>(on, C::SIZE, Mask::from_bits(on, live)).map(#[inline(always)] |rows| write_rows(on, place.space, rows, *value, live)));
        if rows.is_none() {
            let live = Mask::from_bits(on, live);
            Scattered::new(place.space, place.addresses(on, PhantomData::<C>, live))
                .store(on, *value, live);
        }
    }
}
