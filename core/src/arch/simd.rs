//! Lane-wise operations: by the tables of [`instructions`](super::instructions), or else by lanes.

use super::instructions::Instruction;
use super::target;
use crate::Primitive;
use crate::types::lanewise::build;
use crate::types::layout::{reinterpret, slots};

/// Applies the instruction `I`, which `lane` defines, to all the lanes of its operands. The lanes
/// of the result have the same size. `lane` ignores the operands that `I` does not have.
#[inline(always)]
pub fn simd<I: Instruction, V: Primitive, R: Primitive, const N: usize>(
    _: I,
    operands: [V; N],
    lane: impl Fn(V::Elem, V::Elem, V::Elem) -> R::Elem,
) -> R {
    if const { V::LANES == 1 } {
        let (a, b, c) = (operands[0], operands[1 % N], operands[2 % N]);
        reinterpret(lane(reinterpret(a), reinterpret(b), reinterpret(c)))
    } else if const { size_of::<V>() >= I::SMALLEST } {
        target::by_table::<I, V, R, N>(&operands, lane)
    } else {
        by_lanes(&operands, lane)
    }
}

/// The portable form.
#[inline(always)]
pub fn by_lanes<V: Primitive, R: Primitive, const N: usize>(
    operands: &[V; N],
    lane: impl Fn(V::Elem, V::Elem, V::Elem) -> R::Elem,
) -> R {
    let (a, b, c) = (slots(&operands[0]), slots(&operands[1 % N]), slots(&operands[2 % N]));
    build(
        #[inline(always)]
        |index| lane(a[index], b[index], c[index]),
    )
}
