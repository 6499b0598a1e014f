//! The low-level operations that have one right answer, on raw bits.

use std::cmp::Ordering::Less;
use std::sync::LazyLock;

use num_bigint::BigInt;
use rustc_apfloat::ieee::{Double, Quad};
use rustc_apfloat::{Float, FloatConvert};

use super::Mode::NearestEven;
use super::{convert_float, extreme, sub};
use crate::format::{DOUBLE, Format};

/// The value of a float of any format.
pub fn value(format: Format, x: u64) -> f64 {
    f64::from_bits(convert_float(format, DOUBLE, x, NearestEven))
}

/// The float of a format that is nearest to a value.
pub fn nearest(format: Format, x: f64) -> u64 {
    convert_float(DOUBLE, format, x.to_bits(), NearestEven)
}

/// The one bit of a float's class.
pub fn class(format: Format, x: u64) -> u32 {
    let magnitude = format.magnitude(x);
    let (negative, positive) = match magnitude {
        _ if format.is_nan(x) => return if x & format.quiet_bit() == 0 { 1 } else { 2 },
        _ if magnitude == format.infinity() => (2, 9),
        0 => (5, 6),
        _ if magnitude >> format.fraction_bits() == 0 => (4, 7),
        _ => (3, 8),
    };
    1 << if x == magnitude { positive } else { negative }
}

/// The middle value, or with a NaN the least of the others.
pub fn median(format: Format, mut three: [u64; 3]) -> u64 {
    if three.iter().any(|&x| format.is_nan(x)) {
        return extreme(format, Less, extreme(format, Less, three[0], three[1]), three[2]);
    }
    three.sort_by(|&a, &b| value(format, a).total_cmp(&value(format, b)));
    three[1]
}

/// What lies above the floor, kept below one.
pub fn fraction(format: Format, x: u64) -> u64 {
    if format.magnitude(x) == format.infinity() {
        return 0;
    }
    let rest = sub(format, x, nearest(format, value(format, x).floor()), NearestEven);
    rest - u64::from(rest == format.power_of_two(0))
}

/// The mantissa and the exponent.
pub fn frexp(format: Format, x: u64) -> (u64, i32) {
    let wide = Double::from_bits(value(format, x).to_bits().into());
    if !wide.is_finite_non_zero() {
        return (x, 0);
    }
    let exponent = wide.ilogb() + 1;
    (ldexp(format, x, -exponent), exponent)
}

/// `x * 2^n`. It is exact in a quad, and a double holds it wherever a narrower format can.
pub fn ldexp(format: Format, x: u64, n: i32) -> u64 {
    let wide = Double::from_bits(value(format, x).to_bits().into());
    let quad: Quad = wide.convert(&mut false).value;
    let scaled: Double = quad.scalbn(n.clamp(-5000, 5000)).convert(&mut false).value;
    convert_float(DOUBLE, format, scaled.to_bits() as u64, NearestEven)
}

/// How many fraction bits [`PI`] has.
pub const PI_BITS: u32 = 1400;

/// π in fixed point, by Machin's formula. Its last dozen bits are wrong.
pub static PI: LazyLock<BigInt> = LazyLock::new(|| {
    let arctangent_of_inverse = |n: i32| {
        let (mut power, mut sum) = ((BigInt::from(1) << PI_BITS) / n, BigInt::ZERO);
        for odd in (1..PI_BITS).step_by(2) {
            sum += &power / odd;
            power /= -n * n;
        }
        sum
    };
    arctangent_of_inverse(5) * 16 - arctangent_of_inverse(239) * 4
});

/// A slice of 2/π.
pub fn trig_preop(x: u64, segment: i32) -> u64 {
    let field = (x >> 52 & 0x7FF) as i32;
    let start = 53 * segment.rem_euclid(32) + (field - 1077).max(0);
    if start >= 1120 {
        return 0;
    }
    let leading = (BigInt::from(2) << (PI_BITS as i32 + start + 53)) / &*PI;
    let digits = leading.iter_u64_digits().next().unwrap_or(0) % (1 << 53);
    ldexp(DOUBLE, (digits as f64).to_bits(), if field >= 1968 { 128 } else { 0 } - 53 - start)
}
