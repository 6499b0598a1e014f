//! Conversions to and from the register types of `core::arch`. They need no processor feature.

#![allow(unused_macros, reason = "a target may have no register types")]

macro_rules! conversions {
    ($($register:ident: $($vector:ident)*;)*) => {$($(
        impl From<$register> for super::$vector {
            #[inline(always)]
            fn from(register: $register) -> Self {
                // SAFETY: the sizes are equal, and any bits make a valid value of either type.
                unsafe { core::mem::transmute(register) }
            }
        }

        impl From<super::$vector> for $register {
            #[inline(always)]
            fn from(vector: super::$vector) -> Self {
                // SAFETY: as above.
                unsafe { core::mem::transmute(vector) }
            }
        }
    )*)*};
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
const _: () = {
    #[cfg(target_arch = "x86")]
    use core::arch::x86::*;
    #[cfg(target_arch = "x86_64")]
    use core::arch::x86_64::*;

    conversions! {
        __m128: Float4;
        __m256: Float8;
        __m512: Float16;
        __m128d: Double2;
        __m256d: Double4;
        __m512d: Double8;
        __m128i: Char16 UChar16 Short8 UShort8 Half8 Int4 UInt4 Long2 ULong2;
        __m256i: Short16 UShort16 Half16 Int8 UInt8 Long4 ULong4;
        __m512i: Int16 UInt16 Long8 ULong8;
    }
};

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
const _: () = {
    use core::arch::aarch64::*;

    conversions! {
        int8x8_t: Char8; int16x4_t: Short4; int32x2_t: Int2;
        uint8x8_t: UChar8; uint16x4_t: UShort4; uint32x2_t: UInt2;
        float16x4_t: Half4; float32x2_t: Float2;
        int8x16_t: Char16; int16x8_t: Short8; int32x4_t: Int4; int64x2_t: Long2;
        uint8x16_t: UChar16; uint16x8_t: UShort8; uint32x4_t: UInt4; uint64x2_t: ULong2;
        float16x8_t: Half8; float32x4_t: Float4; float64x2_t: Double2;
    }
};

#[cfg(target_arch = "wasm32")]
const _: () = {
    use core::arch::wasm32::v128;

    conversions! {
        v128: Char16 UChar16 Short8 UShort8 Half8 Int4 UInt4 Float4 Long2 ULong2 Double2;
    }
};
