//! The order in which collectives combine values, which is the same on every machine.
//!
//! A reduction halves a sub-group again and again: item `i` takes in item `i + 16`, then `i + 8`,
//! and so on. A scan doubles its reach: item `i` takes in item `i - 1`, then `i - 2`, `i - 4` and so
//! on. A group does this in each sub-group, and then once more across the sub-groups' totals.

#![allow(missing_docs, reason = "only generated code uses what has none")]

use self::operator::{Kind, Operator};
use crate::arch::accelerate;
use crate::builtins::common::{max, min};
use crate::kernel::SUB_GROUP_SIZE;
use crate::{Gentype, Scalar, Vector, overload};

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

#[overload(types(all), any_width)]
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
#[overload(types(all), widths(scalar), any_width)]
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
#[overload(types(all), widths(scalar), any_width)]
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

#[overload(types(all), widths(scalar), any_width)]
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
#[overload(types(all), widths(scalar), any_width)]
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
#[overload(types(all), widths(scalar), any_width)]
pub fn carry_into<O: Operator>(block: &mut Block<Gen>, before: Gen) {
    let before = Vector::<Gen, LANES>::splat(before);
    for half in block.as_chunks_mut::<LANES>().0 {
        *half = combine::<_, O>(before, Vector::from(*half)).to_array();
    }
}
