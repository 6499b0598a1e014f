//! 512-bit registers, under the names that `avx2` has too.

use std::arch::x86_64::*;
pub use std::arch::x86_64::{
    __m256i as Halves, __m512 as Floats, __m512i as Integers, _kand_mask16 as both,
    _mm512_add_epi16 as add_16, _mm512_add_ps as add, _mm512_adds_epi8 as add_saturating_8,
    _mm512_and_si512 as and, _mm512_cmp_ps_mask as compare, _mm512_cmpeq_epi8_mask as equal_bytes,
    _mm512_cvtph_ps as from_halves, _mm512_cvtps_ph as to_halves, _mm512_fmadd_ps as fmadd,
    _mm512_madd_epi16 as dot_16, _mm512_maddubs_epi16 as dot_8, _mm512_maskz_mov_ps as keep,
    _mm512_max_ps as max, _mm512_mul_ps as mul, _mm512_mullo_epi16 as mul_16,
    _mm512_or_si512 as or, _mm512_packus_epi16 as pack_16, _mm512_packus_epi32 as pack_32,
    _mm512_reduce_add_ps as sum_of_lanes, _mm512_reduce_max_ps as max_of_lanes,
    _mm512_set1_epi8 as splat_8, _mm512_set1_epi16 as splat_16, _mm512_set1_epi32 as splat_32,
    _mm512_set1_ps as splat, _mm512_shuffle_epi8 as shuffle_8, _mm512_slli_epi16 as left_16,
    _mm512_slli_epi32 as left_32, _mm512_srli_epi16 as right_16, _mm512_sub_ps as sub,
};

pub const LANES: usize = 16;
pub const BYTES: usize = 64;

with_avx512!(
    pub fn bits(mask: __mmask16) -> u32 {
        mask.into()
    }

    pub fn count_where(counts: Integers, mask: __mmask16) -> Integers {
        _mm512_mask_add_epi32(counts, mask, counts, splat_32(1))
    }

    /// The form that zeroes has a false dependency on Zen 4, and the one that stores is slow there.
    pub fn compress(mask: __mmask16, x: Floats) -> Floats {
        _mm512_mask_compress_ps(x, mask, x)
    }

    pub fn permute_32(x: Integers, indices: Integers) -> Integers {
        _mm512_permutexvar_epi32(indices, x)
    }

    fn first_lanes(count: usize) -> __mmask16 {
        _bzhi_u32(0xFFFF, count as u32) as __mmask16
    }

    pub fn load_rest(rest: &[f32], fill: f32) -> Floats {
        // SAFETY: the mask has only lanes that the slice has.
        unsafe { _mm512_mask_loadu_ps(splat(fill), first_lanes(rest.len()), rest.as_ptr()) }
    }

    pub fn store_rest(rest: &mut [f32], x: Floats) {
        // SAFETY: the mask has only lanes that the slice has.
        unsafe { _mm512_mask_storeu_ps(rest.as_mut_ptr(), first_lanes(rest.len()), x) }
    }

    pub fn any_equal_byte(block: [Integers; 4], x: Integers) -> bool {
        let [a, b, c, d] = block;
        let equal = |bytes| equal_bytes(bytes, x);
        equal(a) | equal(b) | equal(c) | equal(d) != 0
    }

    pub fn count_equal_bytes(counts: Integers, a: Integers, b: Integers) -> Integers {
        _mm512_mask_add_epi8(counts, equal_bytes(a, b), counts, splat_8(1))
    }

    pub fn sum_of_bytes(x: Integers) -> u64 {
        _mm512_reduce_add_epi64(_mm512_sad_epu8(x, splat_8(0))) as u64
    }
);
