//! The register types.

use core::arch::aarch64::*;

use crate::Primitive;
use crate::arch::registers::{Register, copy_as};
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

/// Copies a vector of at least 16 bytes in registers of its lanes' type.
///
/// # Safety
///
/// The pointers must be valid for a `V`, but need not be aligned.
#[inline(always)]
pub const unsafe fn copy_in_registers<V: Primitive>(from: *const V, to: *mut V) {
    // SAFETY: the caller promises it.
    unsafe {
        if const { V::Elem::LANE_KIND.is(Kind::Float) } {
            copy_as::<float32x4_t, V>(from, to)
        } else if const { V::Elem::LANE_KIND.is(Kind::Double) } {
            copy_as::<float64x2_t, V>(from, to)
        } else if const { V::LANE_BITS == 8 } {
            copy_as::<uint8x16_t, V>(from, to)
        } else if const { V::LANE_BITS == 16 } {
            copy_as::<uint16x8_t, V>(from, to)
        } else if const { V::LANE_BITS == 32 } {
            copy_as::<uint32x4_t, V>(from, to)
        } else {
            copy_as::<uint64x2_t, V>(from, to)
        }
    }
}
