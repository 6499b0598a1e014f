//! A value for each lane: laid out for arithmetic, or as an array.

use core::marker::PhantomData;
use core::mem::transmute_copy;

use super::class::{Form, Storage};
use super::{Class, LANES, Mask, Plane, Target, Uniform, Value};
use crate::arch::{in_registers, read_in_registers, write_in_registers};
use crate::builtins::convert::rules::conversion;
use crate::builtins::lanes::{load_interleaved, store_interleaved};
use crate::types::mode::{Rte, Rtz};
use crate::{Gentype, Primitive, Scalar};

/// What `as` does to each lane.
#[inline(always)]
pub(super) fn convert<A: Scalar, B: Scalar>(plane: Plane<A>) -> Plane<B> {
    if const { B::LANE_KIND.is_float() } {
        conversion::<_, _, _, false>(plane, Rte)
    } else {
        conversion::<_, _, _, false>(plane, Rtz)
    }
}

/// Each plane of a planar type is initialised, in every lane. A lane of any other is a value, or zeros.
pub struct Varying<C: Class>(C::Lanes);

/// The same as an array, each element of which is a value or zeros.
pub struct Block<C: Class>(Storage<C::Value>);

macro_rules! lanes {
    ($($name:ident),*) => {$(
        impl<C: Class> Copy for $name<C> {}

        impl<C: Class> Clone for $name<C> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<C: Class> $name<C> {
            #[inline(always)]
            pub fn zeroed(_: PhantomData<C>) -> Self {
                // SAFETY: a `Mask` and a `Storage` may be zeros.
                unsafe { core::mem::zeroed() }
            }

            #[inline(always)]
            pub(super) fn start(&self) -> *const u8 {
                (&raw const self.0).cast()
            }

            #[inline(always)]
            pub(super) fn start_mut(&mut self) -> *mut u8 {
                (&raw mut self.0).cast()
            }
        }
    )*};
}

lanes!(Varying, Block);

/// Runs statements for each plane of a class, with `$E` as its number and `$offset` as where that
/// is in one value. They can use only the listed values, which are borrowed.
macro_rules! each_plane {
    ($class:ty, [$($generic:ident: $bound:path),*] ($($name:ident: $type:ty),*), |$E:ident, $offset:ident| $body:expr) => {{
        struct Visitor<'v, $($generic: $bound),*>($($type,)* core::marker::PhantomData<&'v ()>);

        impl<'v, $($generic: $bound),*> $crate::kernel::cpu::strips::class::PlaneVisitor for Visitor<'v, $($generic),*> {
            #[inline(always)]
            fn visit<$E: $crate::Scalar>(&mut self, $offset: usize) {
                let Self($($name,)* _) = self;
                $body;
            }
        }

        <$class>::each_plane(0, &mut Visitor::<$($generic),*>($($name,)* core::marker::PhantomData));
    }};
}
pub(super) use each_plane;

impl<C: Class> Varying<C> {
    #[inline(always)]
    fn check_plane<E>(offset: usize) {
        assert!(C::FORM.is_planar() && offset < C::SIZE && size_of::<E>() <= C::SIZE - offset);
    }

    /// The lanes of the number at this offset in a value.
    #[inline(always)]
    pub(super) fn plane<E: Scalar>(&self, offset: usize) -> Plane<E> {
        Self::check_plane::<E>(offset);
        // SAFETY: it is within the storage, which is initialised.
        unsafe { read_in_registers(self.start().add(LANES * offset).cast()) }
    }

    #[inline(always)]
    pub(super) fn set_plane<E: Scalar>(&mut self, offset: usize, plane: Plane<E>) {
        Self::check_plane::<E>(offset);
        // SAFETY: it is within the storage, and any bits are numbers.
        unsafe { write_in_registers(self.start_mut().add(LANES * offset).cast(), plane) }
    }

    /// A scalar is every component.
    #[inline(always)]
    pub(super) fn component(&self, index: usize) -> Plane<C::Elem> {
        self.plane(index % C::COMPONENTS * size_of::<C::Elem>())
    }

    #[inline(always)]
    pub(super) fn from_components(mut component: impl FnMut(usize) -> Plane<C::Elem>) -> Self {
        let mut result = Self::zeroed(PhantomData);
        for index in 0..C::COMPONENTS {
            result.set_plane(index * size_of::<C::Elem>(), component(index));
        }
        result
    }

    #[inline(always)]
    pub(super) fn mask(&self) -> Mask {
        assert!(C::FORM.is_bool());
        // SAFETY: the lanes of a `bool` are a mask.
        unsafe { transmute_copy(self) }
    }

    #[inline(always)]
    pub(super) fn from_mask(mask: Mask) -> Self {
        assert!(C::FORM.is_bool());
        // SAFETY: as in `mask`.
        unsafe { transmute_copy(&mask) }
    }

    /// The lanes in which a `bool` is true, or a scalar is not zero.
    #[inline(always)]
    pub(super) fn truth(&self, on: impl Target) -> Mask {
        if const { C::FORM.is_bool() } {
            self.mask()
        } else {
            Mask::from_plane(on, self.component(0).cmp_ne(Plane::ZERO))
        }
    }

    /// A copy. Around a call, it keeps the original out of memory; see `across_call`.
    #[inline(always)]
    pub(super) fn through_registers(&self) -> Self {
        if const { !C::FORM.is_planar() } {
            return *self;
        }
        let (from, mut copy) = (self, Self::zeroed(PhantomData));
        let to = &mut copy;
        each_plane!(C, [C: Class] (from: &'v Varying<C>, to: &'v mut Varying<C>), |E, offset| to.set_plane(offset, in_registers(from.plane::<E>(offset))));
        copy
    }

    #[inline(always)]
    pub(super) fn splat(on: impl Target, value: Uniform<C>) -> Self {
        if const { C::FORM.is_bool() } {
            // SAFETY: it is a `bool`, and zeros are one too.
            return Self::from_mask(Mask::splat(on, unsafe { value.read() }));
        }
        let mut result = Self::zeroed(PhantomData);
        if const { C::FORM.is_planar() } {
            let (to, from) = (&mut result, &value);
            each_plane!(C, [C: Class] (from: &'v Uniform<C>, to: &'v mut Varying<C>), |E, offset| to.set_plane(offset, Plane::splat(from.number::<E>(offset))));
        } else {
            // SAFETY: the lanes are an array of values.
            (0..LANES).for_each(|lane| unsafe {
                result.start_mut().cast::<Uniform<C>>().add(lane).write(value)
            });
        }
        result
    }

    /// The value of the same type, which another function may have put in another class.
    #[inline(always)]
    pub unsafe fn of_value<V: Value>(on: impl Target, _: PhantomData<C>, value: V) -> Self {
        let value = value.widen(on);
        // SAFETY: the types are equal, and so are the layouts of like classes, and of any two blocks.
        unsafe {
            if const { C::FORM as u8 == V::Class::FORM as u8 } {
                transmute_copy(&value)
            } else {
                transmute_copy::<_, Block<C>>(&Block::of(on, value)).into_varying(on)
            }
        }
    }
}

/// `new` in the live lanes, and `old` in the others.
#[inline(always)]
pub fn blend<T: Target, C: Class>(
    on: T,
    new: Varying<C>,
    old: Varying<C>,
    live: Mask,
) -> Varying<C> {
    if const { C::FORM.is_bool() } {
        return Varying::from_mask(new.mask().and(on, live).or(on, old.mask().without(on, live)));
    }
    on!(on => {
        let mut result = old;
        if const { C::FORM.is_planar() } {
            let (to, new) = (&mut result, &new);
            each_plane!(C, [T: Target, C: Class] (on: T, live: Mask, new: &'v Varying<C>, to: &'v mut Varying<C>), |E, offset| {
                to.set_plane::<E>(offset, live.select(*on, new.plane(offset), to.plane(offset)));
            });
        } else {
            for lane in (0..LANES).filter(|&lane| live.has(lane)) {
                // SAFETY: the lanes of both are arrays of values.
                unsafe { result.start_mut().add(lane * C::SIZE).copy_from_nonoverlapping(new.start().add(lane * C::SIZE), C::SIZE) };
            }
        }
        result
    })
}

/// How many numbers a vector has room for, if the library can interleave that many.
const fn channels<C: Class>() -> usize {
    let slots = C::SIZE / size_of::<C::Elem>();
    if matches!(C::FORM, Form::Vector) && slots <= 4 { slots } else { 0 }
}

impl<C: Class> Block<C> {
    #[inline(always)]
    pub fn of<V: Value<Class = C>>(on: impl Target, value: V) -> Self {
        on!(on => {
            let (value, mut block) = (value.widen(on), Self::zeroed(PhantomData));
            let start = block.start_mut();
            // SAFETY: each branch writes numbers, or values, where the block has room for them.
            unsafe {
                if const { C::FORM.is_bool() } {
                    write_in_registers(start.cast(), value.mask().select::<_, u8>(on, Plane::ONE, Plane::ZERO));
                } else if const { C::FORM.is_scalar() } {
                    write_in_registers(start.cast(), value.component(0));
                } else if const { channels::<C>() == 2 } {
                    store_interleaved([value.component(0), value.component(1)], core::slice::from_raw_parts_mut(start.cast(), 2 * LANES));
                } else if const { channels::<C>() == 4 } {
                    let channels = [value.component(0), value.component(1), value.component(2), value.component(3)];
                    store_interleaved(channels, core::slice::from_raw_parts_mut(start.cast(), 4 * LANES));
                } else if const { C::FORM.is_planar() } {
                    let from = &value;
                    each_plane!(C, [C: Class] (from: &'v Varying<C>, start: *mut u8), |E, offset| {
                        for (lane, number) in from.plane::<E>(offset).to_array().into_iter().enumerate() {
                            // SAFETY: that is where this lane's value has the number.
                            unsafe { start.add(lane * C::SIZE + offset).cast::<E>().write(number) };
                        }
                    });
                } else {
                    return transmute_copy(&value);
                }
            }
            block
        })
    }

    #[inline(always)]
    pub fn into_varying(self, on: impl Target) -> Varying<C> {
        // SAFETY: a block is an array of values.
        on!(on => unsafe { Self::transpose(on, self.start()) })
    }

    /// The lanes of an array of 16 values, which need be aligned only for their numbers.
    #[inline(always)]
    pub(super) unsafe fn transpose(on: impl Target, start: *const u8) -> Varying<C> {
        // SAFETY: each branch reads numbers, or values, that the array has.
        unsafe {
            if const { C::FORM.is_bool() } {
                Varying::from_mask(Mask::from_plane(
                    on,
                    read_in_registers::<Plane<u8>>(start.cast()).cmp_ne(0),
                ))
            } else if const { C::FORM.is_scalar() } {
                Varying::from_components(
                    #[inline(always)]
                    |_| read_in_registers(start.cast()),
                )
            } else if const { channels::<C>() == 2 } {
                let channels: [_; 2] =
                    load_interleaved(core::slice::from_raw_parts(start.cast(), 2 * LANES));
                Varying::from_components(
                    #[inline(always)]
                    |index| channels[index % 2],
                )
            } else if const { channels::<C>() == 4 } {
                let channels: [_; 4] =
                    load_interleaved(core::slice::from_raw_parts(start.cast(), 4 * LANES));
                Varying::from_components(
                    #[inline(always)]
                    |index| channels[index % 4],
                )
            } else if const { C::FORM.is_planar() } {
                let mut result = Varying::zeroed(PhantomData);
                let to = &mut result;
                each_plane!(C, [C: Class] (to: &'v mut Varying<C>, start: *const u8), |E, offset| {
                    // SAFETY: that is where each lane's value has the number.
                    to.set_plane(offset, Plane::from_fn(#[inline(always)] |lane| unsafe { start.add(lane * C::SIZE + offset).cast::<E>().read_unaligned() }));
                });
                result
            } else {
                let mut result = Varying::zeroed(PhantomData);
                start.copy_to_nonoverlapping(result.start_mut(), LANES * C::SIZE);
                result
            }
        }
    }

    #[inline(always)]
    pub fn lane(&self, lane: usize) -> Uniform<C> {
        // SAFETY: a block is an array of values.
        unsafe { self.start().cast::<Uniform<C>>().add(lane % LANES).read() }
    }

    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, value: Uniform<C>) {
        // SAFETY: as in `lane`.
        unsafe { self.start_mut().cast::<Uniform<C>>().add(lane % LANES).write(value) }
    }

    #[inline(always)]
    pub unsafe fn read<T>(&self, lane: usize, _: PhantomData<T>) -> T {
        // SAFETY: that is its type, and the lane is live.
        unsafe { self.lane(lane).read() }
    }

    #[inline(always)]
    pub unsafe fn write<T>(&mut self, lane: usize, value: &T) {
        // SAFETY: that is its type.
        self.set(lane, unsafe { super::copy(PhantomData, value) });
    }
}
