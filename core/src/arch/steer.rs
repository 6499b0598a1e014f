//! Helpers that steer the optimiser.

use super::target;
use crate::Primitive;
use crate::types::layout::zeroed;

/// Returns its argument, by way of the target's register types.
///
/// LLVM then sees vectors rather than loose lanes. Otherwise it may vectorise the caller's loop
/// across its iterations, with a shuffle for every lane.
#[inline(always)]
pub const fn in_registers<V: Primitive>(value: V) -> V {
    if const { size_of::<V>() < 16 } {
        return value;
    }
    let mut copy = zeroed();
    // SAFETY: both are variables of that type.
    unsafe { target::copy_in_registers::<V>(&raw const value, &raw mut copy) };
    copy
}

/// `read_unaligned`, as by [`in_registers`].
///
/// # Safety
///
/// The pointer must be valid for reading a `V`. It need not be aligned.
#[inline(always)]
pub unsafe fn read_in_registers<V: Primitive>(from: *const V) -> V {
    let mut value = zeroed();
    // SAFETY: the caller promises it.
    unsafe { copy_unaligned(from, &raw mut value) };
    value
}

/// `write_unaligned`, as by [`in_registers`].
///
/// # Safety
///
/// The pointer must be valid for writing a `V`. It need not be aligned.
#[inline(always)]
pub unsafe fn write_in_registers<V: Primitive>(to: *mut V, value: V) {
    // SAFETY: the caller promises it.
    unsafe { copy_unaligned(&raw const value, to) }
}

/// # Safety
///
/// Each pointer must be valid for a `V`, and they must not overlap.
#[inline(always)]
unsafe fn copy_unaligned<V: Primitive>(from: *const V, to: *mut V) {
    // SAFETY: the caller promises it.
    unsafe {
        if const { size_of::<V>() < 16 } {
            to.write_unaligned(from.read_unaligned());
        } else {
            target::copy_in_registers::<V>(from, to);
        }
    }
}

/// Makes a call with copies of the operands, and copies its result.
///
/// A call takes vectors by their addresses. Were those the originals', they would have to stay in
/// memory on every other path too.
#[inline(always)]
pub fn across_call<V: Primitive, R: Primitive, const N: usize>(
    operands: &[V; N],
    call: impl FnOnce(&[V; N]) -> R,
) -> R {
    let mut copies = [V::ZERO; N];
    copies[0] = in_registers(operands[0]);
    if const { N > 1 } {
        copies[1 % N] = in_registers(operands[1 % N]);
    }
    if const { N > 2 } {
        copies[2 % N] = in_registers(operands[2 % N]);
    }
    in_registers(call(&copies))
}

/// Runs a long portable definition. As a call, it keeps the code around it small enough for LLVM to
/// inline into a runner, where the call then folds away. Where it is the usual way, a scalar's is
/// inline, so that loops of it can be vectorised.
#[inline(always)]
pub fn bulky<V: Primitive, R: Primitive, const N: usize>(
    operands: [V; N],
    portable: impl FnOnce([V; N]) -> R,
) -> R {
    #[inline(never)]
    fn call<A: Copy, R>(operands: &A, portable: impl FnOnce(A) -> R) -> R {
        portable(*operands)
    }
    if const { V::LANES == 1 && !target::BASELINE_IS_RARE } {
        portable(operands)
    } else {
        across_call(
            &operands,
            #[inline(always)]
            |copies| call(copies, portable),
        )
    }
}

/// Whether the instructions for a float's `-x` and `abs` change the other bits of a NaN.
pub const SIGN_INSTRUCTIONS_SPOIL_NANS: bool = cfg!(target_arch = "nvptx64");

/// Each lane's sign bit. Where those spoil NaNs, LLVM cannot see it, or it would use them after all.
#[inline(always)]
pub fn sign_bit<V: Primitive>() -> V::Unsigned {
    #[cfg(target_arch = "nvptx64")]
    return crate::Gentype::splat(crate::Gentype::literal(super::target::hidden_bit(
        V::LANE_BITS - 1,
    )));
    // LLVM does not fold a constant of more than 32 bytes, such as `Float16::TOP_BIT`.
    #[cfg(not(target_arch = "nvptx64"))]
    crate::Gentype::literal(1u64 << (V::LANE_BITS - 1))
}
