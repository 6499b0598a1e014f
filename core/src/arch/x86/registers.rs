//! The register types.

use core::arch::x86_64::{
    __m128, __m128d, __m128i, __m256, __m256d, __m256i, __m512, __m512d, __m512i,
};

use crate::Primitive;
use crate::arch::registers::{Register, copy_as};
use crate::types::lane::{Kind, Lane};

macro_rules! registers {
    ($($register:ty),*) => {$(
        // SAFETY: these are plain numbers, or vectors of them.
        unsafe impl Register for $register {}
    )*};
}

registers!(f32, f64, __m128, __m128d, __m128i, __m256, __m256d, __m256i, __m512, __m512d, __m512i);

/// Copies a vector of at least 16 bytes in registers, those of floats if its lanes have 32 bits.
///
/// To LLVM an integer register has 64-bit lanes, and it loses track of shuffles across a change of
/// lane size.
///
/// # Safety
///
/// The pointers must be valid for a `V`, but need not be aligned.
#[inline(always)]
pub const unsafe fn copy_in_registers<V: Primitive>(from: *const V, to: *mut V) {
    macro_rules! by_size {
        ($small:ty, $medium:ty, $large:ty) => {
            if const { size_of::<V>() == 16 } {
                copy_as::<$small, V>(from, to)
            } else if const { size_of::<V>() == 32 } {
                copy_as::<$medium, V>(from, to)
            } else {
                copy_as::<$large, V>(from, to)
            }
        };
    }
    // SAFETY: the caller promises it.
    unsafe {
        if const { V::LANE_BITS == 32 } {
            by_size!(__m128, __m256, __m512)
        } else if const { matches!(V::Elem::LANE_KIND, Kind::Double) } {
            by_size!(__m128d, __m256d, __m512d)
        } else {
            by_size!(__m128i, __m256i, __m512i)
        }
    }
}
