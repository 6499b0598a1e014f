//! AVX-512 FP16: arithmetic on halves themselves.
//!
//! Its instructions are written in assembly, which needs no feature. So they inline into the runner
//! of plain AVX-512, and a dispatched function is not compiled once more for their sake.

mod instructions;

use super::avx2::is_one_half_to_nearest;
use super::features::Features;
use crate::arch::Backend;
use crate::types::lane::{Kind, Lane};
use crate::types::mode::{Operation, Rounding};
use crate::{Isa, Primitive, Scalar};

/// Proof that the processor has the features of [`Isa::Avx512Fp16`].
#[derive(Clone, Copy)]
pub struct Avx512Fp16(());

impl Avx512Fp16 {
    pub const ISA: Isa = Isa::Avx512Fp16;
    pub const IS_ASSUMED: bool = cfg!(target_feature = "avx512fp16");
    pub const FEATURES: Features = Features { structured: [0, 1 << 23], ..Features::NONE };

    #[inline(always)]
    pub fn get() -> Option<Self> {
        if Isa::current().includes(Self::ISA) { Some(Self(())) } else { None }
    }
}

/// The divider is faster on floats.
#[inline(always)]
fn suits(operation: Operation) -> bool {
    !matches!(operation, Operation::Div | Operation::Sqrt)
}

impl Backend for Avx512Fp16 {
    #[inline(always)]
    fn rounded<R: Rounding, V: Primitive>(
        self,
        operation: Operation,
        [a, b, c]: [V; 3],
    ) -> Option<V> {
        if const { V::Elem::LANE_KIND.is(Kind::Half) && !is_one_half_to_nearest::<R, V>() }
            && suits(operation)
        {
            // SAFETY: `self` proves the features.
            Some(unsafe { instructions::rounded::<R, V>(operation, a, b, c) })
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
        if const { T::LANE_KIND.is(Kind::Half) } && suits(operation) {
            // SAFETY: `self` proves the features.
            unsafe { instructions::slices::<R, T>(operation, inputs, out) };
            Some(())
        } else {
            None
        }
    }

    #[inline(always)]
    fn to_float<S: Primitive, T: Primitive>(self, x: S, mode: impl Rounding) -> Option<T> {
        if const { T::Elem::LANE_KIND.is(Kind::Half) } {
            // SAFETY: `self` proves the features.
            Some(unsafe { instructions::double_to_half(x, mode) })
        } else {
            None
        }
    }
}
