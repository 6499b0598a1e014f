//! Slices of 2/π, for reducing large angles.

use crate::builtins::math::{TWO_OVER_PI, ldexp};
use crate::wrap;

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
    let window = u128::from(TWO_OVER_PI[word]) << 64 | u128::from(TWO_OVER_PI[word + 1]);
    let digits = (window << (start % 64) >> (128 - SLICE_BITS)) as i64;
    let boost = if field >= FIRST_SCALED_FIELD { 128 } else { 0 };
    ldexp(digits as f64, boost - SLICE_BITS - start)
}
