//! The operators' rules for each element type.

use core::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Not, Sub};

use super::cast::Cast;
use super::compare::Relation;
use super::lanewise::zip;
use super::layout::{Marker, Size};
use super::mode::{Operation, Rte};
use super::{IntegerScalar, IntegerType, Primitive};
use crate::arch::{SIGN_INSTRUCTIONS_SPOIL_NANS, accelerate, bulky, instructions, sign_bit, simd};
use crate::{f16, for_each_type, soft};

/// An element type as a value, for code that is generic over it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Char,
    Short,
    Int,
    Long,
    UChar,
    UShort,
    UInt,
    ULong,
    Half,
    Float,
    Double,
}

impl Kind {
    pub const fn is(self, other: Self) -> bool {
        self as u8 == other as u8
    }

    pub const fn is_signed(self) -> bool {
        matches!(self, Self::Char | Self::Short | Self::Int | Self::Long)
    }

    pub const fn is_float(self) -> bool {
        matches!(self, Self::Half | Self::Float | Self::Double)
    }
}

/// Seals `Scalar`, and holds what the library needs to know of one.
pub trait Lane: LaneRules + Arithmetic + Cast {
    const LANE_KIND: Kind;
    type SignedLane: IntegerScalar<SignedLane = Self::SignedLane, UnsignedLane = Self::UnsignedLane>
        + IntegerType;
    type UnsignedLane: IntegerScalar<SignedLane = Self::SignedLane, UnsignedLane = Self::UnsignedLane>
        + IntegerType;
    type SizeOf2: Marker;
    type SizeOf4: Marker;
    type SizeOf8: Marker;
    type SizeOf16: Marker;
}

pub trait LaneRules: Copy {
    const LANE_ONE: Self;

    fn negated(lane: Self) -> Self;

    fn relates(a: Self, relation: Relation, b: Self) -> bool;
}

/// The operators that every type has, on whole vectors.
pub trait Arithmetic: Copy {
    fn __sums<V: Primitive<Elem = Self>>(a: V, b: V) -> V;

    fn __differences<V: Primitive<Elem = Self>>(a: V, b: V) -> V;

    fn __products<V: Primitive<Elem = Self>>(a: V, b: V) -> V;

    fn __quotients<V: Primitive<Elem = Self>>(a: V, b: V) -> V;
}

/// The items of an impl of [`Arithmetic`], from what each operator does to one lane.
macro_rules! by_instructions {
    ($add:expr, $sub:expr, $mul:expr, $div:expr) => {
        by_instructions!(@each __sums: Add $add, __differences: Sub $sub,
            __products: Mul $mul, __quotients: Div $div);
    };
    (@each $($name:ident: $instruction:ident $lane:expr),*) => {$(
        #[inline(always)]
        fn $name<V: Primitive<Elem = Self>>(a: V, b: V) -> V {
            simd(instructions::$instruction, [a, b], #[inline(always)] |a, b, _| $lane(a, b))
        }
    )*};
}

pub trait IntegerLane:
    Copy + Not<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    fn __divided(a: Self, b: Self) -> Self;

    fn remainder(a: Self, b: Self) -> Self;

    fn shifted_left(lane: Self, count: u32) -> Self;

    fn shifted_right(lane: Self, count: u32) -> Self;

    fn low_bits(lane: Self) -> u32;
}

for_each_type! {
    types(all), widths(scalar);

    #[allow(clippy::manual_bits, reason = "eight lanes, not eight bits")]
    impl Lane for Gen {
        const LANE_KIND: Kind = Kind::[<$Name>];
        type SignedLane = Gen::Signed;
        type UnsignedLane = Gen::Unsigned;
        type SizeOf2 = Size<{ 2 * size_of::<Gen>() }>;
        type SizeOf4 = Size<{ 4 * size_of::<Gen>() }>;
        type SizeOf8 = Size<{ 8 * size_of::<Gen>() }>;
        type SizeOf16 = Size<{ 16 * size_of::<Gen>() }>;
    }
}

for_each_type! {
    types(integers), widths(scalar);

    impl LaneRules for Gen {
        const LANE_ONE: Self = 1;

        #[inline(always)]
        fn negated(lane: Self) -> Self {
            lane.wrapping_neg()
        }

        #[inline(always)]
        fn relates(a: Self, relation: Relation, b: Self) -> bool {
            relation.holds(a, b)
        }
    }

    impl Arithmetic for Gen {
        by_instructions!(Self::wrapping_add, Self::wrapping_sub, Self::wrapping_mul, IntegerLane::__divided);
    }

    #[allow(clippy::unnecessary_cast, reason = "for one of the types")]
    impl IntegerLane for Gen {
        #[inline(always)]
        fn __divided(a: Self, b: Self) -> Self {
            if b == 0 { 0 } else { a.wrapping_div(b) }
        }

        #[inline(always)]
        fn remainder(a: Self, b: Self) -> Self {
            if b == 0 { a } else { a.wrapping_rem(b) }
        }

        #[inline(always)]
        fn shifted_left(lane: Self, count: u32) -> Self {
            lane.wrapping_shl(count)
        }

        #[inline(always)]
        fn shifted_right(lane: Self, count: u32) -> Self {
            lane.wrapping_shr(count)
        }

        #[inline(always)]
        fn low_bits(lane: Self) -> u32 {
            lane as u32
        }
    }
}

for_each_type! {
    types(f32, f64), widths(scalar);

    impl LaneRules for Gen {
        const LANE_ONE: Self = 1.0;

        #[inline(always)]
        fn negated(lane: Self) -> Self {
            if SIGN_INSTRUCTIONS_SPOIL_NANS { Self::from_bits(lane.to_bits() ^ sign_bit::<Self>()) } else { -lane }
        }

        #[inline(always)]
        fn relates(a: Self, relation: Relation, b: Self) -> bool {
            relation.holds(a, b)
        }
    }

    impl Arithmetic for Gen {
        by_instructions!(Add::add, Sub::sub, Mul::mul, Div::div);
    }
}

impl LaneRules for f16 {
    const LANE_ONE: Self = Self::ONE;

    #[inline(always)]
    fn negated(lane: Self) -> Self {
        Self::from_bits(lane.to_bits() ^ 0x8000)
    }

    #[inline(always)]
    fn relates(a: Self, relation: Relation, b: Self) -> bool {
        use soft::half::{is_nan, rank};
        relation.holds(rank(a), rank(b)) & !is_nan(a) & !is_nan(b)
    }
}

/// A float has more than twice a half's digits, so rounding through one gives the same result as
/// rounding once, for these four operators.
macro_rules! through_floats {
    ($($name:ident: $operation:ident::$method:ident),*) => {$(
        #[inline(always)]
        fn $name<V: Primitive<Elem = Self>>(a: V, b: V) -> V {
            use soft::half::{from_float, to_float};
            accelerate!(rounded::<Rte>(Operation::$operation, [a, b, b]) else {
                bulky([a, b], |[a, b]| zip(a, b, |a, b| from_float($operation::$method(to_float(a), to_float(b)))))
            })
        }
    )*};
}

impl Arithmetic for f16 {
    through_floats!(__sums: Add::add, __differences: Sub::sub, __products: Mul::mul, __quotients: Div::div);
}
