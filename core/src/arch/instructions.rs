//! The lane-wise operations that are spelled out in SIMD instructions.
//!
//! Each instruction set has a table that gives an operation's intrinsic for each kind of lane.
//! LLVM then sees whole registers, and does not have to find them in a loop over lanes.

use super::registers::{Register, assemble, piece, piece_count};
use crate::types::lane::{Kind, Lane};
use crate::{Gentype, Primitive, Scalar};

/// A lane-wise operation. Unless it says otherwise, it means what the operator or built-in does.
pub trait Instruction: super::target::Listed {
    /// The size of the smallest vector that uses it.
    const SMALLEST: usize;
    /// Whether it gives a mask.
    const COMPARES: bool;
}

macro_rules! declare {
    ($($smallest:literal, $compares:literal: $($(#[$doc:meta])* $name:ident),*;)*) => {$($(
        $(#[$doc])*
        pub struct $name;

        impl Instruction for $name {
            const SMALLEST: usize = $smallest;
            const COMPARES: bool = $compares;
        }
    )*)*};
}

declare! {
    // LLVM vectorises a loop over smaller vectors across its turns, which fills the registers.
    16, true: Equal, Less, LessOrEqual;
    16, false: Add, Sub, Mul, Div, Sqrt, Fma, And, Or, Xor, Select,
        /// By the count in the low bits of the second operand's first lane.
        ShiftLeft,
        ShiftRight;
    // For these it would take a short vector apart, and put it together again.
    2, false: Abs, AbsDiff, AddSat, SubSat, Hadd, Rhadd, MulHi,
        /// `if a < b { a } else { b }`, for floats too.
        Min,
        /// `if a > b { a } else { b }`, for floats too.
        Max;
}

/// The registers of an instruction set.
pub trait Registers {
    /// Integers of 32 bits travel in these too, so that LLVM sees lanes of their size.
    type Floats: Register;
    type Doubles: Register;
    type Integers: Register;

    /// The top bit of each lane, with the first lane's lowest.
    ///
    /// # Safety
    ///
    /// The processor must have the instruction set.
    unsafe fn top_bits<T: Scalar>(lanes: Self::Integers) -> u32;
}

/// An operation's entry in the table of the instruction set `S`.
pub trait Entry<S> {
    /// A bit for each [`Kind`] that has an instruction.
    const KINDS: u16;

    /// Ignores the operands that the operation does not have.
    ///
    /// # Safety
    ///
    /// The processor must have the instruction set.
    unsafe fn apply<T: Scalar, R: Register>(a: R, b: R, c: R) -> R;
}

/// Writes an instruction set's table. An arm's intrinsics decide the types of its operands.
macro_rules! table {
    ($set:ident: $($name:ident $operands:tt { $($($kind:ident)|+ => $result:expr,)* })*) => {$(
        impl $crate::arch::instructions::Entry<$set> for $crate::arch::instructions::$name {
            const KINDS: u16 = 0 $($(| 1 << $crate::types::lane::Kind::$kind as u16)+)*;

            #[inline(always)]
            #[allow(unused_variables, reason = "few operations have three operands")]
            unsafe fn apply<T: $crate::Scalar, R: $crate::arch::registers::Register>(a: R, b: R, c: R) -> R {
                $(if const { matches!(T::LANE_KIND, $($crate::types::lane::Kind::$kind)|+) } {
                    table!(@bind $operands, a, b, c);
                    // SAFETY: the caller promises the instruction set.
                    return $crate::arch::registers::recast(unsafe { $result });
                })*
                unreachable!("the table has no such instruction")
            }
        }
    )*};
    (@bind ($($first:ident $(, $rest:ident)*)?), $($value:ident),*) => {
        table!(@next [$($first $($rest)*)?] $($value)*);
    };
    (@next [] $($unused:ident)*) => {};
    (@next [$operand:ident $($operands:ident)*] $value:ident $($values:ident)*) => {
        let $operand = $crate::arch::registers::recast($value);
        table!(@next [$($operands)*] $($values)*);
    };
}
pub(crate) use table;

/// Defines what a target exports, if the whole build assumes its one table's instruction set.
macro_rules! sole_table {
    ($set:ident) => {
        use $crate::Primitive;
        use $crate::arch::instructions::{Entry, by_registers, is_listed, top_bits_by_registers};

        /// An operation that is in the table.
        pub trait Listed: Entry<$set> {}

        impl<I: Entry<$set>> Listed for I {}

        #[inline]
        pub fn by_table<I: Listed, V: Primitive, R: Primitive, const N: usize>(
            operands: &[V; N],
            lane: impl Fn(V::Elem, V::Elem, V::Elem) -> R::Elem,
        ) -> R {
            if const { is_listed::<$set, I, V>() } {
                // SAFETY: the table is compiled only for targets that have its instructions.
                $crate::types::layout::reinterpret(unsafe {
                    by_registers::<$set, I, V, N>(operands)
                })
            } else {
                $crate::arch::simd::by_lanes(operands, lane)
            }
        }

        /// The top bit of each lane, padding included.
        #[inline(always)]
        pub fn top_bits<V: Primitive, const MERGED: bool>(value: V) -> Option<u32> {
            // SAFETY: as above.
            Some(unsafe { top_bits_by_registers::<$set, V, MERGED>(&value) })
        }
    };
}
pub(crate) use sole_table;

/// Whether the table of `S` has an instruction for the lanes of `V`.
pub const fn is_listed<S, I: Entry<S>, V: Primitive>() -> bool {
    I::KINDS >> V::Elem::LANE_KIND as u16 & 1 == 1
}

/// Applies an instruction to each register's worth of its operands.
///
/// # Safety
///
/// The processor must have the instruction set.
#[inline(always)]
pub unsafe fn by_registers<S: Registers, I: Entry<S>, V: Primitive, const N: usize>(
    operands: &[V; N],
) -> V {
    macro_rules! on {
        ($register:ident) => {
            assemble::<S::$register, V>(
                #[inline(always)]
                |at| {
                    let (a, b, c) = (&operands[0], &operands[1 % N], &operands[2 % N]);
                    // SAFETY: the caller promises the instruction set.
                    unsafe { I::apply::<V::Elem, _>(piece(a, at), piece(b, at), piece(c, at)) }
                },
            )
        };
    }
    if const { V::LANE_BITS == 32 } {
        on!(Floats)
    } else if const { V::Elem::LANE_KIND.is(Kind::Double) } {
        on!(Doubles)
    } else {
        on!(Integers)
    }
}

/// [`Registers::top_bits`] of a whole vector, padding lane included. With `MERGED`, the registers
/// are joined by `Or` first, which still tells whether there is any such bit.
///
/// # Safety
///
/// The processor must have the instruction set.
#[inline(always)]
pub unsafe fn top_bits_by_registers<S: Registers, V: Primitive, const MERGED: bool>(
    value: &V,
) -> u32
where
    Or: Entry<S>,
{
    let lanes = size_of::<S::Integers>() / size_of::<V::Elem>();
    let (mut bits, mut first) = (0, piece(value, 0));
    // SAFETY: the caller promises the instruction set.
    unsafe {
        for at in 1..const { piece_count::<S::Integers, V>() } {
            let register = piece(value, at);
            if MERGED {
                first = Or::apply::<<V::Unsigned as Gentype>::Elem, _>(first, register, register);
            } else {
                bits |= S::top_bits::<V::Elem>(register) << (at * lanes);
            }
        }
        bits | S::top_bits::<V::Elem>(first)
    }
}
