//! Runs of bits within a lane.

use crate::types::cast::cast;
use crate::types::lanewise::{bitand, bitxor, shl, shr, sub};
use crate::{IntegerScalar, Primitive, overload};

/// The part of a field that lies within a lane, as values of the unsigned type `U`.
struct Field<U> {
    offset: U,
    /// A one for each bit of the field, from bit 0 up.
    ones: U,
    /// The highest of those.
    sign: U,
}

impl<U: Primitive<Elem: IntegerScalar>> Field<U> {
    #[inline(always)]
    fn new(offset: u32, count: u32) -> Self {
        let count = count.min(U::LANE_BITS.saturating_sub(offset));
        let ones = !u64::MAX.unbounded_shl(count);
        let [offset, ones, sign] = [offset.into(), ones, ones ^ ones >> 1];
        Self {
            offset: U::splat(cast(offset)),
            ones: U::splat(cast(ones)),
            sign: U::splat(cast(sign)),
        }
    }

    #[inline(always)]
    fn read(&self, base: U) -> U {
        bitand(shr(base, self.offset), self.ones)
    }

    #[inline(always)]
    fn read_signed(&self, base: U) -> U {
        sub(bitxor(self.read(base), self.sign), self.sign)
    }

    #[inline(always)]
    fn write(&self, base: U, value: U) -> U {
        let changes = bitxor(base, shl(value, self.offset));
        bitxor(base, bitand(changes, shl(self.ones, self.offset)))
    }
}

/// `base`, with `count` bits from bit `offset` up replaced by the low bits of `insert`.
///
/// A field that would pass the top of the lane ends there.
#[must_use]
#[overload(types(integers), any_width)]
pub fn bitfield_insert(base: Gen, insert: Gen, offset: u32, count: u32) -> Gen {
    Gen::from_unsigned(Field::new(offset, count).write(base.as_unsigned(), insert.as_unsigned()))
}

/// `count` bits from bit `offset` up, as a signed number. No bits give 0.
///
/// A field that would pass the top of the lane ends there.
#[must_use]
#[overload(types(integers), any_width)]
pub fn bitfield_extract_signed(base: Gen, offset: u32, count: u32) -> Gen::Signed {
    Field::new(offset, count).read_signed(base.as_unsigned()).as_signed()
}

/// `count` bits from bit `offset` up, as an unsigned number. No bits give 0.
///
/// A field that would pass the top of the lane ends there.
#[must_use]
#[overload(types(integers), any_width)]
pub fn bitfield_extract_unsigned(base: Gen, offset: u32, count: u32) -> Gen::Unsigned {
    Field::new(offset, count).read(base.as_unsigned())
}
