//! The fields and elements of a value that has lanes.

use core::marker::PhantomData;

use super::runs::{read_all, read_each, write_each};
use super::varying::each_plane;
use super::{Addresses, Class, LANES, Mask, PRIVATE, Plane, Target, Value, Varying, blend};
use crate::Primitive;
use crate::arch::in_registers;
use crate::types::masked::each_lane;

/// Where a part starts in one value: the same in all lanes, or not. It has been checked.
pub trait Offset: Copy {
    unsafe fn read<W: Class, C: Class>(
        self,
        on: impl Target,
        whole: &Varying<W>,
        live: Mask,
    ) -> Varying<C>;

    /// Unless it `BLENDS`, it may change the lanes that are not live.
    unsafe fn write<const BLENDS: bool, W: Class, C: Class>(
        self,
        on: impl Target,
        whole: &mut Varying<W>,
        part: Varying<C>,
        live: Mask,
    );
}

impl Offset for usize {
    #[inline(always)]
    unsafe fn read<W: Class, C: Class>(
        self,
        on: impl Target,
        whole: &Varying<W>,
        _: Mask,
    ) -> Varying<C> {
        if const { !W::FORM.is_planar() && C::FORM.is_planar() } {
            // Number by number, LLVM can see that a value which was uniform still is.
            let (first, mut part) =
                (whole.start().wrapping_add(self), Varying::zeroed(PhantomData));
            let (to, stride) = (&mut part, W::SIZE);
            each_plane!(C, [C: Class] (first: *const u8, stride: usize, to: &'v mut Varying<C>), |E, offset| {
                // SAFETY: the lanes are an array of values or of zeros, each with this part.
                to.set_plane(offset, crate::Gentype::from_fn(#[inline(always)] |lane| unsafe { first.add(lane * *stride + offset).cast::<E>().read_unaligned() }));
            });
            return part;
        }
        if const { !W::FORM.is_planar() } {
            let first = whole.start().cast_mut().wrapping_add(self);
            // SAFETY: the lanes are an array of values or of zeros, each with this part.
            return on!(on => unsafe { read_all(on, PRIVATE, #[inline(always)] |lane| first.add(lane * W::SIZE)) });
        }
        let (start, mut part) = (self, Varying::zeroed(PhantomData));
        let to = &mut part;
        each_plane!(C, [W: Class, C: Class] (start: usize, whole: &'v Varying<W>, to: &'v mut Varying<C>), |E, offset| to.set_plane(offset, whole.plane::<E>(*start + offset)));
        part
    }

    #[inline(always)]
    unsafe fn write<const BLENDS: bool, W: Class, C: Class>(
        self,
        on: impl Target,
        whole: &mut Varying<W>,
        mut part: Varying<C>,
        live: Mask,
    ) {
        if const { !W::FORM.is_planar() } {
            let (first, live) =
                (whole.start_mut().wrapping_add(self), if BLENDS { live.bits() } else { u16::MAX });
            // SAFETY: as in `read`.
            return on!(on => unsafe { write_each(on, PRIVATE, part, live, #[inline(always)] |lane| first.add(lane * W::SIZE)) });
        }
        if BLENDS {
            // SAFETY: the caller's contract is the same.
            part = blend(on, part, unsafe { self.read(on, whole, live) }, live);
        }
        let (start, part) = (self, &part);
        each_plane!(C, [W: Class, C: Class] (start: usize, whole: &'v mut Varying<W>, part: &'v Varying<C>), |E, offset| whole.set_plane(*start + offset, part.plane::<E>(offset)));
    }
}

/// Where one lane of a plane is, from the start of all the lanes.
#[inline(always)]
fn lane_of_plane<E>(offsets: &Addresses, offset: usize, lane: usize) -> usize {
    LANES * (offsets.0[lane % LANES] as usize + offset) + lane * size_of::<E>()
}

impl Offset for Addresses {
    #[inline(always)]
    unsafe fn read<W: Class, C: Class>(
        self,
        on: impl Target,
        whole: &Varying<W>,
        live: Mask,
    ) -> Varying<C> {
        let first = whole.start().cast_mut();
        on!(on => {
            if const { !W::FORM.is_planar() } {
                // SAFETY: the lanes are an array of values, and a live one has a part there.
                return unsafe { read_each(on, PRIVATE, live.bits(), #[inline(always)] |lane| first.add(lane * W::SIZE + self.0[lane % LANES] as usize)) };
            }
            // A value that has a part of this type has room for one at its start.
            let (offsets, mut part) = (Addresses(live.select(on, self.0, Plane::ZERO)), Varying::zeroed(PhantomData));
            let to = &mut part;
            each_plane!(C, [C: Class] (first: *mut u8, offsets: Addresses, to: &'v mut Varying<C>), |E, offset| {
                // SAFETY: it is within the planes, which are initialised.
                to.set_plane(offset, crate::Gentype::from_fn(#[inline(always)] |lane| unsafe { first.add(lane_of_plane::<E>(offsets, offset, lane)).cast::<E>().read() }));
            });
            part
        })
    }

    #[inline(always)]
    unsafe fn write<const BLENDS: bool, W: Class, C: Class>(
        self,
        on: impl Target,
        whole: &mut Varying<W>,
        part: Varying<C>,
        live: Mask,
    ) {
        let first = whole.start_mut();
        on!(on => {
            let (offsets, live, part) = (Addresses(in_registers(self.0)), live.bits(), &part);
            if const { !W::FORM.is_planar() } {
                // SAFETY: as in `read`.
                return unsafe { write_each(on, PRIVATE, *part, live, #[inline(always)] |lane| first.add(lane * W::SIZE + offsets.0[lane % LANES] as usize)) };
            }
            each_plane!(C, [C: Class] (first: *mut u8, offsets: Addresses, live: u16, part: &'v Varying<C>), |E, offset| {
                let plane = part.plane::<E>(offset);
                // SAFETY: a live lane's offset is that of a part of this type.
                each_lane((*live).into()).for_each(|lane| unsafe { first.add(lane_of_plane::<E>(offsets, offset, lane)).cast::<E>().write(plane[lane % LANES]) });
            });
        });
    }
}

#[inline(always)]
pub unsafe fn read_part<C: Class>(
    on: impl Target,
    _: PhantomData<C>,
    whole: &Varying<impl Class>,
    offset: impl Offset,
    live: Mask,
) -> Varying<C> {
    // SAFETY: the caller's contract is the same.
    unsafe { offset.read(on, whole, live) }
}

/// Writes the live lanes of a part.
#[inline(always)]
pub unsafe fn write_part(
    on: impl Target,
    whole: &mut Varying<impl Class>,
    offset: impl Offset,
    part: impl Value,
    live: Mask,
) {
    // SAFETY: the caller's contract is the same.
    unsafe { offset.write::<true, _, _>(on, whole, part.widen(on), live) }
}

/// The same, where no other lane will be read.
#[inline(always)]
pub unsafe fn overwrite_part(
    on: impl Target,
    whole: &mut Varying<impl Class>,
    offset: impl Offset,
    part: impl Value,
    live: Mask,
) {
    // SAFETY: the caller's contract is the same.
    unsafe { offset.write::<false, _, _>(on, whole, part.widen(on), live) }
}

/// Gives each element of an array the same value.
#[inline(always)]
pub unsafe fn fill<W: Class, V: Value>(on: impl Target, array: &mut Varying<W>, element: V) {
    let element = element.widen(on);
    for index in 0..W::SIZE.checked_div(V::Class::SIZE).unwrap_or(0) {
        // SAFETY: the array has this element.
        unsafe { overwrite_part(on, array, index * V::Class::SIZE, element, Mask::NONE) };
    }
}
