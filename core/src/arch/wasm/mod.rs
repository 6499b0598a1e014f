//! WebAssembly with `simd128`, which the whole build assumes.

#[path = "../assume.rs"]
mod detect;
mod fma;
mod half;
mod root;
#[path = "../single.rs"]
mod single;
mod table;

use core::arch::wasm32::*;

pub use self::detect::{best, current, settle};
pub use self::single::*;
pub use self::table::{Listed, by_table, top_bits};
use crate::arch::Backend;
use crate::arch::registers::{Register, assemble, copy_as, piece};
use crate::types::mode::{Mode, Operation, Rounding};
use crate::{Isa, Primitive};

pub const FLOOR: Isa = Isa::Simd128;

macro_rules! each_backend {
    ($backend:ident => $action:block) => {
        let $backend = $crate::arch::target::Simd128;
        $action
    };
}
pub(crate) use each_backend;

// SAFETY: it is sixteen plain bytes.
unsafe impl Register for v128 {}

/// Copies a vector of at least 16 bytes in registers.
///
/// # Safety
///
/// The pointers must be valid for a `V`, but need not be aligned.
#[inline(always)]
pub const unsafe fn copy_in_registers<V: Primitive>(from: *const V, to: *mut V) {
    // SAFETY: the caller promises it.
    unsafe { copy_as::<v128, V>(from, to) }
}

#[derive(Clone, Copy)]
pub struct Simd128;

/// Applies the first instruction to floats, or the second to doubles.
macro_rules! on_floats {
    ($x:ident, $floats:ident, $doubles:ident) => {
        assemble(|at| {
            if const { V::LANE_BITS == 32 } {
                $floats(piece(&$x, at))
            } else {
                $doubles(piece(&$x, at))
            }
        })
    };
}

/// LLVM would keep a loop of such long steps, and with it every operand in memory.
#[inline(always)]
fn assemble_unrolled<V: Primitive>(register: impl Fn(usize) -> v128) -> V {
    macro_rules! registers {
        ($($at:literal)*) => {
            [$(if const { 16 * $at < size_of::<V>() } { register($at) } else { u64x2_splat(0) }),*]
        };
    }
    let registers = registers!(0 1 2 3 4 5 6 7);
    assemble(|at| registers[at])
}

impl Backend for Simd128 {
    #[inline(always)]
    fn rounded<R: Rounding, V: Primitive>(
        self,
        operation: Operation,
        operands: [V; 3],
    ) -> Option<V> {
        if const { V::LANES == 1 || !matches!(R::MODE, Mode::NearestEven) } {
            None
        } else if const { V::LANE_BITS == 16 } {
            Some(half::nearest(operation, operands))
        } else if operation != Operation::Fma {
            None
        } else {
            let [a, b, c] = operands;
            Some(assemble_unrolled(
                #[inline(always)]
                |at| {
                    let [a, b, c] = [piece(&a, at), piece(&b, at), piece(&c, at)];
                    if const { V::LANE_BITS == 32 } {
                        fma::floats(a, b, c)
                    } else {
                        fma::doubles(a, b, c)
                    }
                },
            ))
        }
    }

    #[inline(always)]
    fn sqrt<V: Primitive>(self, x: V) -> Option<V> {
        Some(if const { V::LANES == 1 } {
            root::by_lanes(x)
        } else {
            on_floats!(x, f32x4_sqrt, f64x2_sqrt)
        })
    }

    #[inline(always)]
    fn whole<R: Rounding, V: Primitive>(self, x: V) -> Option<V> {
        (V::LANES > 1).then(|| match R::MODE {
            Mode::NearestEven => on_floats!(x, f32x4_nearest, f64x2_nearest),
            Mode::TowardZero => on_floats!(x, f32x4_trunc, f64x2_trunc),
            Mode::Upward => on_floats!(x, f32x4_ceil, f64x2_ceil),
            Mode::Downward => on_floats!(x, f32x4_floor, f64x2_floor),
        })
    }
}
