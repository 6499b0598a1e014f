//! The order in which collectives combine values, which is the same on every machine.
//!
//! A reduction halves a sub-group again and again: item `i` takes in item `i + 16`, then `i + 8`,
//! and so on. A scan doubles its reach: item `i` takes in item `i - 1`, then `i - 2`, `i - 4` and so
//! on. A group does this in each sub-group, and then once more across the sub-groups' totals.

#![allow(missing_docs, reason = "only generated code uses what has none")]

use self::operator::{Kind, Operator};
use crate::arch::accelerate;
use crate::builtins::common::{max, min};
use crate::kernel::{Element, SUB_GROUP_SIZE};
use crate::{Gentype, Scalar, Vector, for_each_type, overload};

pub mod operator {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Kind {
        Add,
        Mul,
        Min,
        Max,
        And,
        Or,
        Xor,
    }

    pub trait Operator {
        const KIND: Kind;
    }

    macro_rules! operators {
        ($($name:ident),*) => {$(
            pub struct $name;

            impl Operator for $name {
                const KIND: Kind = Kind::$name;
            }
        )*};
    }

    operators!(Add, Mul, Min, Max, And, Or, Xor);
}

/// One sub-group's values.
pub type Block<T> = [T; SUB_GROUP_SIZE];

#[overload(types(i32, u32, i64, u64, floats), any_width)]
pub fn combine<O: Operator>(a: Gen, b: Gen) -> Gen {
    match O::KIND {
        Kind::Add => a + b,
        Kind::Mul => a * b,
        Kind::Min => min(a, b),
        Kind::Max => max(a, b),
        Kind::And => Gen::from_unsigned(a.as_unsigned() & b.as_unsigned()),
        Kind::Or => Gen::from_unsigned(a.as_unsigned() | b.as_unsigned()),
        Kind::Xor => Gen::from_unsigned(a.as_unsigned() ^ b.as_unsigned()),
    }
}

/// What an exclusive scan gives the first item.
#[overload(types(i32, u32, i64, u64, floats), widths(scalar), any_width)]
pub fn identity<O: Operator>() -> Gen {
    let (lowest, highest) = match Gen {
        floats => (Gen::NEG_INFINITY, Gen::INFINITY),
        integers => (Gen::MIN, Gen::MAX),
    };
    match O::KIND {
        Kind::Add | Kind::Or | Kind::Xor => Gen::ZERO,
        Kind::Mul => Gen::ONE,
        Kind::Min => highest,
        Kind::Max => lowest,
        Kind::And => Gen::from_signed(-1),
    }
}

/// What stands in for a missing item. It leaves even a lone `-0.0` or NaN as it is.
#[overload(types(i32, u32, i64, u64, floats), widths(scalar), any_width)]
pub fn absent<O: Operator>() -> Gen {
    match Gen {
        floats => match O::KIND {
            Kind::Add => -Gen::ZERO,
            Kind::Min | Kind::Max => Gen::NAN,
            _ => identity::<Gen, O>(),
        },
        integers => identity::<Gen, O>(),
    }
}

/// Half a sub-group.
const LANES: usize = 16;

#[inline(always)]
fn halves<T: Scalar>(block: &Block<T>) -> [Vector<T, LANES>; 2] {
    [Vector::from_slice(block), Vector::from_slice(&block[LANES..])]
}

#[overload(types(i32, u32, i64, u64, floats), widths(scalar), any_width)]
pub fn total<O: Operator>(block: &Block<Gen>) -> Gen {
    let [low, high] = halves(block);
    let sixteen = combine::<_, O>(low, high);
    let eight = combine::<_, O>(sixteen.lo(), sixteen.hi());
    let four = combine::<_, O>(eight.lo(), eight.hi());
    let two = combine::<_, O>(four.lo(), four.hi());
    combine::<_, O>(two.lo(), two.hi())
}

/// The lanes that are `REACH` places before those of `current`.
#[inline(always)]
fn earlier<const REACH: usize, T: Scalar>(
    previous: Vector<T, LANES>,
    current: Vector<T, LANES>,
) -> Vector<T, LANES> {
    accelerate!(slide(previous, current, REACH) else {
        Gentype::from_fn(|lane| {
            if lane < REACH { previous[lane + LANES - REACH] } else { current[lane - REACH] }
        })
    })
}

/// Scans a block inclusively.
#[overload(types(i32, u32, i64, u64, floats), widths(scalar), any_width)]
pub fn running_totals<O: Operator>(block: &mut Block<Gen>) {
    let none = Vector::<Gen, LANES>::splat(absent::<Gen, O>());
    let [mut low, mut high] = halves(block);
    macro_rules! reach {
        ($($lanes:literal)*) => {$(
            high = combine::<_, O>(earlier::<$lanes, _>(low, high), high);
            low = combine::<_, O>(earlier::<$lanes, _>(none, low), low);
        )*};
    }
    reach!(1 2 4 8);
    block.copy_from_slice(Vector::flatten(&[low, combine::<_, O>(low, high)]));
}

/// Puts what came before a block in front of each of its values.
#[overload(types(i32, u32, i64, u64, floats), widths(scalar), any_width)]
pub fn carry_into<O: Operator>(block: &mut Block<Gen>, before: Gen) {
    let before = Vector::<Gen, LANES>::splat(before);
    for half in block.as_chunks_mut::<LANES>().0 {
        *half = combine::<_, O>(before, Vector::from(*half)).to_array();
    }
}

/// A type that reductions and scans take: a 32- or 64-bit integer, or a float. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "reductions and scans do not take `{Self}`",
    note = "they take `i32`, `u32`, `i64`, `u64`, `isize`, `usize`, `f16`, `f32` and `f64`"
)]
pub trait Collective: Gentype + Element + sealed::AsLanes {}

/// A type that the bitwise reductions and scans take: a 32- or 64-bit integer.
#[diagnostic::on_unimplemented(
    message = "bitwise reductions and scans take 32- and 64-bit integers, not `{Self}`"
)]
pub trait IntegerCollective: Collective {}

#[diagnostic::do_not_recommend]
impl<T: Collective<Elem: crate::IntegerScalar>> IntegerCollective for T {}

/// A [`Collective`] of a fixed size.
pub trait Combinable:
    Element + Absent + CarryInto + Combine + Identity + RunningTotals + Total
{
}

for_each_type!(types(i32, u32, i64, u64, floats), widths(scalar); impl Combinable for Gen {});

pub(super) mod sealed {
    use super::Combinable;

    pub trait AsLanes: Sized {
        type Lane: Combinable;

        fn as_lanes(values: &mut [Self]) -> &mut [Self::Lane];
    }
}

macro_rules! collectives {
    ($($value:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl Collective for $value {}

        impl sealed::AsLanes for $value {
            type Lane = <$value as Gentype>::Vector;

            #[inline(always)]
            fn as_lanes(values: &mut [Self]) -> &mut [Self::Lane] {
                // SAFETY: the lane is this very type, or the fixed-size integer with its layout.
                unsafe { core::slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len()) }
            }
        }
    )*};
}

collectives!(usize, isize);
for_each_type!(types(i32, u32, i64, u64, floats), widths(scalar); collectives!(Gen););
