//! NEON's arithmetic on halves themselves.

use core::arch::aarch64::*;

use super::fpcr;
use crate::arch::Backend;
use crate::arch::registers::{assemble, piece};
use crate::types::lane::{Kind, Lane};
use crate::types::mode::{Mode, Operation, Rounding};
use crate::{Isa, Primitive, Scalar};

/// Proof that the processor has the features of [`Isa::NeonFp16`].
#[derive(Clone, Copy)]
pub struct NeonFp16(());

impl NeonFp16 {
    #[inline(always)]
    pub fn get() -> Option<Self> {
        if Isa::current().includes(Isa::NeonFp16) { Some(Self(())) } else { None }
    }
}

impl Backend for NeonFp16 {
    #[inline(always)]
    fn rounded<R: Rounding, V: Primitive>(
        self,
        operation: Operation,
        [a, b, c]: [V; 3],
    ) -> Option<V> {
        // LLVM would not vectorise a loop of this `fma` on one half, as it does that through floats.
        if const { V::Elem::LANE_KIND.is(Kind::Half) && matches!(R::MODE, Mode::NearestEven) }
            && (V::LANES > 1 || operation != Operation::Fma)
        {
            // SAFETY: `self` proves the features.
            Some(unsafe { nearest(operation, a, b, c) })
        } else {
            None
        }
    }

    #[inline(always)]
    fn rounded_slices<R: Rounding, T: Scalar>(
        self,
        operation: Operation,
        inputs: &[&[T]],
        out: &mut [T],
    ) -> Option<()> {
        if const { T::LANE_KIND.is(Kind::Half) } {
            fpcr::slices(inputs, out, |inputs, out| {
                // SAFETY: `self` proves the features.
                unsafe { fpcr::steps_of_halves(R::MODE, operation, inputs, out) }
            });
            Some(())
        } else {
            None
        }
    }
}

#[inline]
#[target_feature(enable = "fp16")]
fn nearest<V: Primitive>(operation: Operation, a: V, b: V, c: V) -> V {
    assemble(|at| {
        let (a, b, c) = (piece(&a, at), piece(&b, at), piece(&c, at));
        match operation {
            Operation::Add => vaddq_f16(a, b),
            Operation::Sub => vsubq_f16(a, b),
            Operation::Mul => vmulq_f16(a, b),
            Operation::Div => vdivq_f16(a, b),
            Operation::Sqrt => vsqrtq_f16(a),
            Operation::Fma => vfmaq_f16(c, a, b),
        }
    })
}
