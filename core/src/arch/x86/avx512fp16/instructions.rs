//! The instructions. Each function is `unsafe` because the processor must have them.

use core::arch::asm;
use core::arch::x86_64::*;

use crate::arch::registers::{assemble, piece};
use crate::arch::target::avx512::stream;
use crate::types::mode::{Mode, Operation, Rounding};
use crate::{Primitive, Scalar};

/// Runs `$block!(suffix)` with the text that names the mode after an instruction's operands.
macro_rules! with_suffix {
    ($mode:expr, $block:ident!($($fixed:tt)*)) => {
        match $mode {
            Mode::NearestEven => $block!($($fixed)* ", {{rn-sae}}"),
            Mode::TowardZero => $block!($($fixed)* ", {{rz-sae}}"),
            Mode::Upward => $block!($($fixed)* ", {{ru-sae}}"),
            Mode::Downward => $block!($($fixed)* ", {{rd-sae}}"),
        }
    };
}

/// The operation on three registers of one class.
macro_rules! operate {
    ($operation:ident, $class:ident, $a:ident, $b:ident, $c:ident, $suffix:literal) => {
        match $operation {
            Operation::Add => operate!(@ "vaddph {r}, {a}, {b}", $suffix, r = lateout($class) $c, a = in($class) $a, b = in($class) $b),
            Operation::Sub => operate!(@ "vsubph {r}, {a}, {b}", $suffix, r = lateout($class) $c, a = in($class) $a, b = in($class) $b),
            Operation::Mul => operate!(@ "vmulph {r}, {a}, {b}", $suffix, r = lateout($class) $c, a = in($class) $a, b = in($class) $b),
            Operation::Fma => operate!(@ "vfmadd231ph {r}, {a}, {b}", $suffix, r = inout($class) $c, a = in($class) $a, b = in($class) $b),
            Operation::Div | Operation::Sqrt => unreachable!("these go through floats"),
        }
    };
    (@ $text:literal, $suffix:literal, $($operands:tt)*) => {
        // SAFETY: the caller promises the instruction, which touches only its registers and, without
        // a suffix, the exception flags.
        unsafe { asm!(concat!($text, $suffix), $($operands)*, options(pure, nomem, nostack)) }
    };
}

#[inline]
#[target_feature(enable = "avx512f")]
unsafe fn register<R: Rounding>(operation: Operation, [a, b, mut c]: [__m512i; 3]) -> __m512i {
    with_suffix!(R::MODE, operate!(operation, zmm_reg, a, b, c,));
    c
}

#[inline]
#[target_feature(enable = "avx512f,avx512vl")]
pub unsafe fn rounded<R: Rounding, V: Primitive>(operation: Operation, a: V, b: V, c: V) -> V {
    macro_rules! to_nearest {
        ($register:ty, $class:ident) => {{
            let [a, b, mut c]: [$register; 3] = [piece(&a, 0), piece(&b, 0), piece(&c, 0)];
            operate!(operation, $class, a, b, c, "");
            assemble(|_| c)
        }};
    }
    if const { !matches!(R::MODE, Mode::NearestEven) } {
        // SAFETY: the caller promises it. Only a whole register can have a mode.
        assemble(|_| unsafe {
            register::<R>(operation, [piece(&a, 0), piece(&b, 0), piece(&c, 0)])
        })
    } else if const { size_of::<V>() <= 16 } {
        to_nearest!(__m128i, xmm_reg)
    } else {
        to_nearest!(__m256i, ymm_reg)
    }
}

#[inline]
#[target_feature(enable = "avx512f,avx512bw")]
pub unsafe fn slices<R: Rounding, T: Scalar>(operation: Operation, inputs: &[&[T]], out: &mut [T]) {
    // Each operation has a loop of its own.
    macro_rules! each {
        ($($operation:ident)*) => {
            match operation {
                // SAFETY: the caller promises it.
                $(Operation::$operation => stream(inputs, out, |registers| unsafe {
                    register::<R>(Operation::$operation, registers)
                }),)*
                _ => unreachable!("these go through floats"),
            }
        };
    }
    each!(Add Sub Mul Fma);
}

#[inline]
#[target_feature(enable = "avx512f")]
pub unsafe fn double_to_half<D: Primitive, H: Primitive, R: Rounding>(doubles: D, _: R) -> H {
    assemble(|at| {
        let source: __m512d = piece(&doubles, at);
        let halves: __m128i;
        macro_rules! narrow {
            ($suffix:literal) => {
                // SAFETY: the caller promises the instruction, which touches only its registers.
                unsafe {
                    asm!(
                        concat!("vcvtpd2ph {}, {}", $suffix),
                        lateout(xmm_reg) halves,
                        in(zmm_reg) source,
                        options(pure, nomem, nostack, preserves_flags),
                    )
                }
            };
        }
        with_suffix!(R::MODE, narrow!());
        halves
    })
}
