//! Slices of 2/π, for reducing large angles.

use crate::builtins::math::ldexp;
use crate::wrap;

/// The fraction bits of 2/π, from `tools/coefficients.py`.
const WORDS: [u64; 19] = [
    0xA2F9_836E_4E44_1529,
    0xFC27_57D1_F534_DDC0,
    0xDB62_9599_3C43_9041,
    0xFE51_63AB_DEBB_C561,
    0xB724_6E3A_424D_D2E0,
    0x0649_2EEA_09D1_921C,
    0xFE1D_EB1C_B129_A73E,
    0xE882_35F5_2EBB_4484,
    0xE99C_7026_B45F_7E41,
    0x3991_D639_8353_39F4,
    0x9C84_5F8B_BDF9_283B,
    0x1FF8_97FF_DE05_980F,
    0xEF2F_118B_5A0A_6D1F,
    0x6D36_7ECF_27CB_09B7,
    0x4F46_3F66_9E5F_EA2D,
    0x7527_BAC7_EBE5_F17B,
    0x3D07_39F7_8A52_92EA,
    0x6BFB_5FB1_1F8D_5D08,
    0x5603_3046_FC7B_6BAB,
];
const SLICE_BITS: i32 = 53;
/// A slice that starts here or later is zero.
const END: i32 = 1120;
/// For each step of the exponent field above this, one more bit gives only whole turns.
const LAST_FIELD_WITHOUT_SKIP: i32 = 1077;
/// From this exponent field on, slices are scaled up to stay normal.
const FIRST_SCALED_FIELD: i32 = 1968;

/// The 53-bit slice number `segment` (modulo 32) of 2/π, in its place value.
///
/// Slices start after the leading bits that only add whole turns to `x * 2/π`, so only the exponent
/// field of `x` matters. From `|x| = 2^945` on, the result is multiplied by `2^128`. A slice that
/// would start 1120 or more bits after the point is zero.
///
/// ```
/// use gentype::intrinsics::trig_preop;
///
/// let (first, second) = (trig_preop(1.0f64, 0), trig_preop(1.0f64, 1));
/// assert_eq!(first + second, std::f64::consts::FRAC_2_PI);
/// ```
#[must_use]
#[wrap(f64 = slice)]
pub fn trig_preop(x: Gen, segment: Gen::With<i32>) -> Gen;

#[inline]
fn slice(x: f64, segment: i32) -> f64 {
    let field = (x.abs().to_bits() >> 52) as i32;
    let start = SLICE_BITS * (segment & 31) + (field - LAST_FIELD_WITHOUT_SKIP).max(0);
    if start >= END {
        return 0.0;
    }
    let word = start as usize / 64;
    let window = u128::from(WORDS[word]) << 64 | u128::from(WORDS[word + 1]);
    let digits = (window << (start % 64) >> (128 - SLICE_BITS)) as i64;
    let boost = if field >= FIRST_SCALED_FIELD { 128 } else { 0 };
    ldexp(digits as f64, boost - SLICE_BITS - start)
}
