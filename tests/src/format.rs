//! Element types described as data.

use gentype::Scalar;
use gentype::prelude::*;

/// How an element's bits are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Two's complement, of this many bits.
    Signed(u32),
    /// Unsigned, of this many bits.
    Unsigned(u32),
    /// IEEE 754, of this many bits.
    Float(u32),
}

/// `f16`.
pub const HALF: Format = Format::Float(16);
/// `f32`.
pub const FLOAT: Format = Format::Float(32);
/// `f64`.
pub const DOUBLE: Format = Format::Float(64);

impl Format {
    /// The size in bits.
    pub fn bits(self) -> u32 {
        let (Self::Signed(bits) | Self::Unsigned(bits) | Self::Float(bits)) = self;
        bits
    }

    /// Every bit set.
    pub fn ones(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    /// The sign bit.
    pub fn top_bit(self) -> u64 {
        1 << (self.bits() - 1)
    }

    /// The value of an integer.
    pub fn integer(self, raw: u64) -> i128 {
        let negative = matches!(self, Self::Signed(_)) && raw & self.top_bit() != 0;
        i128::from(raw) - (i128::from(negative) << self.bits())
    }

    /// The low bits of an integer.
    pub fn wrap(self, value: i128) -> u64 {
        value as u64 & self.ones()
    }

    /// The number of stored fraction bits of a float.
    pub fn fraction_bits(self) -> u32 {
        match self.bits() {
            16 => 10,
            32 => 23,
            _ => 52,
        }
    }

    /// The exponent bias of a float.
    pub fn bias(self) -> i32 {
        (1 << (self.bits() - self.fraction_bits() - 2)) - 1
    }

    /// The float `2^exponent`, which must be normal.
    pub fn power_of_two(self, exponent: i32) -> u64 {
        ((self.bias() + exponent) as u64) << self.fraction_bits()
    }

    /// Positive infinity.
    pub fn infinity(self) -> u64 {
        self.power_of_two(self.bias() + 1)
    }

    /// The bit that makes a NaN quiet.
    pub fn quiet_bit(self) -> u64 {
        1 << (self.fraction_bits() - 1)
    }

    /// A float without its sign.
    pub fn magnitude(self, raw: u64) -> u64 {
        raw & !self.top_bit()
    }

    /// Whether this is a float format and the bits are a NaN.
    pub fn is_nan(self, raw: u64) -> bool {
        matches!(self, Self::Float(_)) && self.magnitude(raw) > self.infinity()
    }

    /// Whether the bits are equal, or both are NaNs.
    pub fn is_same(self, a: u64, b: u64) -> bool {
        a == b || self.is_nan(a) && self.is_nan(b)
    }
}

/// An element type, as bits.
pub trait Raw: Scalar {
    /// Its description.
    const FORMAT: Format;

    /// The element with these low bits.
    fn from_raw(raw: u64) -> Self;

    /// Its bits.
    fn to_raw(self) -> u64;
}

macro_rules! raw {
    ($set:ident, $class:ident) => {
        for_each_type! {
            types($set), widths(scalar);
            impl Raw for Gen {
                const FORMAT: Format = Format::$class(8 * size_of::<Gen>() as u32);

                fn from_raw(raw: u64) -> Self {
                    bytemuck::cast(raw as Gen::Unsigned)
                }

                fn to_raw(self) -> u64 {
                    bytemuck::cast::<Self, Gen::Unsigned>(self).into()
                }
            }
        }
    };
}

raw!(signed, Signed);
raw!(unsigned, Unsigned);
raw!(floats, Float);
