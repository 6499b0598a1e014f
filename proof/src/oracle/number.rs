//! Between bits and MPFR's numbers.

use gentype_tests::format::Format;
use gentype_tests::reference::intrinsics::nearest;
use gentype_tests::reference::precise::Precise;
use rug::Float;

/// Enough bits to hold `a * b + c` exactly for any doubles.
const EXACT: u32 = 3300;

/// A number with room for exact sums and products.
pub fn exact(x: f64) -> Float {
    Float::with_val(EXACT, x)
}

/// The lane that is nearest to a number, with ties to even.
pub fn rounded(format: Format, x: &Float) -> u64 {
    match (format, x.get_exp()) {
        (Format::Float(_), None) => nearest(format, x.to_f64()),
        (Format::Float(_), Some(exponent)) => {
            let last_place = (exponent - 1).max(1 - format.bias()) - format.fraction_bits() as i32;
            nearest(format, ((x.clone() >> last_place).round_even() << last_place).to_f64())
        }
        _ => format.wrap(x.to_f64() as i128),
    }
}

/// The leading 106 bits of a number.
pub fn precise(x: &Float) -> Precise {
    let Some(exponent) = x.get_exp() else { return Precise::exactly(x.to_f64()) };
    let mantissa = x.clone() >> exponent;
    let head = mantissa.to_f64();
    Precise::new(head, (mantissa - head).to_f64(), exponent)
}
