//! Floats and doubles.

use core::arch::asm;
use core::arch::x86_64::*;

use super::mxcsr;
use crate::arch::in_registers;
use crate::arch::instructions::Fma;
use crate::arch::registers::{assemble, piece};
use crate::arch::steer::across_call;
use crate::arch::target::context::{has_registers_of, is_compiled_for};
use crate::arch::target::modes::in_mode;
use crate::arch::target::tables::on_avx2;
use crate::types::mode::{Mode, Rounding};
use crate::{Isa, Primitive};

/// # Safety
///
/// The processor must have AVX2 and FMA.
#[inline(always)]
pub unsafe fn nearest_fma<V: Primitive>(operands: [V; 3]) -> V {
    // SAFETY: the caller promises the features.
    unsafe {
        if const { size_of::<V>() >= 32 } && has_registers_of(Isa::Avx2) {
            across_call(
                &operands,
                #[inline(always)]
                |copies| on_avx2::<Fma, V, 3>(copies),
            )
        } else if const { size_of::<V>() < 32 } && is_compiled_for(Isa::Avx2) {
            in_registers(narrow_fma(
                in_registers(operands[0]),
                in_registers(operands[1]),
                in_registers(operands[2]),
            ))
        } else {
            fma_outside_runner(&operands)
        }
    }
}

/// LLVM can vectorise a loop of the scalar form.
#[inline]
#[target_feature(enable = "avx2,fma")]
fn narrow_fma<V: Primitive>(a: V, b: V, c: V) -> V {
    macro_rules! with {
        ($intrinsic:ident) => {
            assemble(|at| $intrinsic(piece(&a, at), piece(&b, at), piece(&c, at)))
        };
    }
    if const { V::LANES == 1 } {
        if const { V::LANE_BITS == 32 } { with!(_mm_fmadd_ss) } else { with!(_mm_fmadd_sd) }
    } else if const { V::LANE_BITS == 32 } {
        with!(_mm_fmadd_ps)
    } else {
        with!(_mm_fmadd_pd)
    }
}

/// Assembly on the baseline's registers needs no feature, and so costs no call.
///
/// # Safety
///
/// The processor must have FMA.
#[inline]
unsafe fn fma_outside_runner<V: Primitive>([a, b, c]: &[V; 3]) -> V {
    macro_rules! with {
        ($instruction:literal, $register:ty) => {
            assemble(
                #[inline(always)]
                |at| {
                    let mut result: $register = piece(a, at);
                    // SAFETY: the caller promises the instruction, which changes only its register.
                    unsafe {
                        asm!(
                            concat!($instruction, " {}, {}, {}"),
                            inout(xmm_reg) result,
                            in(xmm_reg) piece::<$register, V>(b, at),
                            in(xmm_reg) piece::<$register, V>(c, at),
                            options(pure, nomem, nostack),
                        );
                    }
                    result
                },
            )
        };
    }
    if const { V::LANES == 1 } {
        if const { V::LANE_BITS == 32 } {
            with!("vfmadd213ss", f32)
        } else {
            with!("vfmadd213sd", f64)
        }
    } else if const { V::LANE_BITS == 32 } {
        with!("vfmadd213ps", __m128)
    } else {
        with!("vfmadd213pd", __m128d)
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
