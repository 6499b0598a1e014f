//! The math and common functions that have one right answer, on raw bits.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use num_bigint::BigUint;
use rustc_apfloat::ieee::{Double, Half, Single};
use rustc_apfloat::{Float, Round};

use super::Mode::{Downward, NearestEven, TowardZero};
use super::intrinsics::{fraction, ldexp, nearest, value};
use super::{add, compare, div, extreme, mul, sub, whole};
use crate::format::Format;

fn nan(format: Format) -> u64 {
    format.infinity() | format.quiet_bit()
}

fn wide(format: Format, x: u64) -> Double {
    Double::from_bits(value(format, x).to_bits().into())
}

/// Ties away from zero.
pub fn round(format: Format, x: u64) -> u64 {
    let rounded = wide(format, x).round_to_integral(Round::NearestTiesToAway).value;
    nearest(format, f64::from_bits(rounded.to_bits() as u64))
}

/// The fraction that `fract` gives.
pub fn fract(format: Format, x: u64) -> u64 {
    let keeps_sign = [0, format.infinity()].contains(&format.magnitude(x));
    if keeps_sign { x & format.top_bit() } else { fraction(format, x) }
}

/// The whole part that `fract` gives.
pub fn floor(format: Format, x: u64) -> u64 {
    whole(format, x, Downward)
}

/// The whole part that `modf` gives.
pub fn trunc(format: Format, x: u64) -> u64 {
    whole(format, x, TowardZero)
}

/// The fraction that `modf` gives.
pub fn modf(format: Format, x: u64) -> u64 {
    let size = format.magnitude(x);
    let is_whole = size == trunc(format, size) && !format.is_nan(x);
    if is_whole { x & format.top_bit() } else { sub(format, x, trunc(format, x), NearestEven) }
}

/// The positive difference.
pub fn fdim(format: Format, x: u64, y: u64) -> u64 {
    match compare(format, x, y) {
        None => nan(format),
        Some(Greater) => sub(format, x, y, NearestEven),
        Some(_) => 0,
    }
}

/// `minmag` for `Less`, and `maxmag` for `Greater`.
pub fn extreme_magnitude(format: Format, side: Ordering, x: u64, y: u64) -> u64 {
    match compare(format, format.magnitude(x), format.magnitude(y)) {
        None | Some(Equal) => extreme(format, side, x, y),
        Some(order) if order == side => x,
        Some(_) => y,
    }
}

/// The neighbour of `x` on the side of `toward`.
pub fn nextafter(format: Format, x: u64, toward: u64) -> u64 {
    fn neighbour<F: Float>(x: u64, side: Ordering) -> u64 {
        let x = F::from_bits(x.into());
        (if side == Less { x.next_up() } else { x.next_down() }).value.to_bits() as u64
    }
    match (compare(format, x, toward), format.bits()) {
        (None, _) => nan(format),
        (Some(Equal), _) => toward,
        (Some(side), 16) => neighbour::<Half>(x, side),
        (Some(side), 32) => neighbour::<Single>(x, side),
        (Some(side), _) => neighbour::<Double>(x, side),
    }
}

/// The exponent as an integer.
pub fn ilogb(format: Format, x: u64) -> i32 {
    match wide(format, x) {
        x if x.is_zero() => i32::MIN,
        x if x.is_finite() => x.ilogb(),
        _ => i32::MAX,
    }
}

/// The exponent as a float.
pub fn logb(format: Format, x: u64) -> u64 {
    match ilogb(format, x) {
        i32::MIN => format.infinity() | format.top_bit(),
        i32::MAX => format.magnitude(x),
        exponent => nearest(format, exponent.into()),
    }
}

/// What is left of `x` after `y` times their truncated or nearest quotient, and the low seven bits
/// of that quotient with its sign.
pub fn remainder(format: Format, x: u64, y: u64, to_nearest: bool) -> (u64, i32) {
    let (x_size, y_size) = (format.magnitude(x), format.magnitude(y));
    if x_size >= format.infinity() || y_size > format.infinity() || y_size == 0 {
        return (nan(format), 0);
    } else if y_size == format.infinity() {
        return (x, 0);
    }
    // Both as multiples of the least subnormal.
    let [dividend, divisor] = [x_size, y_size].map(|size| {
        let scale = (size >> format.fraction_bits()).saturating_sub(1);
        BigUint::from(size - (scale << format.fraction_bits())) << scale
    });
    let (mut quotient, mut rest) = (&dividend / &divisor, &dividend % &divisor);
    let mut sign = x & format.top_bit();
    if to_nearest && (&rest * 2u8 + u8::from(quotient.bit(0))) > divisor {
        (quotient, rest, sign) = (quotient + 1u8, divisor - rest, sign ^ format.top_bit());
    }
    let zeros = rest.trailing_zeros().unwrap_or(0);
    let digits = u64::try_from(rest >> zeros).expect("a remainder is exact");
    let least = 1 - format.bias() - format.fraction_bits() as i32;
    let size = ldexp(format, nearest(format, digits as f64), least + zeros as i32);
    let low = i32::try_from(quotient % 128u8).expect("seven bits");
    (size | sign, if (x ^ y) & format.top_bit() == 0 { low } else { -low })
}

/// OpenCL's `sign`.
pub fn sign(format: Format, x: u64) -> u64 {
    match compare(format, x, 0) {
        None => 0,
        Some(Equal) => x,
        Some(Greater) => nearest(format, 1.0),
        Some(Less) => nearest(format, -1.0),
    }
}

/// `x + (y - x) * a`, rounded at each step.
pub fn mix(format: Format, [x, y, a]: [u64; 3]) -> u64 {
    add(format, x, mul(format, sub(format, y, x, NearestEven), a, NearestEven), NearestEven)
}

/// OpenCL's formula, rounded at each step.
pub fn smoothstep(format: Format, [edge0, edge1, x]: [u64; 3]) -> u64 {
    let [one, two, three] = [1.0, 2.0, 3.0].map(|number| nearest(format, number));
    let [sub, mul, div] =
        [sub, mul, div].map(|rounded| move |a, b| rounded(format, a, b, NearestEven));
    let ratio = div(sub(x, edge0), sub(edge1, edge0));
    let t = extreme(format, Less, extreme(format, Greater, ratio, 0), one);
    mul(mul(t, t), sub(three, mul(two, t)))
}
