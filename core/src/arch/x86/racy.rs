//! Copies memory that other threads may be accessing with atomics.

use core::arch::asm;

use crate::Isa;

/// Below this many bytes, a loop of atomics is as fast.
const WORTHWHILE: usize = 32;

/// Copies in pieces of 16 bytes, and returns whether it did.
///
/// This assumes that a processor which splits such a piece keeps its aligned units of up to eight
/// bytes whole. The manuals do not promise it, but an element is valid even if torn. Assembly is
/// outside the compiler's reasoning, so to Rust this is a series of relaxed atomic loads and stores
/// of the element's unit. The last piece may repeat some, as such a series could.
///
/// # Safety
///
/// Both pointers must be valid for `bytes` bytes that do not overlap, and be aligned to a unit that
/// divides `bytes`. Other threads may access either side only by atomics of that unit.
#[inline(always)]
pub unsafe fn racy_copy(from: *const u8, to: *mut u8, bytes: usize) -> bool {
    // Older encodings would stall among AVX code, so those processors take the loop of atomics.
    if bytes < WORTHWHILE || !Isa::current().includes(Isa::Avx2) {
        return false;
    }
    // SAFETY: the processor has AVX, and each pass moves the 32 bytes at `at`, which never exceeds `bytes - 32`.
    unsafe {
        asm!(
            "2:",
            "cmp {at}, {last}",
            "cmova {at}, {last}",
            "vmovups {low}, [{from} + {at}]",
            "vmovups {high}, [{from} + {at} + 16]",
            "vmovups [{to} + {at}], {low}",
            "vmovups [{to} + {at} + 16], {high}",
            "lea {at}, [{at} + 32]",
            "jb 2b",
            at = inout(reg) 0usize => _,
            last = in(reg) bytes - WORTHWHILE,
            from = in(reg) from,
            to = in(reg) to,
            low = out(xmm_reg) _,
            high = out(xmm_reg) _,
            options(nostack),
        );
    }
    true
}
