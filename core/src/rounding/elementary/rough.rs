//! Rounding a double that is known only roughly, to a float or a half.

use crate::arch::accelerate;
use crate::builtins::convert::{convert, convert_rounded};
use crate::builtins::lanes::mask_bits;
use crate::overload;
use crate::types::extremes::{greater, lesser};
use crate::types::masked::first_lanes;
use crate::types::mode::{Mode, Rounding};

/// The relative error of every [`Function::rough`](super::Function::rough) is below 2 to minus this power.
pub const BITS: u32 = 37;

/// That error, in last places of a double.
const MARGIN: u64 = 1 << (f64::MANTISSA_DIGITS - BITS);
/// The last place of a float, in those of a double.
const SPAN: u64 = 1 << (f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS);

/// The rounded value, and a bit for each lane where the exact result must round to it too.
#[overload(types(f16, f32), any_width, trait = RoundRough)]
pub fn round<R: Rounding>(rough: Gen::With<f64>, mode: R) -> (Gen, u32) {
    let (bits, is_nearest) = (rough.as_unsigned(), matches!(R::MODE, Mode::NearestEven));
    // The rounding changes at each float, or to nearest half way between them. A half's ties are floats too.
    let change = if is_nearest && Gen::LANE_BITS == 32 { SPAN / 2 } else { 0 };
    let is_undecided = ((bits + (change + MARGIN)) & (SPAN - 2 * MARGIN)).cmp_eq(0);
    let result = match Gen {
        f16 => convert_rounded(rough, mode),
        f32 => to_float(rough, mode),
    };
    (result, first_lanes(Gen::LANES) & !mask_bits(is_undecided))
}

/// In a directed mode the value is strictly between two normal floats, which spares most of a conversion's steps.
#[overload(types(f64), any_width)]
fn to_float<R: Rounding>(value: Gen, mode: R) -> Gen::With<f32> {
    if const { matches!(R::MODE, Mode::NearestEven) } {
        return convert(value);
    }
    if const { Gen::LANES > 1 } {
        accelerate!(return to_float(value, mode), |converted| converted);
    }
    let inward = Gen::from_unsigned(value.as_unsigned() & !(SPAN - 1));
    let outward = Gen::from_unsigned(value.as_unsigned() | (SPAN - 1));
    convert(match R::MODE {
        Mode::Upward => greater(inward, outward),
        Mode::Downward => lesser(inward, outward),
        _ => inward,
    })
}
