//! The register types.

use core::arch::x86_64::{
    __m128, __m128d, __m128i, __m256, __m256d, __m256i, __m512, __m512d, __m512i,
};

use crate::Primitive;
use crate::arch::registers::{Register, through};
use crate::types::lane::{Kind, Lane};

macro_rules! registers {
    ($($register:ty),*) => {$(
        // SAFETY: these are plain numbers, or vectors of them.
        unsafe impl Register for $register {}
    )*};
}

registers!(f32, f64, __m128, __m128d, __m128i, __m256, __m256d, __m256i, __m512, __m512d, __m512i);

/// Returns its argument, by way of a register type of the same size.
///
/// LLVM then sees one vector rather than loose lanes. Otherwise it may vectorise the caller's loop
/// across its iterations, with a shuffle for every lane.
#[inline(always)]
pub const fn in_registers<V: Primitive>(value: V) -> V {
    if const { size_of::<V>() < 16 } {
        value
    } else if const { matches!(V::Elem::LANE_KIND, Kind::Float) } {
        by_size::<__m128, __m256, __m512, V>(value)
    } else if const { matches!(V::Elem::LANE_KIND, Kind::Double) } {
        by_size::<__m128d, __m256d, __m512d, V>(value)
    } else {
        by_size::<__m128i, __m256i, __m512i, V>(value)
    }
}

#[inline(always)]
const fn by_size<Small: Register, Medium: Register, Large: Register, V: Primitive>(value: V) -> V {
    if const { size_of::<V>() == size_of::<Small>() } {
        through::<Small, V>(value)
    } else if const { size_of::<V>() == size_of::<Medium>() } {
        through::<Medium, V>(value)
    } else {
        through::<Large, V>(value)
    }
}
