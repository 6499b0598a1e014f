//! The strips of a group, and the slots that they load and save.

use core::cell::Cell;
use core::hint::assert_unchecked;
use core::marker::PhantomData;

use super::class::Known;
use super::consecutive::keeps_rising;
use super::runs::{ALL, read_rows, write_rows};
use super::{Class, Mask, PRIVATE, Rows, Size, Target, Uniform, Value, Varying, copy};
use crate::Gentype;
use crate::kernel::MAX_GROUP_SIZE;
use crate::kernel::cpu::group::ACTIVE;
use crate::kernel::cpu::{Argument, Flow, Group, Item, Private};
use crate::kernel::item::Place;
use crate::types::cast::cast;
use crate::types::lanewise::add;

pub struct Strip<'a> {
    pub(super) place: &'a Place,
    /// The ids of its first item.
    local: [usize; 3],
    linear: usize,
    labels: &'a [Cell<u32>; MAX_GROUP_SIZE],
    parked: &'a Cell<usize>,
    /// Whether the rest of its rows can be skipped.
    ends_row: Cell<bool>,
}

impl Strip<'_> {
    /// The item of a lane. Only a live lane's need exist.
    #[inline(always)]
    pub fn item<T: Target>(&self, _: T, lane: usize) -> Item<'_> {
        let ([x, y, z], row, column) = (
            self.local,
            if T::ROWS == 1 { 0 } else { lane / T::WIDTH },
            if T::ROWS == 1 { lane } else { lane % T::WIDTH },
        );
        Item {
            place: self.place,
            local: [x + column, y + row, z],
            linear: self.linear + row * self.place.size[0] + column,
        }
    }

    /// Where each row starts in an array with an element for each item of the group.
    #[inline(always)]
    fn rows_in<T: Target, E>(&self, on: T, first: *const E) -> Rows<*mut u8> {
        Rows::from_fn(
            on,
            #[inline(always)]
            |row| first.wrapping_add(self.item(on, row * T::WIDTH).linear).cast_mut().cast(),
        )
    }

    #[inline(always)]
    pub unsafe fn park(&self, on: impl Target, lanes: Mask, label: u32) {
        let (bits, labels) = (lanes.bits(), self.rows_in(on, self.labels.as_ptr()));
        // SAFETY: each live lane has a label, and those are cells.
        on!(on => unsafe { write_rows(on, PRIVATE, labels, Uniform::<Known<u32>>::of_number(label).widen(on), bits) });
        self.parked.set(self.parked.get() + bits.count_ones() as usize);
    }

    /// Skips the rest of the rows if `id` is above `bound` for all those items.
    #[inline(always)]
    pub fn end_row_beyond<T: Target, V: Value>(&self, on: T, id: &V, bound: &impl Value) {
        let mut ends = keeps_rising(on, id);
        for row in 0..T::ROWS {
            let (first, bound) =
                (id.row(row).number::<<V::Class as Class>::Elem>(0), bound.row(row).number(0));
            ends &= add(first, cast(T::WIDTH as u64)) > bound;
        }
        self.ends_row.set(ends);
    }

    /// Runs a stretch for each live item in turn, and returns those that have left it for a label.
    #[inline(always)]
    pub unsafe fn each_item<const PARKS: bool, T: Target>(
        &self,
        on: T,
        live: Mask,
        mut body: impl FnMut(Item<'_>, usize) -> Flow,
    ) -> Mask {
        let (live, mut left) = (live.bits(), 0);
        super::scalars::for_live_lanes(
            live,
            #[inline(always)]
            |lane| {
                let item = self.item(on, lane);
                let Flow(label) = body(item, lane);
                left |= u16::from(label != ACTIVE) << lane;
                if PARKS {
                    self.labels[item.linear % MAX_GROUP_SIZE].set(label);
                }
            },
        );
        if PARKS {
            self.parked.set(self.parked.get() + left.count_ones() as usize);
        }
        Mask::from_bits(on, left)
    }

    /// The lanes among these whose items are not parked.
    #[inline(always)]
    fn active_among(&self, on: impl Target, lanes: Mask) -> Mask {
        let labels = self.rows_in(on, self.labels.as_ptr());
        on!(on => {
            // SAFETY: each of these lanes has an item, and so a label.
            let labels: Varying<Known<u32>> = unsafe { read_rows(on, PRIVATE, labels, lanes.bits()) };
            lanes.and(on, Mask::from_plane(on, labels.component(0).cmp_eq(ACTIVE)))
        })
    }
}

impl Group<'_> {
    /// Runs a region for each strip that has an active item, or with `ONCE` for one. With `PARKS`,
    /// items may leave it for a label: some by [`Strip::park`], or all by its result. Only with
    /// `SKIPS` may any be parked at its start.
    ///
    /// `usual` is the size of a whole group, if LLVM can know it.
    #[inline(always)]
    pub fn each_strip<const ONCE: bool, const PARKS: bool, const SKIPS: bool, T: Target>(
        &mut self,
        on: T,
        usual: Size,
        mut body: impl FnMut(&Strip<'_>, Mask) -> Flow,
    ) {
        let (place, parked, skips) =
            (&self.place, &Cell::new(self.parked), SKIPS && self.parked != 0);
        let labels = Cell::from_mut(&mut *self.labels).as_array_of_cells();
        let strip = |local, linear| Strip {
            place,
            local,
            linear,
            labels,
            parked,
            ends_row: Cell::new(false),
        };
        let ([width, height, depth], most) = (place.size, usual.unwrap_or([MAX_GROUP_SIZE; 3]));
        // SAFETY: a group that runs has at least one item, and is no larger than a whole one.
        unsafe {
            assert_unchecked(
                (0 < width)
                    & (width <= most[0])
                    & (0 < height)
                    & (height <= most[1])
                    & (0 < depth)
                    & (depth <= most[2]),
            )
        };
        let (mut together_at, mut y, mut z, mut row) = (ACTIVE, 0, 0, 0);
        if ONCE {
            together_at = body(&strip([0; 3], 0), Mask::from_bits(on, 1)).0;
        }
        while !ONCE && z < depth {
            // SAFETY: the last lines of the loop keep it so.
            unsafe { assert_unchecked(y < height) };
            let rows = if T::ROWS == 1 { 1 } else { T::ROWS.min(height - y) };
            let first_column = (ALL / T::ROW) >> ((T::ROWS - rows) * T::WIDTH);
            let columns = |count: usize| {
                Mask::from_bits(on, first_column * ((1u32 << count.min(T::WIDTH)) - 1) as u16)
            };
            let (mut lanes, mut x) = (columns(width), 0);
            loop {
                let strip = strip([x, y, z], row + x);
                let active = if skips { strip.active_among(on, lanes) } else { lanes };
                if !skips || active.any() {
                    together_at |= body(&strip, active).0;
                }
                x += T::WIDTH;
                if most[0] <= T::WIDTH || strip.ends_row.get() {
                    break;
                }
                if x + T::WIDTH > width {
                    if x >= width {
                        break;
                    }
                    lanes = columns(width - x);
                }
            }
            (row, y) = (row + width * rows, y + rows);
            if y == height {
                (y, z) = (0, z + 1);
            }
        }
        if PARKS {
            (self.parked, self.together_at) = (parked.get(), together_at);
        }
    }
}

#[inline(always)]
pub unsafe fn load_slot<C: Class>(
    on: impl Target,
    strip: &Strip<'_>,
    _: PhantomData<C>,
    slot: &Private<C::Type>,
    live: Mask,
) -> Varying<C> {
    let rows = strip.rows_in(on, slot.first());
    // SAFETY: each live item has set its value.
    on!(on => unsafe { read_rows(on, PRIVATE, rows, live.bits()) })
}

#[inline(always)]
pub unsafe fn store_slot<C: Class>(
    on: impl Target,
    strip: &Strip<'_>,
    slot: &mut Private<C::Type>,
    value: Varying<C>,
    live: Mask,
) {
    let rows = strip.rows_in(on, slot.first_mut());
    // SAFETY: a slot has room for each item.
    on!(on => unsafe { write_rows(on, PRIVATE, rows, value, live.bits()) });
}

#[inline(always)]
pub unsafe fn load_argument<C: Class>(
    on: impl Target,
    strip: &Strip<'_>,
    class: PhantomData<C>,
    argument: &Argument<'_, C::Type>,
    live: Mask,
) -> Varying<C> {
    // SAFETY: that is its type, and each live item has set its value.
    unsafe {
        match argument {
            Argument::Uniform(value) => copy(class, value).widen(on),
            Argument::Private(slot) => load_slot(on, strip, class, slot, live),
        }
    }
}

#[inline(always)]
pub unsafe fn shared_argument<C: Class>(
    class: PhantomData<C>,
    argument: &Argument<'_, C::Type>,
) -> Uniform<C> {
    let Argument::Uniform(value) = argument else {
        unreachable!("the caller's verdict has found it uniform")
    };
    // SAFETY: that is its type.
    unsafe { copy(class, value) }
}
