//! Finds the instruction set on Linux, in a way that lets LLVM reuse the answer.
//!
//! As on x86, the query is an `asm!` block marked `pure` and `nomem`. But it cannot ask the
//! processor, because older kernels end a program that reads the ID registers, and it cannot call the
//! C library. So a constructor proposes the best set before `main`, and the first query makes the
//! proposal final. A query from an even earlier constructor settles for plain NEON.

use core::arch::asm;
use core::ffi::c_ulong;
use core::sync::atomic::AtomicU32;

use super::FLOOR;
use crate::Isa;

/// The bit of [`STATE`] that says that it will never change again.
const FINAL_BIT: u32 = 31;

/// The number of a supported [`Isa`], and [`FINAL_BIT`]. Only this file's assembly may touch it.
static STATE: AtomicU32 = AtomicU32::new(FLOOR as u32);

// The loader calls this once, before the constructors that have no priority.
#[used]
#[unsafe(link_section = ".init_array.00101")]
static AT_START: extern "C" fn() = {
    extern "C" fn propose_the_best() {
        #[cfg(feature = "std")]
        core::hint::black_box(&crate::arch::environment::AT_START);
        propose(best(), false);
    }
    propose_the_best
};

/// The best that the processor and the operating system support. This makes no choice.
pub fn best() -> Isa {
    const AT_HWCAP: c_ulong = 16;
    /// `HWCAP_FPHP` and `HWCAP_ASIMDHP`: arithmetic on one half, and on vectors of them.
    const HALVES: c_ulong = 1 << 9 | 1 << 10;
    // SAFETY: this is the C library's signature, and the function takes any key.
    unsafe extern "C" {
        safe fn getauxval(key: c_ulong) -> c_ulong;
    }
    if getauxval(AT_HWCAP) & HALVES == HALVES { Isa::NeonFp16 } else { Isa::Neon }
}

#[inline(always)]
pub fn current() -> Isa {
    let state: u32;
    // SAFETY: the code changes only its outputs and `STATE`. The Reference asks two more things of
    // these options. `nomem`: the code touches no memory that is accessible outside of assembly.
    // `STATE` is private to this file, where no Rust code reads it, writes it or takes its address,
    // and its entry in the offset table belongs to the loader. `pure`: the code returns, its output
    // depends on its inputs alone, and it has no side effects. Every write to `STATE` is an atomic
    // exchange that keeps a final value as it is, and the output is always a final value, so it is
    // the same whenever and however often this runs. Making the value final is a side effect in the
    // strict sense, but only this file's assembly can observe it, and nothing relies on when or
    // whether this block does so. If the compiler drops, repeats or moves it, `propose` may come
    // first where it would have come second, or the reverse. That changes whether `Isa::cap`
    // succeeds, but it never makes two answers differ, which is all that soundness rests on.
    unsafe {
        asm!(
            "adrp {at}, :got:{STATE}",
            "ldr {at}, [{at}, :got_lo12:{STATE}]",
            "ldr {state:w}, [{at}]",
            "tbnz {state:w}, {FINAL_BIT}, 3f",
            "2:",
            "ldxr {state:w}, [{at}]",
            "orr {state:w}, {state:w}, 1 << {FINAL_BIT}",
            "stxr {failed:w}, {state:w}, [{at}]",
            "cbnz {failed:w}, 2b",
            "3:",
            STATE = sym STATE,
            FINAL_BIT = const FINAL_BIT,
            at = out(reg) _,
            failed = out(reg) _,
            state = out(reg) state,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    isa_in(state)
}

/// Makes the choice with this limit unless it is made already, and returns it.
pub fn settle(limit: Isa) -> Isa {
    propose(if limit.includes(best()) { best() } else { FLOOR }, true)
}

/// Stores a supported set unless [`STATE`] is final, and returns the one that it then holds.
fn propose(isa: Isa, is_final: bool) -> Isa {
    let state: u32;
    // SAFETY: the code changes only its outputs and `STATE`, and that only while it is not final.
    unsafe {
        asm!(
            "adrp {at}, :got:{STATE}",
            "ldr {at}, [{at}, :got_lo12:{STATE}]",
            "2:",
            "ldxr {state:w}, [{at}]",
            "tbnz {state:w}, {FINAL_BIT}, 3f",
            "mov {state:w}, {proposal:w}",
            "stxr {failed:w}, {state:w}, [{at}]",
            "cbnz {failed:w}, 2b",
            "3:",
            STATE = sym STATE,
            FINAL_BIT = const FINAL_BIT,
            proposal = in(reg) isa as u32 | u32::from(is_final) << FINAL_BIT,
            at = out(reg) _,
            failed = out(reg) _,
            state = out(reg) state,
            options(nostack, preserves_flags),
        );
    }
    isa_in(state)
}

#[inline(always)]
fn isa_in(state: u32) -> Isa {
    if state & !(1 << FINAL_BIT) == Isa::NeonFp16 as u32 { Isa::NeonFp16 } else { Isa::Neon }
}
