//! Rounding by the mode in the control register, MXCSR.
//!
//! Rust code must never run under a changed mode, so each block of assembly here sets the mode,
//! does all its arithmetic, and puts the register back.

use core::arch::asm;
use core::arch::x86_64::{__m256, __m256d};

use crate::Scalar;
use crate::arch::tail;
use crate::types::mode::{Mode, Operation, Rounding};

/// All exceptions masked and no flushing. Their flags are set too, since raising one is slow.
const DEFAULT: u32 = 0x1FBF;

const fn control(mode: Mode) -> u32 {
    let field = match mode {
        Mode::NearestEven => 0,
        Mode::Downward => 1,
        Mode::Upward => 2,
        Mode::TowardZero => 3,
    };
    DEFAULT | field << 13
}

/// The caller's control bits, which an audio host may have set to flush.
///
/// Reading them takes three times as long as changing the mode and changing it back. To Rust they are a
/// constant, so LLVM may read them once for a whole function or loop.
#[inline]
#[target_feature(enable = "avx2")]
fn callers_control() -> u64 {
    let control;
    // SAFETY: this uses only its own word of the stack. Rust requires the same control bits everywhere.
    unsafe {
        asm!(
            "push 0",
            "vstmxcsr [rsp]",
            "mov {control:e}, [rsp]",
            "add rsp, 8",
            "and {control:e}, -64",
            control = out(reg) control,
            options(pure, nomem),
        );
    }
    control
}

macro_rules! fma {
    ($($name:ident: $register:ty, $instruction:literal;)*) => {$(
        #[inline]
        #[target_feature(enable = "avx2,fma")]
        pub fn $name<R: Rounding>(a: $register, b: $register, mut c: $register) -> $register {
            let control: &'static u32 = const { &control(R::MODE) };
            // SAFETY: this reads only `control` and its own word of the stack, and ends with the control
            // bits that it began with. Without `preserves_flags` it may change the exception flags.
            unsafe {
                asm!(
                    "push {callers}",
                    "vldmxcsr [{control}]",
                    concat!($instruction, " {c}, {a}, {b}"),
                    "vldmxcsr [rsp]",
                    "add rsp, 8",
                    callers = in(reg) callers_control(),
                    control = in(reg) control,
                    a = in(ymm_reg) a,
                    b = in(ymm_reg) b,
                    c = inout(ymm_reg) c,
                    options(pure, readonly),
                );
            }
            c
        }
    )*};
}

fma! {
    fma_floats: __m256, "vfmadd231ps";
    fma_doubles: __m256d, "vfmadd231pd";
}

/// The instructions for one register's worth, `$at` bytes past the offset `i`. `$kind` is `ps`,
/// `pd`, `ss` or `sd`.
#[rustfmt::skip]
macro_rules! step {
    ($operation:ident, $mov:literal, $kind:literal, $r:tt, $at:literal) => {
        concat!(
            step!(@compute $operation, $mov, $kind, $r, $at),
            $mov, " [{out} + {i} + ", $at, "], ", $r, "0\n",
        )
    };
    (@compute sqrt, $mov:literal, $kind:literal, "xmm", $at:literal) => {
        concat!($mov, " xmm0, [{a} + {i}]\n vsqrt", $kind, " xmm0, xmm0, xmm0\n")
    };
    (@compute sqrt, $mov:literal, $kind:literal, $r:tt, $at:literal) => {
        concat!("vsqrt", $kind, " ", $r, "0, [{a} + {i} + ", $at, "]\n")
    };
    (@compute fma, $mov:literal, $kind:literal, $r:tt, $at:literal) => {
        concat!(
            $mov, " ", $r, "0, [{a} + {i} + ", $at, "]\n",
            $mov, " ", $r, "1, [{b} + {i} + ", $at, "]\n",
            "vfmadd213", $kind, " ", $r, "0, ", $r, "1, [{c} + {i} + ", $at, "]\n",
        )
    };
    (@compute $operation:ident, $mov:literal, $kind:literal, $r:tt, $at:literal) => {
        concat!(
            $mov, " ", $r, "0, [{a} + {i} + ", $at, "]\n",
            "v", stringify!($operation), $kind, " ", $r, "0, ", $r, "0, [{b} + {i} + ", $at, "]\n",
        )
    };
}

/// As `step`, for eight halves. They are computed as floats and narrowed in the same mode, which is
/// what the 4 asks for.
#[rustfmt::skip]
macro_rules! half_step {
    ($operation:ident, $at:literal) => {
        concat!(
            "vcvtph2ps ymm0, [{a} + {i} + ", $at, "]\n",
            half_step!(@compute $operation, $at),
            "vcvtps2ph [{out} + {i} + ", $at, "], ymm0, 4\n",
        )
    };
    (@compute sqrt, $at:literal) => { "vsqrtps ymm0, ymm0\n" };
    // The product of two halves is exact as a float.
    (@compute fma, $at:literal) => {
        concat!(
            half_step!(@compute mul, $at),
            "vcvtph2ps ymm1, [{c} + {i} + ", $at, "]\n vaddps ymm0, ymm0, ymm1\n",
        )
    };
    (@compute $operation:ident, $at:literal) => {
        concat!(
            "vcvtph2ps ymm1, [{b} + {i} + ", $at, "]\n",
            "v", stringify!($operation), "ps ymm0, ymm0, ymm1\n",
        )
    };
}

/// A loop that takes `$size` bytes at a time while that many are left.
#[rustfmt::skip]
macro_rules! repeat {
    ($size:literal, $($step:expr),*) => {
        concat!(
            "cmp {i}, -", $size, "\n jg 3f\n .p2align 5\n 2:\n",
            $($step,)*
            "add {i}, ", $size, "\n cmp {i}, -", $size, "\n jle 2b\n 3:\n",
        )
    };
}

/// The halves that one register of floats holds.
const HALVES: usize = 8;

/// Applies an operation to slices of any float type, and restores MXCSR exactly.
///
/// Halves are rounded twice, which is as good as once for all but `fma` to nearest.
#[inline]
#[target_feature(enable = "avx2,fma,f16c")]
pub fn slices<R: Rounding, T: Scalar>(operation: Operation, inputs: &[&[T]], out: &mut [T]) {
    whole_steps::<R, T>(operation, inputs, out);
    if const { size_of::<T>() == 2 } {
        let whole = out.len() - out.len() % HALVES;
        tail::padded::<T, HALVES>(inputs, out, whole, |inputs, out| {
            whole_steps::<R, T>(operation, &inputs, out);
        });
    }
}

/// Does all the floats or doubles, or as many halves as fill whole registers.
#[inline]
#[target_feature(enable = "avx2,fma,f16c")]
fn whole_steps<R: Rounding, T: Scalar>(operation: Operation, inputs: &[&[T]], out: &mut [T]) {
    // An operation with fewer inputs ignores the repeats.
    let [a, b, c] =
        [0, 1, 2].map(|index| inputs[index % inputs.len()][..out.len()].as_ptr_range().end);
    let (bytes, out) = (size_of_val(out), out.as_mut_ptr_range().end);
    let mut controls = [control(R::MODE), 0];
    macro_rules! run {
        (@loops $($loop:expr),*) => {
            // SAFETY: the pointers are the ends of slices of `bytes` bytes, and `i` runs from
            // `-bytes` to zero without passing it, so every access is in bounds; only `out` and
            // `controls` are written. MXCSR ends as it began.
            unsafe {
                asm!(
                    "vstmxcsr [{controls} + 4]",
                    "vldmxcsr [{controls}]",
                    $($loop,)*
                    "vldmxcsr [{controls} + 4]",
                    "/* {b} {c} */",
                    controls = in(reg) &raw mut controls,
                    i = inout(reg) bytes.wrapping_neg() => _,
                    a = in(reg) a,
                    b = in(reg) b,
                    c = in(reg) c,
                    out = in(reg) out,
                    out("ymm0") _,
                    out("ymm1") _,
                    options(nostack),
                )
            }
        };
        ($operation:ident, $packed:literal, $single:literal, $mov:literal, $size:literal) => {
            run!(@loops
                repeat!(
                    128,
                    step!($operation, "vmovups", $packed, "ymm", 0),
                    step!($operation, "vmovups", $packed, "ymm", 32),
                    step!($operation, "vmovups", $packed, "ymm", 64),
                    step!($operation, "vmovups", $packed, "ymm", 96)
                ),
                repeat!(32, step!($operation, "vmovups", $packed, "ymm", 0)),
                repeat!($size, step!($operation, $mov, $single, "xmm", 0))
            )
        };
        ($operation:ident) => {
            if const { size_of::<T>() == 2 } {
                run!(@loops
                    repeat!(32, half_step!($operation, 0), half_step!($operation, 16)),
                    repeat!(16, half_step!($operation, 0))
                )
            } else if const { size_of::<T>() == 4 } {
                run!($operation, "ps", "ss", "vmovss", 4)
            } else {
                run!($operation, "pd", "sd", "vmovsd", 8)
            }
        };
    }
    match operation {
        Operation::Add => run!(add),
        Operation::Sub => run!(sub),
        Operation::Mul => run!(mul),
        Operation::Div => run!(div),
        Operation::Sqrt => run!(sqrt),
        Operation::Fma => run!(fma),
    }
}
