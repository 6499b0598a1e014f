//! Helpers that steer the optimiser.

use super::{in_registers, target};
use crate::Primitive;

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
    #[cfg(not(target_arch = "nvptx64"))]
    V::TOP_BIT
}
