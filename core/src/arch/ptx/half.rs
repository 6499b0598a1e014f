//! Arithmetic on halves, two at a time. It rounds only to nearest, and has no quotient or root.

use super::instruction;
use crate::types::aliases::Half2;
use crate::types::layout::reinterpret;
use crate::types::mode::Operation;
use crate::{Gentype, Primitive, f16, for_each_type, wrap};

macro_rules! operations {
    ($($name:ident: $halves:ty, $bits:ty, $suffix:literal, $class:ident;)*) => {$(
        #[inline(always)]
        pub fn $name(a: $halves, b: $halves, c: $halves, operation: Operation) -> $halves {
            let (a, b, c): ($bits, $bits, $bits) = (reinterpret(a), reinterpret(b), reinterpret(c));
            macro_rules! binary {
                ($instruction:literal) => {
                    instruction!(concat!($instruction, $suffix, " {0}, {1}, {2};"), $class; $class a, $class b)
                };
            }
            // Without `.rn`, the assembler could fuse a product and a sum.
            reinterpret::<$bits, _>(match operation {
                Operation::Add => binary!("add.rn"),
                Operation::Sub => binary!("sub.rn"),
                Operation::Mul => binary!("mul.rn"),
                Operation::Fma => instruction!(
                    concat!("fma.rn", $suffix, " {0}, {1}, {2}, {3};"), $class; $class a, $class b, $class c
                ),
                Operation::Div | Operation::Sqrt => unreachable!("these go through floats"),
            })
        }
    )*};
}

operations! {
    single: f16, u16, ".f16", reg16;
    pair: Half2, u32, ".f16x2", reg32;
}

#[wrap(f16 = single, packed(f16 = pair))]
fn in_pairs(a: Gen, b: Gen, c: Gen, operation: Operation) -> Gen;

/// Takes halves of any width.
#[inline(always)]
pub fn nearest<V: Primitive>(operation: Operation, [a, b, c]: [V; 3]) -> V {
    for_each_type! {
        types(f16);
        if const { V::LANES == <Gen as Gentype>::LANES } {
            let (a, b, c): (Gen, Gen, Gen) = (reinterpret(a), reinterpret(b), reinterpret(c));
            return reinterpret(in_pairs(a, b, c, operation));
        }
    }
    unreachable!("those are all the widths")
}
