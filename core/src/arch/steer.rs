//! Helpers that steer the optimiser.

use crate::Primitive;

/// Runs a long portable definition. Where there are fast paths that is a call, which keeps the code
/// around it small enough for LLVM to inline into a runner, where the call then folds away.
/// Elsewhere a scalar's is inline, so that loops of it can be vectorised.
#[inline(always)]
pub fn bulky<V: Primitive>(portable: impl FnOnce() -> V) -> V {
    #[inline(never)]
    fn call<V>(portable: impl FnOnce() -> V) -> V {
        portable()
    }
    if const { V::LANES == 1 && !cfg!(target_arch = "x86_64") } {
        portable()
    } else {
        call(portable)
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
