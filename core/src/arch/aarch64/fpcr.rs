//! Rounding by the mode in the control register, FPCR.
//!
//! Rust code must never run under a changed mode, so each block of assembly here sets the mode,
//! does all its arithmetic, and puts the register back. A write to it can drain the pipeline. So
//! this serves only slices, which pay once, and `fma`, which has no short way around it.

use core::arch::aarch64::{float32x4_t, float64x2_t};
use core::arch::asm;

use crate::Scalar;
use crate::arch::tail;
use crate::types::mode::{Mode, Operation};

/// The `RMode` field. Rust requires it to be zero, so it can be set with an `orr`.
const fn field(mode: Mode) -> u64 {
    let field = match mode {
        Mode::NearestEven => 0,
        Mode::Upward => 1,
        Mode::Downward => 2,
        Mode::TowardZero => 3,
    };
    field << 22
}

/// `asm!` whose instructions run in a mode. They must leave `{saved}` alone.
macro_rules! in_mode {
    ($mode:expr, [$($instruction:expr),* $(,)?], $($operands:tt)*) => {
        asm!(
            "mrs {saved}, fpcr",
            "orr {changed}, {changed}, {saved}",
            "msr fpcr, {changed}",
            $($instruction,)*
            "msr fpcr, {saved}",
            saved = out(reg) _,
            changed = inout(reg) field($mode) => _,
            $($operands)*
        )
    };
}

macro_rules! fma {
    ($($name:ident: $register:ty, $lanes:literal;)*) => {$(
        /// Takes two registers, which share the cost of setting the mode.
        #[inline]
        pub fn $name(
            mode: Mode,
            a: [$register; 2],
            b: [$register; 2],
            [mut low, mut high]: [$register; 2],
        ) -> [$register; 2] {
            // SAFETY: FPCR ends as it began. Without `preserves_flags`, the exception flags may change.
            unsafe {
                in_mode!(
                    mode,
                    [
                        concat!("fmla {low:v}.", $lanes, ", {a0:v}.", $lanes, ", {b0:v}.", $lanes),
                        concat!("fmla {high:v}.", $lanes, ", {a1:v}.", $lanes, ", {b1:v}.", $lanes),
                    ],
                    a0 = in(vreg) a[0],
                    a1 = in(vreg) a[1],
                    b0 = in(vreg) b[0],
                    b1 = in(vreg) b[1],
                    low = inout(vreg) low,
                    high = inout(vreg) high,
                    options(pure, nomem, nostack),
                );
            }
            [low, high]
        }
    )*};
}

fma! {
    fma_floats: float32x4_t, "4s";
    fma_doubles: float64x2_t, "2d";
}

/// The bytes of each slice that one pass of a loop takes.
const STEP: usize = 64;

/// One instruction for each of `v0` to `v3`, which hold the last operand and then the result. The
/// operands before it are in `v4` to `v7`, and in `v16` to `v19`.
#[rustfmt::skip]
macro_rules! four {
    ($name:literal, $lanes:literal, $([$($register:literal)*])*) => {
        concat!($(four!(@one $name, $lanes, $($register)*)),*)
    };
    (@one $name:literal, $lanes:literal, $result:literal $($operand:literal)*) => {
        concat!($name, " v", $result, ".", $lanes, $(", v", $operand, ".", $lanes,)* "\n")
    };
}

/// Defines a function that applies an operation to slices whose size is a multiple of [`STEP`].
macro_rules! whole_steps {
    ($(#[$attribute:meta])* $name:ident, $lanes:literal) => {
        #[inline]
        $(#[$attribute])*
        pub fn $name<T: Scalar>(mode: Mode, operation: Operation, inputs: [&[T]; 3], out: &mut [T]) {
            let [a, b, c] = inputs.map(|input| input[..out.len()].as_ptr());
            let steps = size_of_val(out) / STEP;
            if steps == 0 {
                return;
            }
            macro_rules! run {
                ($load:expr, $compute:expr) => {
                    // SAFETY: each pointer has `steps` steps of initialised bytes, and moves on by
                    // one in each pass. Only `out` is written, and any bits are a valid `T`. FPCR
                    // ends as it began.
                    unsafe {
                        in_mode!(
                            mode,
                            [
                                "2:",
                                $load,
                                $compute,
                                "st1 {{v0.16b - v3.16b}}, [{out}], 64",
                                "subs {steps}, {steps}, 1",
                                "b.ne 2b",
                                "/* {b} {c} */",
                            ],
                            a = inout(reg) a => _,
                            b = inout(reg) b => _,
                            c = inout(reg) c => _,
                            out = inout(reg) out.as_mut_ptr() => _,
                            steps = inout(reg) steps => _,
                            out("v0") _, out("v1") _, out("v2") _, out("v3") _,
                            out("v4") _, out("v5") _, out("v6") _, out("v7") _,
                            out("v16") _, out("v17") _, out("v18") _, out("v19") _,
                            options(nostack),
                        )
                    }
                };
                ($binary:literal) => {
                    run!(
                        "ld1 {{v4.16b - v7.16b}}, [{a}], 64\n ld1 {{v0.16b - v3.16b}}, [{b}], 64",
                        four!($binary, $lanes, [0 4 0] [1 5 1] [2 6 2] [3 7 3])
                    )
                };
            }
            match operation {
                Operation::Add => run!("fadd"),
                Operation::Sub => run!("fsub"),
                Operation::Mul => run!("fmul"),
                Operation::Div => run!("fdiv"),
                Operation::Sqrt => run!(
                    "ld1 {{v0.16b - v3.16b}}, [{a}], 64",
                    four!("fsqrt", $lanes, [0 0] [1 1] [2 2] [3 3])
                ),
                Operation::Fma => run!(
                    concat!(
                        "ld1 {{v4.16b - v7.16b}}, [{a}], 64\n",
                        "ld1 {{v16.16b - v19.16b}}, [{b}], 64\n",
                        "ld1 {{v0.16b - v3.16b}}, [{c}], 64",
                    ),
                    four!("fmla", $lanes, [0 4 16] [1 5 17] [2 6 18] [3 7 19])
                ),
            }
        }
    };
}

whole_steps!(
    #[target_feature(enable = "fp16")]
    steps_of_halves,
    "8h"
);
whole_steps!(steps_of_floats, "4s");
whole_steps!(steps_of_doubles, "2d");

/// Applies `whole_steps` to slices of any length. What is left of them is padded to one more step.
#[inline(always)]
pub fn slices<T: Scalar>(
    inputs: &[&[T]],
    out: &mut [T],
    whole_steps: impl Fn([&[T]; 3], &mut [T]),
) {
    // An operation with fewer inputs ignores the repeats.
    let inputs = [0, 1, 2].map(|index| inputs[index % inputs.len()]);
    let step = STEP / size_of::<T>();
    let whole = out.len() - out.len() % step;
    whole_steps(inputs, &mut out[..whole]);
    tail::padded::<T, { STEP / size_of::<crate::f16>() }>(&inputs, out, whole, |inputs, out| {
        whole_steps(inputs, &mut out[..step]);
    });
}
