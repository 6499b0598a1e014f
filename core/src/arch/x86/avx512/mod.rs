//! AVX-512, which has the rounding mode in the instruction.
//!
//! Most operations leave scalars to the portable code, of which LLVM can vectorise a loop.

mod arithmetic;
mod convert;
mod masked;
mod parts;
mod slide;
mod stream;
mod table;

pub(super) use self::stream::stream;
use super::features::Features;
use crate::arch::Backend;
use crate::types::lane::{Kind, Lane};
use crate::types::mode::{Mode, Operation, Rounding};
use crate::{Isa, Primitive, Scalar, With, f16};

/// The size of a register in bytes.
const FULL: usize = 64;

/// Proof that the processor has the features of [`Isa::Avx512`].
#[derive(Clone, Copy)]
pub struct Avx512(());

impl Avx512 {
    pub const ISA: Isa = Isa::Avx512;
    pub const IS_ASSUMED: bool = cfg!(all(
        target_feature = "avx512f",
        target_feature = "avx512dq",
        target_feature = "avx512cd",
        target_feature = "avx512bw",
        target_feature = "avx512vl"
    ));
    /// F, DQ, CD, BW and VL; the masks and the wider and added registers.
    pub const FEATURES: Features = Features {
        structured: [1 << 16 | 1 << 17 | 1 << 28 | 1 << 30 | 1 << 31, 0],
        saved: 0b1110_0000,
        ..Features::NONE
    };

    #[inline(always)]
    pub fn get() -> Option<Self> {
        if Isa::current().includes(Self::ISA) { Some(Self(())) } else { None }
    }
}

/// Whether the operation is faster here than with AVX2, on this type.
const fn suits<V: Primitive>(operation: Operation, mode: Mode) -> bool {
    let is_half = V::Elem::LANE_KIND.is(Kind::Half);
    let fills_register = size_of::<V>() >= if is_half { FULL / 2 } else { FULL };
    match (operation, mode) {
        // Through a float this would round twice.
        (Operation::Fma, Mode::NearestEven) => fills_register && !is_half,
        // The divider takes as long for an empty lane as for any.
        (_, Mode::NearestEven) | (Operation::Div | Operation::Sqrt, _) => fills_register,
        (Operation::Fma, _) => V::LANES > 1 || V::LANE_BITS != 32,
        _ => V::LANES > 1 || is_half,
    }
}

impl Backend for Avx512 {
    #[inline(always)]
    fn slide<V: Primitive>(self, previous: V, current: V, lanes: usize) -> Option<V> {
        let bytes = lanes * size_of::<V::Elem>();
        let fits = size_of::<V>() >= FULL && matches!(bytes, 4 | 8 | 16 | 32 | 64);
        // SAFETY: `self` proves the features.
        if fits { Some(unsafe { slide::slide(previous, current, bytes) }) } else { None }
    }

    #[inline(always)]
    unsafe fn load_live<V: Primitive>(
        self,
        from: *const V::Elem,
        live: u32,
        fallback: V,
    ) -> Option<V> {
        // SAFETY: `self` proves the features, and the caller promises the rest.
        Some(unsafe { masked::load(from, live, fallback) })
    }

    #[inline(always)]
    unsafe fn store_live<V: Primitive>(self, vector: V, to: *mut V::Elem, live: u32) -> Option<()> {
        // SAFETY: `self` proves the features, and the caller promises the rest.
        unsafe { masked::store(vector, to, live) };
        Some(())
    }

    #[inline(always)]
    unsafe fn gather<V: Primitive, I: Primitive>(
        self,
        table: *const V::Elem,
        indices: I,
        live: u32,
        fallback: V,
    ) -> Option<V> {
        // SAFETY: `self` proves the features, and the caller promises the rest.
        Some(unsafe { masked::gather(table, indices, live, fallback) })
    }

    #[inline(always)]
    fn compress<V: Primitive>(self, vector: V, live: u32) -> Option<V> {
        if const { size_of::<V>() == FULL } {
            // SAFETY: `self` proves the features.
            Some(unsafe { masked::compress(vector, live) })
        } else {
            None
        }
    }

    #[inline(always)]
    fn rounded<R: Rounding, V: Primitive>(
        self,
        operation: Operation,
        [a, b, c]: [V; 3],
    ) -> Option<V> {
        // The table has `fma` to nearest, in a form that can take an operand from memory.
        if operation == Operation::Fma && R::MODE == Mode::NearestEven
            || !suits::<V>(operation, R::MODE)
        {
            return None;
        }
        // SAFETY: `self` proves the features.
        Some(unsafe { arithmetic::rounded::<R, V>(operation, a, b, c) })
    }

    #[inline(always)]
    fn whole<R: Rounding, V: Primitive>(self, x: V) -> Option<V> {
        if const { size_of::<V>() >= FULL } {
            // SAFETY: `self` proves the features.
            Some(unsafe { convert::whole::<R, V>(x) })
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
        if !suits::<crate::Vector<T, 16>>(operation, R::MODE) {
            return None;
        }
        // SAFETY: `self` proves the features.
        unsafe { arithmetic::slices::<R, T>(operation, inputs, out) };
        Some(())
    }

    #[inline(always)]
    fn half_to_float<V: Primitive<Elem = f16>>(self, halves: V) -> Option<With<V, f32>> {
        if const { V::LANES == 16 } {
            // SAFETY: `self` proves the features.
            Some(unsafe { convert::half_to_float(halves) })
        } else {
            None
        }
    }

    #[inline(always)]
    fn float_to_half<R: Rounding, V: Primitive<Elem = f32>>(
        self,
        floats: V,
    ) -> Option<With<V, f16>> {
        if const { V::LANES == 16 } {
            // SAFETY: `self` proves the features.
            Some(unsafe { convert::float_to_half::<R, _, _>(floats) })
        } else {
            None
        }
    }

    #[inline(always)]
    fn to_float<S: Primitive, T: Primitive>(self, x: S, mode: impl Rounding) -> Option<T> {
        if const { T::Elem::LANE_KIND.is(Kind::Half) } {
            return None;
        }
        // SAFETY: `self` proves the features.
        Some(unsafe { convert::to_float(x, mode) })
    }

    #[inline(always)]
    fn classify<V: Primitive>(self, x: V, classes: u16) -> Option<V::Signed> {
        // SAFETY: `self` proves the features.
        Some(unsafe { parts::classify(x, classes) })
    }

    #[inline(always)]
    fn mantissa_and_exponent<V: Primitive>(self, x: V) -> Option<(V, V)> {
        // SAFETY: `self` proves the features.
        Some(unsafe { (parts::mantissa(x), parts::exponent(x)) })
    }

    #[inline(always)]
    fn scale<V: Primitive>(self, x: V, exponent: V) -> Option<V> {
        // SAFETY: `self` proves the features.
        Some(unsafe { parts::scale(x, exponent) })
    }
}
