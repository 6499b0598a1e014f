//! Halves: conversion and order. They agree with F16C in every bit, NaN payloads included.

use crate::f16;

const SIGN: u16 = 0x8000;
const INFINITY: u16 = 0x7C00;
const QUIET: u16 = 0x0200;
/// How many more fraction bits a float has.
const EXTRA_BITS: u32 = 13;
/// The difference between the two exponent biases, in a float's exponent field.
const REBIAS: u32 = (127 - 15) << 23;
/// The smallest normal half.
const SMALLEST_NORMAL: f32 = 1.0 / 16384.0;

#[inline(always)]
pub const fn is_nan(value: f16) -> bool {
    value.to_bits() & !SIGN > INFINITY
}

/// An integer that orders as the value does, with the two zeros equal.
#[inline(always)]
pub const fn rank(value: f16) -> i16 {
    let magnitude = (value.to_bits() & !SIGN) as i16;
    if value.to_bits() & SIGN == 0 { magnitude } else { -magnitude }
}

#[inline(always)]
pub fn to_float(value: f16) -> f32 {
    let magnitude = value.to_bits() & !SIGN;
    let quiet = if is_nan(value) { QUIET } else { 0 };
    let widened = u32::from(magnitude | quiet) << EXTRA_BITS;
    // A subnormal is lent a leading one, which a subtraction then takes back.
    let subnormal = f32::from_bits(widened | SMALLEST_NORMAL.to_bits()) - SMALLEST_NORMAL;
    let normal = widened + if magnitude >= INFINITY { 2 * REBIAS } else { REBIAS };
    let bits = if magnitude < 0x0400 { subnormal.to_bits() } else { normal };
    f32::from_bits(bits | u32::from(value.to_bits() & SIGN) << 16)
}

/// Rounds to nearest, ties to even.
#[inline(always)]
pub fn from_float(value: f32) -> f16 {
    let magnitude = value.abs();
    let bits = magnitude.to_bits();
    // Next to 0.5 a float's last place is a subnormal half's, so the addition does the rounding.
    let subnormal = (magnitude + 0.5).to_bits().wrapping_sub(0.5f32.to_bits());
    let tie_breaker = (bits >> EXTRA_BITS) & 1;
    let normal = (bits + 0xFFF + tie_breaker).wrapping_sub(REBIAS) >> EXTRA_BITS;
    let finite = if magnitude < SMALLEST_NORMAL { subnormal } else { normal };
    let number = if magnitude < 65520.0 { finite } else { u32::from(INFINITY) };
    let payload = if value.is_nan() { u32::from(QUIET) | (bits >> EXTRA_BITS) & 0x3FF } else { 0 };
    f16::from_bits((number | payload) as u16 | (value.to_bits() >> 16) as u16 & SIGN)
}
