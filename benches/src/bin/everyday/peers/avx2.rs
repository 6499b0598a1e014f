//! 256-bit registers, under the names that `avx512` has too.

use std::arch::x86_64::*;
pub use std::arch::x86_64::{
    __m128i as Halves, __m256 as Floats, __m256i as Integers, _mm256_add_epi16 as add_16,
    _mm256_add_ps as add, _mm256_adds_epi8 as add_saturating_8, _mm256_and_ps as both,
    _mm256_and_ps as keep, _mm256_and_si256 as and, _mm256_cmp_ps as compare,
    _mm256_cvtph_ps as from_halves, _mm256_cvtps_ph as to_halves, _mm256_fmadd_ps as fmadd,
    _mm256_madd_epi16 as dot_16, _mm256_maddubs_epi16 as dot_8, _mm256_max_ps as max,
    _mm256_mul_ps as mul, _mm256_mullo_epi16 as mul_16, _mm256_or_si256 as or,
    _mm256_packus_epi16 as pack_16, _mm256_packus_epi32 as pack_32,
    _mm256_permutevar8x32_epi32 as permute_32, _mm256_set1_epi8 as splat_8,
    _mm256_set1_epi16 as splat_16, _mm256_set1_epi32 as splat_32, _mm256_set1_ps as splat,
    _mm256_shuffle_epi8 as shuffle_8, _mm256_slli_epi16 as left_16, _mm256_slli_epi32 as left_32,
    _mm256_srli_epi16 as right_16, _mm256_sub_ps as sub,
};

use bytemuck::cast;

pub const LANES: usize = 8;
pub const BYTES: usize = 32;

/// For each mask, the numbers of its lanes.
static CHOSEN: [__m256i; 256] = {
    let mut table = [[0u32; LANES]; 256];
    let mut mask = 0;
    while mask < 256 {
        let (mut rest, mut count) = (mask, 0);
        while rest != 0 {
            table[mask][count] = rest.trailing_zeros();
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        mask += 1;
    }
    // SAFETY: any bits are a register.
    unsafe { std::mem::transmute(table) }
};

with_avx2!(
    pub fn bits(mask: Floats) -> u32 {
        _mm256_movemask_ps(mask) as u32
    }

    pub fn count_where(counts: Integers, mask: Floats) -> Integers {
        _mm256_sub_epi32(counts, cast(mask))
    }

    pub fn compress(mask: Floats, x: Floats) -> Floats {
        _mm256_permutevar8x32_ps(x, CHOSEN[bits(mask) as u8 as usize])
    }

    pub fn sum_of_lanes(x: Floats) -> f32 {
        let x = _mm_add_ps(_mm256_castps256_ps128(x), _mm256_extractf128_ps::<1>(x));
        let x = _mm_add_ps(x, _mm_movehl_ps(x, x));
        _mm_cvtss_f32(_mm_add_ss(x, _mm_movehdup_ps(x)))
    }

    pub fn max_of_lanes(x: Floats) -> f32 {
        let x = _mm_max_ps(_mm256_castps256_ps128(x), _mm256_extractf128_ps::<1>(x));
        let x = _mm_max_ps(x, _mm_movehl_ps(x, x));
        _mm_cvtss_f32(_mm_max_ss(x, _mm_movehdup_ps(x)))
    }

    fn first_lanes(count: usize) -> Integers {
        _mm256_cmpgt_epi32(splat_32(count as i32), _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7))
    }

    pub fn load_rest(rest: &[f32], fill: f32) -> Floats {
        let mask = first_lanes(rest.len());
        // SAFETY: the mask has only lanes that the slice has.
        let loaded = unsafe { _mm256_maskload_ps(rest.as_ptr(), mask) };
        _mm256_blendv_ps(splat(fill), loaded, cast(mask))
    }

    pub fn store_rest(rest: &mut [f32], x: Floats) {
        // SAFETY: the mask has only lanes that the slice has.
        unsafe { _mm256_maskstore_ps(rest.as_mut_ptr(), first_lanes(rest.len()), x) }
    }

    pub fn equal_bytes(a: Integers, b: Integers) -> u64 {
        u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b)) as u32)
    }

    pub fn any_equal_byte(block: [Integers; 4], x: Integers) -> bool {
        let [a, b, c, d] = block;
        let equal = |bytes| _mm256_cmpeq_epi8(bytes, x);
        _mm256_movemask_epi8(or(or(equal(a), equal(b)), or(equal(c), equal(d)))) != 0
    }

    pub fn count_equal_bytes(counts: Integers, a: Integers, b: Integers) -> Integers {
        _mm256_sub_epi8(counts, _mm256_cmpeq_epi8(a, b))
    }

    pub fn sum_of_bytes(x: Integers) -> u64 {
        cast::<_, [u64; 4]>(_mm256_sad_epu8(x, splat_8(0))).into_iter().sum()
    }
);
