//! AVX2 with FMA and F16C.
//!
//! Each operation is one `#[target_feature]` function. LLVM inlines it into a `#[dispatch]` body,
//! and elsewhere it costs one call.

mod float;
mod half;

use crate::arch::Backend;
use crate::arch::dispatch::runner;
use crate::types::lane::{Arithmetic, Kind, Lane};
use crate::{Isa, Primitive, With, f16};

/// Proof that the processor has the features of [`Isa::Avx2`].
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub fn get() -> Option<Self> {
        if Isa::current().includes(Isa::Avx2) { Some(Self(())) } else { None }
    }
}

runner! {
    #[target_feature(enable = "avx2,fma,f16c,bmi1,bmi2,lzcnt,popcnt")]
    fn run for Isa::Avx2
}

impl Backend for Avx2 {
    #[inline(always)]
    fn fma<V: Primitive>(self, a: V, b: V, c: V) -> Option<V> {
        // SAFETY: `self` proves the features.
        unsafe {
            match V::Elem::KIND {
                Kind::Half => Some(half::fma(a, b, c)),
                Kind::Float => Some(float::fma_float(a, b, c)),
                Kind::Double => Some(float::fma_double(a, b, c)),
                _ => None,
            }
        }
    }

    #[inline(always)]
    fn half_arithmetic<V: Primitive<Elem = f16>>(
        self,
        a: V,
        operator: Arithmetic,
        b: V,
    ) -> Option<V> {
        // SAFETY: `self` proves the features.
        Some(unsafe { half::arithmetic(a, operator, b) })
    }

    #[inline(always)]
    fn half_to_float<V: Primitive<Elem = f16>>(self, halves: V) -> Option<With<V, f32>> {
        // SAFETY: `self` proves the features.
        Some(unsafe { half::to_float(halves) })
    }

    #[inline(always)]
    fn float_to_half<V: Primitive<Elem = f32>>(self, floats: V) -> Option<With<V, f16>> {
        // SAFETY: `self` proves the features.
        Some(unsafe { half::from_float(floats) })
    }
}
