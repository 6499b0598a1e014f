//! What an instruction set may do faster than the portable code.

use crate::types::mode::{Operation, Rounding};
use crate::{Primitive, Scalar, With, f16};

/// Whether to ask backends for `to_integer`. Elsewhere the question alone would slow down every
/// unoptimised build.
pub const SATURATES_TO_INTEGERS: bool = cfg!(any(target_arch = "aarch64", target_arch = "nvptx64"));

/// Whether scalars take the fast paths too. Elsewhere those would keep a loop from being vectorised.
pub const HAS_ONLY_SCALARS: bool = cfg!(target_arch = "nvptx64");

/// An instruction set. A value of the type is proof that it is in use.
///
/// Each operation returns `None` for the types that it has no fast path for, and must otherwise
/// give the bits of the portable definition.
#[allow(unused_variables, reason = "the defaults do nothing")]
#[cfg_attr(not(feature = "std"), allow(dead_code, reason = "some serve only kernels"))]
pub trait Backend: Copy {
    /// The last `lanes` lanes of `previous`, and then the first of `current`.
    #[inline(always)]
    fn slide<V: Primitive>(self, previous: V, current: V, lanes: usize) -> Option<V> {
        None
    }

    /// For each lane of `indices`, that lane of `table`, modulo its width. The lanes of all three
    /// have one size, and no width is 1 or 3.
    #[inline(always)]
    fn permute<T: Primitive, I: Primitive, R: Primitive>(self, table: T, indices: I) -> Option<R> {
        None
    }

    /// The lanes that have a bit in `live` from memory, and the others from `fallback`.
    ///
    /// # Safety
    ///
    /// `from` must be valid for reading at the index of each live lane, and `V` must have those lanes.
    #[inline(always)]
    unsafe fn load_live<V: Primitive>(
        self,
        from: *const V::Elem,
        live: u32,
        fallback: V,
    ) -> Option<V> {
        None
    }

    /// Writes the lanes that have a bit in `live`.
    ///
    /// # Safety
    ///
    /// `to` must be valid for writing at the index of each live lane, and `V` must have those lanes.
    #[inline(always)]
    unsafe fn store_live<V: Primitive>(self, vector: V, to: *mut V::Elem, live: u32) -> Option<()> {
        None
    }

    /// As `load_live`, with an `i32` for the index of each lane. Takes vectors of 64 bytes or more.
    ///
    /// # Safety
    ///
    /// `table` must be valid for reading at the index that each live lane has.
    #[inline(always)]
    unsafe fn gather<V: Primitive, I: Primitive>(
        self,
        table: *const V::Elem,
        indices: I,
        live: u32,
        fallback: V,
    ) -> Option<V> {
        None
    }

    /// The lanes that have a bit in `live`, and then zeros.
    #[inline(always)]
    fn compress<V: Primitive>(self, vector: V, live: u32) -> Option<V> {
        None
    }

    /// Takes vectors of integers to wider integers.
    #[inline(always)]
    fn widen<S: Primitive, T: Primitive>(self, x: S) -> Option<T> {
        None
    }

    /// The low byte of each 16-bit lane.
    #[inline(always)]
    fn low_bytes<V: Primitive, B: Primitive>(self, shorts: V) -> Option<B> {
        None
    }

    /// Takes any float type. An operation ignores the operands that it does not have.
    #[inline(always)]
    fn rounded<R: Rounding, V: Primitive>(
        self,
        operation: Operation,
        operands: [V; 3],
    ) -> Option<V> {
        None
    }

    /// Takes floats or doubles, and rounds to nearest.
    #[inline(always)]
    fn sqrt<V: Primitive>(self, x: V) -> Option<V> {
        None
    }

    /// Rounds floats or doubles to whole numbers.
    #[inline(always)]
    fn whole<R: Rounding, V: Primitive>(self, x: V) -> Option<V> {
        None
    }

    /// Takes any float type. There is an input for each operand, as long as `out`.
    #[inline(always)]
    fn rounded_slices<R: Rounding, T: Scalar>(
        self,
        operation: Operation,
        inputs: &[&[T]],
        out: &mut [T],
    ) -> Option<()> {
        None
    }

    #[inline(always)]
    fn half_to_float<V: Primitive<Elem = f16>>(self, halves: V) -> Option<With<V, f32>> {
        None
    }

    #[inline(always)]
    fn float_to_half<R: Rounding, V: Primitive<Elem = f32>>(
        self,
        floats: V,
    ) -> Option<With<V, f16>> {
        None
    }

    /// Takes vectors of doubles to halves in any mode. In a directed one, it also takes the
    /// conversions of vectors to floats and doubles that can be inexact.
    #[inline(always)]
    fn to_float<S: Primitive, T: Primitive>(self, x: S, mode: impl Rounding) -> Option<T> {
        None
    }

    /// Takes floats or doubles to any integers of the same width, saturating. A NaN gives 0.
    #[inline(always)]
    fn to_integer<S: Primitive, T: Primitive>(self, x: S, mode: impl Rounding) -> Option<T> {
        None
    }

    /// Takes vectors of floats or doubles, and the bits of an [`intrinsics::Class`](crate::intrinsics::Class).
    #[inline(always)]
    fn classify<V: Primitive>(self, x: V, classes: u16) -> Option<V::Signed> {
        None
    }

    /// Takes vectors of floats or doubles. It gives `logb`, and for a finite lane that is not zero
    /// the mantissa of `frexp`.
    #[inline(always)]
    fn mantissa_and_exponent<V: Primitive>(self, x: V) -> Option<(V, V)> {
        None
    }

    /// `ldexp` for vectors of floats or doubles, with a whole and finite exponent of their own type.
    #[inline(always)]
    fn scale<V: Primitive>(self, x: V, exponent: V) -> Option<V> {
        None
    }
}

/// `accelerate!(operation(arguments) else { portable })` takes the best fast path that the
/// instruction set in use has. Inside `#[dispatch]` the choice is made at compile time.
///
/// `accelerate!(return operation(arguments), |result| value)` leaves the function if there is one.
macro_rules! accelerate {
    (return $operation:ident($($argument:expr),*), |$result:pat_param| $value:expr) => {
        $crate::arch::target::each_backend!(backend => {
            if let Some($result) = $crate::arch::Backend::$operation(backend, $($argument),*) {
                return $value;
            }
        });
    };
    ($operation:ident $(::<$generic:ty>)? ($($argument:expr),*) else $portable:block) => {
        'accelerated: {
            $crate::arch::target::each_backend!(backend => {
                let fast = $crate::arch::Backend::$operation $(::<$generic, _>)? (backend, $($argument),*);
                if let Some(result) = fast {
                    break 'accelerated result;
                }
            });
            $portable
        }
    };
}
pub(crate) use accelerate;

/// [`Backend::rounded`], from the best backend that has it.
#[inline(always)]
pub fn rounded<R: Rounding, V: Primitive>(
    operation: Operation,
    operands: [V; 3],
    _: R,
) -> Option<V> {
    Some(accelerate!(rounded::<R>(operation, operands) else { return None }))
}
