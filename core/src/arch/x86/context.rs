//! Tells code whether it has been inlined into a runner, where any intrinsic is an instruction.
//! Elsewhere an intrinsic that the baseline lacks is a call.
//!
//! Stable Rust cannot ask that, but it can ask whether LLVM knows a value. Only a runner tells LLVM
//! the value of [`opaque_zero`]. Where LLVM knows it, it folds zero times infinity to a positive NaN;
//! where it does not, the processor computes a negative one. Rust allows either sign in either
//! place, so the answer may steer only speed: both ways must be sound, and give the same bits.
//! Outside a runner the question raises the invalid-operation flag, which Rust code cannot read.

use core::arch::asm;

use super::FLOOR;
use crate::Isa;
use crate::arch::IS_OPTIMISED;

#[inline(always)]
fn opaque_zero() -> u32 {
    let zero;
    // SAFETY: the instruction changes only its register.
    unsafe { asm!("mov {:e}, 0", out(reg) zero, options(pure, nomem, nostack, preserves_flags)) };
    zero
}

/// Makes [`is_in_runner`] fold to true in the calling function.
#[inline(always)]
pub fn mark_runner() {
    // SAFETY: it is always zero.
    unsafe { core::hint::assert_unchecked(opaque_zero() == 0) };
}

/// Whether this code has been inlined into a runner.
#[inline(always)]
pub fn is_in_runner() -> bool {
    // LLVM folds a shift by what it has been told several passes sooner than a cast.
    (f32::from_bits(opaque_zero() >> 1) * f32::INFINITY).is_sign_positive()
}

/// Whether the intrinsics of `isa` are inlined here. If so, the processor has them.
#[inline(always)]
pub fn is_compiled_for(isa: Isa) -> bool {
    // With `&&`, LLVM could not merge the second question with that of the next operation.
    FLOOR.includes(isa) || is_in_runner() & Isa::current().includes(isa)
}

/// Whether to use the registers of `isa`. If so, the processor has them.
///
/// An unoptimised build makes a call either way, and takes the widest so that tests reach them.
#[inline(always)]
pub fn has_registers_of(isa: Isa) -> bool {
    if const { IS_OPTIMISED } { is_compiled_for(isa) } else { Isa::current().includes(isa) }
}
