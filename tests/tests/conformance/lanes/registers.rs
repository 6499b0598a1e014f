//! Conversions to and from the register types of `core::arch`.

use gentype::prelude::*;
use gentype_tests::check::Value;
use gentype_tests::inputs::Random;

#[test]
fn registers_keep_the_lanes_in_order() {
    #[cfg(target_arch = "aarch64")]
    use core::arch::aarch64::*;
    #[cfg(target_arch = "x86_64")]
    use core::arch::x86_64::*;

    fn bytes_of<R>(register: &R) -> &[u8] {
        // SAFETY: a register has no padding.
        unsafe { std::slice::from_raw_parts(std::ptr::from_ref(register).cast(), size_of::<R>()) }
    }
    let lanes = [(); 16].map({
        let mut random = Random(37);
        move |()| random.bits()
    });
    macro_rules! both_ways {
        ($($register:ident: $($V:ident)*;)*) => {$($(
            let register = $register::from($V::load(&lanes));
            assert_eq!(bytes_of(&register), bytes_of(&$V::load(&lanes)));
            assert_eq!(bytes_of(&register), bytes_of(&$V::from(register)));
        )*)*};
    }
    #[cfg(target_arch = "x86_64")]
    {
        both_ways! {
            __m128: Float4; __m256: Float8; __m512: Float16;
            __m128d: Double2; __m256d: Double4; __m512d: Double8;
            __m128i: Char16 UChar16 Short8 UShort8 Half8 Int4 UInt4 Long2 ULong2;
            __m256i: Short16 UShort16 Half16 Int8 UInt8 Long4 ULong4;
            __m512i: Int16 UInt16 Long8 ULong8;
        }
        // SAFETY: every x86-64 processor has SSE2.
        let sum =
            unsafe { _mm_add_epi32(Int4::new(1, 2, 3, 4).into(), _mm_setr_epi32(10, 0, 0, 40)) };
        assert_eq!(Int4::from(sum), Int4::new(11, 2, 3, 44));
    }
    #[cfg(target_arch = "aarch64")]
    both_ways! {
        int8x8_t: Char8; int16x4_t: Short4; int32x2_t: Int2;
        uint8x8_t: UChar8; uint16x4_t: UShort4; uint32x2_t: UInt2;
        float16x4_t: Half4; float32x2_t: Float2;
        int8x16_t: Char16; int16x8_t: Short8; int32x4_t: Int4; int64x2_t: Long2;
        uint8x16_t: UChar16; uint16x8_t: UShort8; uint32x4_t: UInt4; uint64x2_t: ULong2;
        float16x8_t: Half8; float32x4_t: Float4; float64x2_t: Double2;
    }
}
