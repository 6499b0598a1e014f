//! The operators' rules for each element type.

use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::cast::Cast;
use super::compare::Relation;
use super::lanewise::zip;
use super::layout::{Marker, Size};
use super::mode::{Operation, Rte};
use super::{IntegerScalar, IntegerType, Primitive};
use crate::arch::{SIGN_INSTRUCTIONS_SPOIL_NANS, accelerate, bulky, sign_bit};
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

    pub const fn is_float(self) -> bool {
        matches!(self, Self::Half | Self::Float | Self::Double)
    }
}

/// An operator that every type has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Sub,
    Mul,
    Div,
}

/// Seals `Scalar`, and holds what the library needs to know of one.
pub trait Lane: LaneRules + Cast {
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

    /// Takes whole vectors, because halves are converted in bulk.
    fn arithmetic<V: Primitive<Elem = Self>>(a: V, operator: Arithmetic, b: V) -> V;
}

pub trait IntegerLane:
    Copy + Not<Output = Self> + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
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

        #[inline(always)]
        fn arithmetic<V: Primitive<Elem = Self>>(a: V, operator: Arithmetic, b: V) -> V {
            match operator {
                Arithmetic::Add => zip(a, b, Self::wrapping_add),
                Arithmetic::Sub => zip(a, b, Self::wrapping_sub),
                Arithmetic::Mul => {
                    accelerate!(integer_product(a, b) else { zip(a, b, Self::wrapping_mul) })
                }
                Arithmetic::Div => zip(a, b, |a, b| if b == 0 { 0 } else { a.wrapping_div(b) }),
            }
        }
    }

    #[allow(clippy::unnecessary_cast, reason = "for one of the types")]
    impl IntegerLane for Gen {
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

        #[inline(always)]
        fn arithmetic<V: Primitive<Elem = Self>>(a: V, operator: Arithmetic, b: V) -> V {
            zip(a, b, #[inline(always)] |a, b| match operator {
                Arithmetic::Add => a + b,
                Arithmetic::Sub => a - b,
                Arithmetic::Mul => a * b,
                Arithmetic::Div => a / b,
            })
        }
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

    /// A float has more than twice a half's digits, so rounding through one gives the same result
    /// as rounding once, for these four operators.
    #[inline(always)]
    fn arithmetic<V: Primitive<Elem = Self>>(a: V, operator: Arithmetic, b: V) -> V {
        use soft::half::{from_float, to_float};
        let operation = match operator {
            Arithmetic::Add => Operation::Add,
            Arithmetic::Sub => Operation::Sub,
            Arithmetic::Mul => Operation::Mul,
            Arithmetic::Div => Operation::Div,
        };
        accelerate!(rounded::<Rte>(operation, [a, b, b]) else {
            let lane = move |a, b| from_float(f32::arithmetic(to_float(a), operator, to_float(b)));
            bulky(move || zip(a, b, lane))
        })
    }
}
