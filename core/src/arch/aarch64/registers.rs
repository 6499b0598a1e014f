//! The register types.

use core::arch::aarch64::*;

use crate::Primitive;
use crate::arch::registers::{Register, through};
use crate::types::lane::{Kind, Lane};

macro_rules! registers {
    ($($register:ty),*) => {$(
        // SAFETY: these are plain vectors of numbers.
        unsafe impl Register for $register {}
    )*};
}

registers!(int8x16_t, int16x8_t, int32x4_t, int64x2_t);
registers!(uint8x16_t, uint16x4_t, uint16x8_t, uint32x4_t, uint64x2_t);
registers!(float16x8_t, float32x4_t, float64x2_t);

/// Returns its argument, by way of registers of its lanes' type.
///
/// LLVM then sees vectors rather than loose lanes. Otherwise it may vectorise the caller's loop
/// across its iterations, with a shuffle for every lane.
#[inline(always)]
pub const fn in_registers<V: Primitive>(value: V) -> V {
    if const { size_of::<V>() < 16 } {
        value
    } else if const { V::Elem::LANE_KIND.is(Kind::Float) } {
        through::<float32x4_t, V>(value)
    } else if const { V::Elem::LANE_KIND.is(Kind::Double) } {
        through::<float64x2_t, V>(value)
    } else if const { V::LANE_BITS == 8 } {
        through::<uint8x16_t, V>(value)
    } else if const { V::LANE_BITS == 16 } {
        through::<uint16x8_t, V>(value)
    } else if const { V::LANE_BITS == 32 } {
        through::<uint32x4_t, V>(value)
    } else {
        through::<uint64x2_t, V>(value)
    }
}
