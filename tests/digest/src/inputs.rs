//! The operands. Each is a function of its case's number, so none depends on the width.

use crate::lanes::Format;

/// How many edge values a format has. The first cases are all the pairs of them.
const EDGES: usize = 24;
/// How many seeded cases follow.
const SEEDED: usize = 288;
/// This many seeded cases in a row are alike, since vectors of ordinary lanes take shortcuts.
const RUN: usize = 48;

/// The number of cases for a function of so many operands. Every width divides it.
pub const fn case_count(operands: usize) -> usize {
    SEEDED + if operands == 1 { 2 * EDGES } else { EDGES * EDGES }
}

/// Scatters the bits, one to one.
pub const fn scramble(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = (bits ^ bits >> 29).wrapping_mul(0xD1B5_4A32_D192_ED03);
    bits ^ bits >> 32
}

/// One operand of a case. Only the format's own bits count.
pub fn operand(format: Format, case: usize, position: usize) -> u64 {
    let noise = scramble((4 * case + position + 1) as u64);
    let Some(edge_case) = case.checked_sub(SEEDED) else {
        let seeded = if format.is_float { seeded_float } else { seeded_integer };
        return seeded(format, case / RUN, noise);
    };
    let edge = match position {
        0 => edge_case,
        1 => edge_case / EDGES,
        _ => (noise >> 48) as usize,
    } % EDGES;
    match (format.is_float, edge % 2 == 1) {
        (true, false) => float_edge(format, edge / 2),
        (true, true) => float_edge(format, edge / 2) | format.top_bit(),
        (false, false) => integer_edge(format, edge / 2),
        (false, true) => !integer_edge(format, edge / 2),
    }
}

const fn bias(format: Format) -> u64 {
    format.infinity() >> (format.fraction_bits() + 1)
}

fn float_edge(format: Format, index: usize) -> u64 {
    let (binade, infinity) = (1 << format.fraction_bits(), format.infinity());
    let one = bias(format) * binade;
    let edges: [u64; EDGES / 2] = [
        0,
        1,
        binade - 1,
        binade,
        one - binade,
        one - 1,
        one,
        one + binade + binade / 4,
        infinity - 1,
        infinity,
        infinity + 1,
        infinity + binade / 2,
    ];
    edges[index]
}

fn integer_edge(format: Format, index: usize) -> u64 {
    let (top, middle) = (format.top_bit(), 1 << (format.bits / 2));
    let bits = u64::from(format.bits);
    let edges: [u64; EDGES / 2] =
        [0, 1, 2, 3, bits - 1, bits, middle - 1, middle, top / 2, top / 2 + 1, top - 2, top - 1];
    edges[index]
}

/// A float from one of six runs.
pub fn seeded_float(format: Format, run: usize, noise: u64) -> u64 {
    let (digits, bias, choice) = (format.fraction_bits(), bias(format), scramble(noise));
    let (sign, fraction) = (noise & format.top_bit(), noise & ((1 << digits) - 1));
    let float = |exponent: u64, fraction: u64| exponent.min(2 * bias) << digits | fraction;
    match run {
        0 => sign | float(bias - 1 - choice % 3, fraction),
        1 => float(bias + choice % 4, fraction),
        2 => sign | float(bias - 6 + choice % 16, fraction),
        // Few digits make ties, and these exponents pass the range of each integer type.
        3 => sign | float(bias - 1 + choice % 66, fraction & 3 << (digits - 2)),
        4 => sign | float(choice % 3, fraction),
        _ => noise,
    }
}

fn seeded_integer(format: Format, run: usize, noise: u64) -> u64 {
    let choice = scramble(noise);
    let shift = (choice >> 8) as u32 % format.bits;
    let magnitude = match run {
        0 | 1 => noise % 12,
        2 => noise % 300,
        // Beside a tie between two floats of some format.
        3 => (1 << shift | 1 << shift >> [11, 24, 53][(choice % 3) as usize]) + noise % 3 - 1,
        4 => noise >> (63 - shift),
        _ => noise,
    };
    if choice >> 63 == 0 { magnitude } else { magnitude.wrapping_neg() }
}
