//! Floats and doubles.

use core::arch::x86_64::*;

use crate::Primitive;
use crate::arch::target::registers::{assemble, piece};

/// Applies the scalar, 128-bit or 256-bit form of an instruction, whichever fits. LLVM can
/// vectorise a loop of the scalar form.
macro_rules! by_size {
    ($scalar:ident, $narrow:ident, $wide:ident; $($operand:ident),*) => {
        if const { V::LANES == 1 } {
            assemble(|index| $scalar($(piece(&$operand, index)),*))
        } else if const { size_of::<V>() <= 16 } {
            assemble(|index| $narrow($(piece(&$operand, index)),*))
        } else {
            assemble(|index| $wide($(piece(&$operand, index)),*))
        }
    };
}

#[inline]
#[target_feature(enable = "avx2,fma")]
pub fn fma_float<V: Primitive>(a: V, b: V, c: V) -> V {
    by_size!(_mm_fmadd_ss, _mm_fmadd_ps, _mm256_fmadd_ps; a, b, c)
}

#[inline]
#[target_feature(enable = "avx2,fma")]
pub fn fma_double<V: Primitive>(a: V, b: V, c: V) -> V {
    by_size!(_mm_fmadd_sd, _mm_fmadd_pd, _mm256_fmadd_pd; a, b, c)
}
