//! IEEE 754 arithmetic on raw bits.

use std::cmp::Ordering;

use rustc_apfloat::ieee::{Double, Half, Single};
use rustc_apfloat::{Float, FloatConvert, Round};

use crate::format::Format;

/// A rounding direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Mode {
    NearestEven,
    TowardZero,
    Upward,
    Downward,
}

impl Mode {
    /// In the order rte, rtz, rtp, rtn.
    pub const ALL: [Self; 4] = [Self::NearestEven, Self::TowardZero, Self::Upward, Self::Downward];
}

impl From<Mode> for Round {
    fn from(mode: Mode) -> Self {
        match mode {
            Mode::NearestEven => Self::NearestTiesToEven,
            Mode::TowardZero => Self::TowardZero,
            Mode::Upward => Self::TowardPositive,
            Mode::Downward => Self::TowardNegative,
        }
    }
}

/// Evaluates the expression with `$F` as the format's type.
macro_rules! with_type {
    ($format:expr, $F:ident => $value:expr) => {
        match $format.bits() {
            16 => {
                type $F = Half;
                $value
            }
            32 => {
                type $F = Single;
                $value
            }
            _ => {
                type $F = Double;
                $value
            }
        }
    };
}

fn read<F: Float>(raw: u64) -> F {
    F::from_bits(raw.into())
}

fn write(value: impl Float) -> u64 {
    value.to_bits() as u64
}

macro_rules! binary {
    ($($name:ident: $method:ident),*) => {$(
        /// The operation, rounded once.
        pub fn $name(format: Format, a: u64, b: u64, mode: Mode) -> u64 {
            with_type!(format, F => write(read::<F>(a).$method(read(b), mode.into()).value))
        }
    )*};
}

binary!(add: add_r, sub: sub_r, mul: mul_r, div: div_r);

/// `a * b + c`, rounded once.
pub fn fma(format: Format, a: u64, b: u64, c: u64, mode: Mode) -> u64 {
    with_type!(format, F => write(read::<F>(a).mul_add_r(read(b), read(c), mode.into()).value))
}

/// One float format to another, rounded once.
pub fn convert_float(from: Format, to: Format, a: u64, mode: Mode) -> u64 {
    with_type!(from, F => with_type!(to, T => {
        write(FloatConvert::<T>::convert_r(read::<F>(a), mode.into(), &mut false).value)
    }))
}

pub(super) fn compare_floats(format: Format, a: u64, b: u64) -> Option<Ordering> {
    with_type!(format, F => read::<F>(a).partial_cmp(&read(b)))
}

/// The whole number in the mode's direction, as a float.
pub fn whole(format: Format, a: u64, mode: Mode) -> u64 {
    with_type!(format, F => write(read::<F>(a).round_to_integral(mode.into()).value))
}

pub(super) fn from_integer(format: Format, value: i128, mode: Mode) -> u64 {
    with_type!(format, F => write(F::from_i128_r(value, mode.into()).value))
}

/// Saturates, and gives 0 for a NaN.
pub(super) fn to_integer(format: Format, a: u64, mode: Mode) -> i128 {
    with_type!(format, F => read::<F>(a).to_i128_r(128, mode.into(), &mut false).value)
}
