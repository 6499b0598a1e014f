//! Results worked out in integers, for all four modes at once. This is what square roots have for
//! a reference, and it is fast enough for 2^32 cases.

use super::Mode;
use crate::format::Format;

/// A result for each of [`Mode::ALL`].
pub type EachMode = [u64; 4];

/// `(digits + a fraction if inexact) * 2^exponent`.
#[derive(Clone, Copy)]
struct Exact {
    negative: bool,
    digits: u128,
    inexact: bool,
    exponent: i32,
}

/// The exponent of the smallest subnormal.
fn lowest(format: Format) -> i32 {
    1 - format.bias() - format.fraction_bits() as i32
}

/// `None` for a zero, an infinity or a NaN.
#[inline(always)]
fn read(format: Format, raw: u64) -> Option<Exact> {
    let magnitude = format.magnitude(raw);
    let hidden = 1 << format.fraction_bits();
    let (field, fraction) = ((magnitude / hidden) as i32, magnitude % hidden);
    let (digits, scale) = if field == 0 { (fraction, 0) } else { (fraction + hidden, field - 1) };
    (magnitude != 0 && magnitude < format.infinity()).then(|| Exact {
        negative: raw != magnitude,
        digits: digits.into(),
        inexact: false,
        exponent: lowest(format) + scale,
    })
}

/// Finds the two neighbours of a value that is not zero, and picks one for each mode.
#[inline(always)]
fn round(format: Format, Exact { negative, digits, inexact, exponent }: Exact) -> EachMode {
    let top = exponent + digits.ilog2() as i32;
    let last_place = (top - format.fraction_bits() as i32).max(lowest(format));
    let (kept, rest, half) = match last_place - exponent {
        dropped @ ..=0 => (digits << -dropped, 0, 1),
        dropped @ 1..=126 => (digits >> dropped, digits & ((1 << dropped) - 1), 1 << (dropped - 1)),
        _ => (0, 1, 2),
    };
    let (below, above, nearest);
    if top > format.bias() {
        (below, above, nearest) = (format.infinity() - 1, format.infinity(), format.infinity());
    } else {
        below = (((last_place - lowest(format)) as u64) << format.fraction_bits()) + kept as u64;
        above = below + u64::from(rest != 0 || inexact);
        let past_half = (rest > half) | (rest == half) & (inexact | (below % 2 == 1));
        nearest = below + u64::from(past_half);
    }
    let (upward, downward) = if negative { (below, above) } else { (above, below) };
    [nearest, below, upward, downward].map(|bits| bits | (u64::from(negative) * format.top_bit()))
}

/// The sum of two halves.
#[inline(always)]
pub fn add(format: Format, a: u64, b: u64) -> EachMode {
    let units = |x: Exact| {
        ((x.digits as i64) << (x.exponent - lowest(format))) * if x.negative { -1 } else { 1 }
    };
    match read(format, a).zip(read(format, b)).map(|(x, y)| units(x) + units(y)) {
        None | Some(0) => Mode::ALL.map(|mode| super::add(format, a, b, mode)),
        Some(sum) => {
            let digits = sum.unsigned_abs().into();
            round(
                format,
                Exact { negative: sum < 0, digits, inexact: false, exponent: lowest(format) },
            )
        }
    }
}

/// The product.
#[inline(always)]
pub fn mul(format: Format, a: u64, b: u64) -> EachMode {
    let Some((x, y)) = read(format, a).zip(read(format, b)) else {
        return Mode::ALL.map(|mode| super::mul(format, a, b, mode));
    };
    let (negative, exponent) = (x.negative != y.negative, x.exponent + y.exponent);
    round(format, Exact { negative, digits: x.digits * y.digits, inexact: false, exponent })
}

/// The quotient of two halves.
#[inline(always)]
pub fn div(format: Format, a: u64, b: u64) -> EachMode {
    let Some((x, y)) = read(format, a).zip(read(format, b)) else {
        return Mode::ALL.map(|mode| super::div(format, a, b, mode));
    };
    let (dividend, divisor) = ((x.digits as u64) << 26, y.digits as u64);
    let (digits, inexact) = ((dividend / divisor).into(), dividend % divisor != 0);
    let (negative, exponent) = (x.negative != y.negative, x.exponent - 26 - y.exponent);
    round(format, Exact { negative, digits, inexact, exponent })
}

/// The square root.
#[inline(always)]
pub fn sqrt(format: Format, a: u64) -> EachMode {
    let x = match read(format, a) {
        Some(x) if !x.negative => x,
        None if a != format.infinity() | format.top_bit() => return [a; 4],
        _ => return [format.infinity() | format.quiet_bit(); 4],
    };
    let mut shift = (2 * format.fraction_bits() + 6 - x.digits.ilog2()) as i32;
    shift += (x.exponent - shift) & 1;
    let radicand = x.digits << shift;
    let digits = radicand.isqrt();
    round(
        format,
        Exact {
            digits,
            inexact: digits * digits != radicand,
            exponent: (x.exponent - shift) / 2,
            ..x
        },
    )
}

/// One float format to another.
#[inline(always)]
pub fn convert(from: Format, to: Format, a: u64) -> EachMode {
    match read(from, a) {
        Some(value) => round(to, value),
        None => [super::convert_float(from, to, a, Mode::NearestEven); 4],
    }
}
