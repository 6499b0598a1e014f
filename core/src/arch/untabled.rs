//! Lane-wise operations on a target that has no tables of instructions.

use crate::Primitive;
use crate::arch::simd::by_lanes;

/// Every operation qualifies.
pub trait Listed {}

impl<I> Listed for I {}

#[inline(always)]
#[allow(clippy::extra_unused_type_parameters, reason = "other targets use it")]
pub fn by_table<I, V: Primitive, R: Primitive, const N: usize>(
    operands: &[V; N],
    lane: impl Fn(V::Elem, V::Elem, V::Elem) -> R::Elem,
) -> R {
    by_lanes(operands, lane)
}

#[inline(always)]
pub fn top_bits<V: Primitive, const MERGED: bool>(_: V) -> Option<u32> {
    None
}

/// There are no register types.
///
/// # Safety
///
/// The pointers must be valid for a `V`, but need not be aligned.
#[inline(always)]
pub const unsafe fn copy_in_registers<V: Primitive>(from: *const V, to: *mut V) {
    // SAFETY: the caller promises it.
    unsafe { to.write_unaligned(from.read_unaligned()) }
}
