//! Square roots, which `core` does not have.

use super::wide::Wide;
use crate::types::mode::Mode;

/// Rounds to nearest. A double has more than twice a float's digits, so this serves floats too.
pub fn double(value: f64) -> f64 {
    if value < 0.0 {
        f64::NAN
    } else if value == 0.0 || !value.is_finite() {
        value + value
    } else {
        Wide::from(value).sqrt().round(Mode::NearestEven)
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    /// x86 never takes this path, so the conformance suite does not reach it there.
    #[test]
    fn agrees_with_the_processor() {
        let spread = (0..200_000u64).map(|index| index.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let squares = (1..2000u64).map(|root| ((root * root) as f64).to_bits());
        let near_squares = squares.flat_map(|bits| [bits - 1, bits, bits + 1]);
        let edges = [0.0, -0.0, 5e-324, f64::MAX, f64::INFINITY, -f64::INFINITY].map(f64::to_bits);
        for value in spread.chain(near_squares).chain(edges).map(f64::from_bits) {
            let (ours, theirs) = (super::double(value), value.sqrt());
            assert!(
                ours.to_bits() == theirs.to_bits() || ours.is_nan() && theirs.is_nan(),
                "{value:e}"
            );
        }
    }
}
