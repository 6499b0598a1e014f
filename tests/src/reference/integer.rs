//! The integer built-ins, in `i128` or one bit at a time. Each takes the operands' format.

use crate::format::Format;

/// A built-in on one lane. It ignores the operands that it does not have.
pub type Reference = fn(Format, [u64; 3]) -> u64;

/// The nearest value that the format has.
pub fn saturate(format: Format, value: i128) -> u64 {
    let lowest = format.integer(format.top_bit()).min(0);
    format.wrap(value.clamp(lowest, lowest + i128::from(format.ones())))
}

fn bit(raw: u64, index: u64) -> u64 {
    raw >> index & 1
}

fn positions(format: Format) -> std::ops::Range<u64> {
    0..format.bits().into()
}

macro_rules! on_values {
    ($($name:ident = |$format:ident, $operands:pat_param| $result:expr;)*) => {$(
        #[doc = concat!("`", stringify!($name), "`.")]
        pub fn $name($format: Format, [a, b, c]: [u64; 3]) -> u64 {
            let $operands = [$format.integer(a), $format.integer(b), $format.integer(c)];
            $result
        }
    )*};
}

on_values! {
    abs = |format, [a, ..]| format.wrap(a.abs());
    abs_diff = |format, [a, b, _]| format.wrap((a - b).abs());
    add_sat = |format, [a, b, _]| saturate(format, a + b);
    sub_sat = |format, [a, b, _]| saturate(format, a - b);
    hadd = |format, [a, b, _]| format.wrap((a + b).div_euclid(2));
    rhadd = |format, [a, b, _]| format.wrap((a + b + 1).div_euclid(2));
    // Only a product of two `u64` wraps, and that changes none of the bits kept.
    mul_hi = |format, [a, b, _]| format.wrap(a.wrapping_mul(b) >> format.bits());
    mad_hi = |format, [a, b, c]| format.wrap((a.wrapping_mul(b) >> format.bits()) + c);
    mad_sat = |format, [a, b, c]| saturate(format, a.saturating_mul(b).saturating_add(c));
    mul24 = |format, [a, b, _]| format.wrap(a * b);
    mad24 = |format, [a, b, c]| format.wrap(a * b + c);
    upsample = |format, [high, low, _]| {
        (high * (1 << format.bits()) + low.rem_euclid(1 << format.bits())) as u64
    };
    rotate = |format, [a, count, _]| {
        let shifted = (a.rem_euclid(1 << format.bits())) << count.rem_euclid(format.bits().into());
        format.wrap(shifted + (shifted >> format.bits()))
    };
}

/// `clz`.
pub fn clz(format: Format, [a, ..]: [u64; 3]) -> u64 {
    positions(format).rev().take_while(|&at| bit(a, at) == 0).count() as u64
}

/// `ctz`.
pub fn ctz(format: Format, [a, ..]: [u64; 3]) -> u64 {
    positions(format).take_while(|&at| bit(a, at) == 0).count() as u64
}

/// `popcount`.
pub fn popcount(format: Format, [a, ..]: [u64; 3]) -> u64 {
    positions(format).map(|at| bit(a, at)).sum()
}

/// `bit_reverse`.
pub fn bit_reverse(format: Format, [a, ..]: [u64; 3]) -> u64 {
    positions(format).fold(0, |reversed, at| reversed << 1 | bit(a, at))
}

/// The positions of a field that are within the lane.
fn field(format: Format, offset: u32, count: u32) -> std::ops::Range<u64> {
    offset.into()..(u64::from(offset) + u64::from(count)).min(format.bits().into())
}

/// `bitfield_insert`.
pub fn insert(format: Format, base: u64, insert: u64, offset: u32, count: u32) -> u64 {
    let places = field(format, offset, count).zip(0..);
    places.fold(base, |result, (to, from)| result & !(1 << to) | bit(insert, from) << to)
}

/// `bitfield_extract_signed` or `bitfield_extract_unsigned`.
pub fn extract(format: Format, base: u64, offset: u32, count: u32, signed: bool) -> u64 {
    let mut digits = field(format, offset, count).rev().map(|at| i128::from(bit(base, at)));
    let leading = digits.next().unwrap_or(0) * if signed { -1 } else { 1 };
    format.wrap(digits.fold(leading, |value, digit| 2 * value + digit))
}

/// The dot product of the four bytes of two words, each read in its own format.
pub fn byte_dot(formats: [Format; 2], a: u64, b: u64) -> i128 {
    let byte = |side: usize, word: u64, at: u32| formats[side].integer(word >> (8 * at) & 0xFF);
    (0..4).map(|at| byte(0, a, at) * byte(1, b, at)).sum()
}
