//! The bytes that an access to a field or to some lanes of an element touches.

#![allow(missing_docs, reason = "only generated code uses what has none")]

use core::ops::Range;

use crate::{Lanes, Scalar, Vector, Width};

/// Some of up to 16 adjacent lanes. Anything but a swizzle is one wide lane.
#[derive(Clone, Copy)]
pub struct Part {
    address: usize,
    lane_bytes: usize,
    /// A bit for each.
    lanes: u16,
}

impl Part {
    /// It is within nothing.
    const UNKNOWN: Self = Self { address: 0, lane_bytes: 0, lanes: 0 };

    #[inline(always)]
    pub fn of<P>(place: *const P) -> Self {
        Self::of_bytes(place.addr(), size_of::<P>())
    }

    #[inline(always)]
    pub fn whole<P>(value: &P) -> Self {
        Self::of(value)
    }

    #[inline(always)]
    pub(in crate::kernel) fn of_bytes(address: usize, bytes: usize) -> Self {
        Self { address, lane_bytes: bytes, lanes: 1 }
    }

    /// Reads a place, and says where it is.
    ///
    /// # Safety
    ///
    /// The place must be readable. It need not be aligned.
    #[inline(always)]
    pub unsafe fn take<P: Copy>(place: *const P) -> (P, Self) {
        // SAFETY: the caller promises it.
        (unsafe { place.read_unaligned() }, Self::of(place))
    }

    /// Writes a place, and says where it is.
    ///
    /// # Safety
    ///
    /// The place must be writable. It need not be aligned.
    #[inline(always)]
    pub unsafe fn put<P>(place: *mut P, value: P) -> Self {
        // SAFETY: the caller promises it.
        unsafe {
            // The field of a union may hold no valid value, but it has nothing to drop either.
            let _old = core::mem::needs_drop::<P>().then(|| place.read_unaligned());
            place.write_unaligned(value);
        }
        Self::of(place)
    }

    /// The addresses from the first lane to the last that it has.
    #[inline(always)]
    pub(in crate::kernel) fn extent(self) -> Range<usize> {
        let count = (u16::BITS - self.lanes.leading_zeros()) as usize;
        self.address..self.address.wrapping_add(count * self.lane_bytes)
    }

    /// This with its offset in a value for an address. A `Deref` or an `Index` of the user's may have
    /// led out of the value, and then there is none.
    #[inline(always)]
    pub(in crate::kernel) fn offset_in<T>(self, value: *const T) -> Option<Self> {
        let offset = Self { address: self.address.wrapping_sub(value.addr()), ..self };
        (offset.address <= size_of::<T>() && offset.extent().end <= size_of::<T>())
            .then_some(offset)
    }

    /// The reverse of that.
    #[inline(always)]
    pub(in crate::kernel) fn placed_in(self, whole: Self) -> Self {
        Self { address: whole.address + self.address, ..self }
    }

    /// All ones for each of the bytes from an address on that it has.
    #[inline(always)]
    pub(super) fn mask<const BYTES: usize>(self, first: usize) -> [u8; BYTES] {
        let (Range { start, end }, mut mask) = (self.extent(), [0; BYTES]);
        if first < end && start < first + BYTES {
            for (address, byte) in (first..).zip(&mut mask) {
                let is_in = (start..end).contains(&address)
                    && self.lanes >> ((address - start) / self.lane_bytes) & 1 == 1;
                *byte = if is_in { u8::MAX } else { 0 };
            }
        }
        mask
    }

    /// The addresses of each lane that it has.
    #[inline]
    pub(in crate::kernel) fn runs(self) -> impl Iterator<Item = Range<usize>> {
        let lanes = 0..(u16::BITS - self.lanes.leading_zeros()) as usize;
        lanes.filter(move |lane| self.lanes >> lane & 1 == 1).map(move |lane| {
            let start = self.address + lane * self.lane_bytes;
            start..start + self.lane_bytes
        })
    }
}

/// The lanes that a swizzle or a method names.
#[derive(Clone, Copy)]
pub enum Named {
    /// A bit for each.
    Lanes(u16),
    LowerHalf,
    UpperHalf,
}

/// A place that may be a vector.
pub struct Located<P>(pub *const P);

impl<T: Scalar, const N: usize> Located<Vector<T, N>>
where
    Lanes<N>: Width,
{
    #[inline(always)]
    pub fn __lanes(self, named: Named) -> Part {
        let lower = (1 << N.div_ceil(2)) - 1;
        let lanes = match named {
            Named::Lanes(lanes) => lanes,
            Named::LowerHalf => lower,
            Named::UpperHalf => !lower,
        };
        Part {
            address: self.0.addr(),
            lane_bytes: size_of::<T>(),
            lanes: lanes & u16::MAX >> (16 - N),
        }
    }
}

/// For a type of the user's, whose method only has the name of a lane.
pub trait NoVector: Sized {
    #[inline(always)]
    fn __lanes(self, _: Named) -> Part {
        Part::UNKNOWN
    }
}

impl<P> NoVector for Located<P> {}
