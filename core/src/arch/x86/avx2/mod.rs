//! AVX2 with FMA and F16C.
//!
//! Each operation is one `#[target_feature]` function. LLVM inlines it into a `#[dispatch]` body,
//! and elsewhere it costs one call.

mod float;
mod half;
pub(super) mod masked;
mod mxcsr;
mod opaque;
mod permute;
mod slide;
mod table;

pub(super) use self::opaque::opaque;
use super::context::is_compiled_for;
use super::features::Features;
use crate::arch::Backend;
use crate::types::lane::{Kind, Lane};
use crate::types::layout::reinterpret;
use crate::types::mode::{Mode, Operation, Rounding, mode_of};
use crate::{Isa, Primitive, Scalar, With, f16};

/// Proof that the processor has the features of [`Isa::Avx2`].
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    pub const ISA: Isa = Isa::Avx2;
    pub const IS_ASSUMED: bool = cfg!(all(
        target_feature = "avx2",
        target_feature = "fma",
        target_feature = "f16c",
        target_feature = "bmi1",
        target_feature = "bmi2",
        target_feature = "lzcnt",
        target_feature = "popcnt"
    ));
    /// FMA, POPCNT, AVX and F16C; BMI1, AVX2 and BMI2; LZCNT; the XMM and YMM registers.
    pub const FEATURES: Features = Features {
        basic: 1 << 12 | 1 << 23 | 1 << 28 | 1 << 29,
        structured: [1 << 3 | 1 << 5 | 1 << 8, 0],
        extended: 1 << 5,
        saved: 0b110,
    };

    #[inline(always)]
    pub fn get() -> Option<Self> {
        if Isa::current().includes(Self::ISA) { Some(Self(())) } else { None }
    }
}

/// Whether an operation should leave a loop of it to be vectorised, at some cost to a lone one.
pub const fn is_one_half_to_nearest<R: Rounding, V: Primitive>() -> bool {
    V::Elem::LANE_KIND.is(Kind::Half) && V::LANES == 1 && matches!(R::MODE, Mode::NearestEven)
}

impl Backend for Avx2 {
    #[inline(always)]
    fn slide<V: Primitive>(self, previous: V, current: V, lanes: usize) -> Option<V> {
        let bytes = lanes * size_of::<V::Elem>();
        let fits = size_of::<V>() >= 32 && matches!(bytes, 4 | 8 | 16 | 32 | 64);
        // SAFETY: `self` proves the features.
        if fits { Some(unsafe { slide::slide(previous, current, bytes) }) } else { None }
    }

    #[inline(always)]
    fn permute<T: Primitive, I: Primitive, R: Primitive>(self, table: T, indices: I) -> Option<R> {
        // For few lanes or a long table, a load for each lane is as fast.
        if const { I::LANES > 2 && size_of::<T>() <= 64 } {
            // SAFETY: `self` proves the features.
            Some(unsafe { permute::permute(table, indices) })
        } else {
            None
        }
    }

    #[inline(always)]
    unsafe fn load_live<V: Primitive>(
        self,
        from: *const V::Elem,
        live: u32,
        fallback: V,
    ) -> Option<V> {
        if const { V::LANE_BITS >= 32 } {
            // SAFETY: `self` proves the features, and the caller promises the rest.
            Some(unsafe { masked::load(from, live, fallback) })
        } else {
            None
        }
    }

    #[inline(always)]
    unsafe fn store_live<V: Primitive>(self, vector: V, to: *mut V::Elem, live: u32) -> Option<()> {
        if const { V::LANE_BITS < 32 } {
            return None;
        }
        // SAFETY: `self` proves the features, and the caller promises the rest.
        unsafe { masked::store(vector, to, live) };
        Some(())
    }

    #[inline(always)]
    fn rounded<R: Rounding, V: Primitive>(
        self,
        operation: Operation,
        [a, b, c]: [V; 3],
    ) -> Option<V> {
        // SAFETY: `self` proves the features.
        unsafe {
            if const { is_one_half_to_nearest::<R, V>() } && is_compiled_for(Isa::Avx2) {
                Some(reinterpret(half::nearest_one(
                    operation,
                    reinterpret(a),
                    reinterpret(b),
                    reinterpret(c),
                )))
            } else if const { V::Elem::LANE_KIND.is(Kind::Half) } {
                Some(half::rounded::<R, V>(operation, a, b, c))
            } else if operation != Operation::Fma {
                None
            } else if const { matches!(R::MODE, Mode::NearestEven) } {
                Some(float::nearest_fma([a, b, c]))
            } else if const { size_of::<V>() > 4 } {
                Some(float::directed_fma::<R, V>(a, b, c))
            } else {
                // Loops of the portable code for one float can be vectorised.
                None
            }
        }
    }

    #[inline(always)]
    fn whole<R: Rounding, V: Primitive>(self, x: V) -> Option<V> {
        // SAFETY: `self` proves the features.
        Some(unsafe { float::whole::<R, V>(x) })
    }

    #[inline(always)]
    fn rounded_slices<R: Rounding, T: Scalar>(
        self,
        operation: Operation,
        inputs: &[&[T]],
        out: &mut [T],
    ) -> Option<()> {
        // Through a float this would round twice. The vector form does not, and sets no mode.
        if const { T::LANE_KIND.is(Kind::Half) && matches!(R::MODE, Mode::NearestEven) }
            && operation == Operation::Fma
        {
            return None;
        }
        // SAFETY: `self` proves the features.
        unsafe { mxcsr::slices::<R, T>(operation, inputs, out) };
        Some(())
    }

    #[inline(always)]
    fn to_float<S: Primitive, T: Primitive>(self, x: S, mode: impl Rounding) -> Option<T> {
        if const { T::Elem::LANE_KIND.is(Kind::Half) } && mode_of(mode) == Mode::NearestEven {
            // SAFETY: `self` proves the features.
            Some(unsafe { half::from_double(x) })
        } else {
            None
        }
    }

    #[inline(always)]
    fn half_to_float<V: Primitive<Elem = f16>>(self, halves: V) -> Option<With<V, f32>> {
        // SAFETY: `self` proves the features.
        Some(unsafe { half::to_float(halves) })
    }

    #[inline(always)]
    fn float_to_half<R: Rounding, V: Primitive<Elem = f32>>(
        self,
        floats: V,
    ) -> Option<With<V, f16>> {
        // SAFETY: `self` proves the features.
        Some(unsafe { half::from_float::<R, _, _>(floats) })
    }
}
