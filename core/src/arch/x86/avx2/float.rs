//! Floats and doubles.

use core::arch::x86_64::*;

use super::mxcsr;
use crate::Primitive;
use crate::arch::registers::{assemble, piece};
use crate::arch::target::modes::in_mode;
use crate::types::mode::{Mode, Rounding};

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
pub fn fma<V: Primitive>(a: V, b: V, c: V) -> V {
    if const { V::LANE_BITS == 32 } {
        by_size!(_mm_fmadd_ss, _mm_fmadd_ps, _mm256_fmadd_ps; a, b, c)
    } else {
        by_size!(_mm_fmadd_sd, _mm_fmadd_pd, _mm256_fmadd_pd; a, b, c)
    }
}

#[inline]
#[target_feature(enable = "avx2,fma")]
pub fn directed_fma<R: Rounding, V: Primitive>(a: V, b: V, c: V) -> V {
    if const { V::LANE_BITS == 32 } {
        assemble(|at| mxcsr::fma_floats::<R>(piece(&a, at), piece(&b, at), piece(&c, at)))
    } else {
        assemble(|at| mxcsr::fma_doubles::<R>(piece(&a, at), piece(&b, at), piece(&c, at)))
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn whole<R: Rounding, V: Primitive>(x: V) -> V {
    // The standard library's rounding is the same instruction here, in a form that LLVM can
    // vectorise a loop of. Unoptimised it is a C function that lets a signalling NaN through, and
    // only then does the addition remain.
    #[cfg(feature = "std")]
    if const { V::LANES == 1 } {
        use crate::types::cast::cast;
        macro_rules! round {
            ($float:ty) => {
                V::splat(cast(match R::MODE {
                    Mode::NearestEven => <$float>::round_ties_even,
                    Mode::TowardZero => <$float>::trunc,
                    Mode::Upward => <$float>::ceil,
                    Mode::Downward => <$float>::floor,
                }(cast::<_, $float>(x.lane(0)) + -0.0)))
            };
        }
        return if const { V::LANE_BITS == 32 } { round!(f32) } else { round!(f64) };
    }
    if const { V::LANE_BITS == 32 } {
        assemble(|at| in_mode!(R::MODE, _mm256_round_ps(piece(&x, at)) | _MM_FROUND_NO_EXC))
    } else {
        assemble(|at| in_mode!(R::MODE, _mm256_round_pd(piece(&x, at)) | _MM_FROUND_NO_EXC))
    }
}
