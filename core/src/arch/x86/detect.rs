//! Finds the instruction set, in a way that lets LLVM reuse the answer.
//!
//! A built-in cannot see the features of the function that it is inlined into, so it asks at run
//! time. The question is an `asm!` block marked `pure` and `nomem`, which LLVM treats as a constant
//! that it does not know: it asks once per function, and inside `#[dispatch]`, which tells it the
//! answer, not at all. A load from a static could not be merged across stores and calls like that.

use core::arch::{asm, naked_asm};
use core::sync::atomic::AtomicU32;

use crate::Isa;

/// What the whole build assumes already.
pub const FLOOR: Isa = if cfg!(all(
    target_feature = "avx2",
    target_feature = "fma",
    target_feature = "f16c",
    target_feature = "bmi1",
    target_feature = "bmi2",
    target_feature = "lzcnt",
    target_feature = "popcnt"
)) {
    Isa::Avx2
} else {
    Isa::Portable
};

const CEILING: Isa = Isa::Avx2;

/// The chosen [`Isa`], or 0 before the choice. Only the assembly in [`choose`] may touch it.
static CHOICE: AtomicU32 = AtomicU32::new(0);

/// Calls a routine of this file on `eax`. A linker's stub on the way may use `r10` and `r11`.
macro_rules! call {
    ($routine:ident($limit:expr) $(, $option:ident)*) => {{
        let answer: u32;
        asm!(
            "call {routine}",
            routine = sym $routine,
            inout("eax") $limit as u32 => answer,
            out("r10") _,
            out("r11") _,
            options($($option),*),
        );
        core::mem::transmute::<u32, Isa>(answer)
    }};
}

#[inline(always)]
pub fn current() -> Isa {
    // SAFETY: `choose` changes only `eax` and the flags, and returns the number of an `Isa`.
    // The Reference asks two more things of these options. `nomem`: the code touches no memory
    // that is accessible outside of assembly, and `CHOICE` is private to this file, where no Rust
    // code reads it, writes it or takes its address. `pure`: the code returns, its output
    // depends on its input alone, and it has no side effects. `CHOICE` is written once, atomically,
    // before any call returns, and all calls return it, so the output is the same whenever and
    // however often this runs. That one write is a side effect in the strict sense, but only this
    // file's assembly can observe it, and nothing relies on when or whether this call makes it.
    // If the compiler drops, repeats or moves the call, `settle` may come first where it would have
    // come second, or the reverse. That changes whether `Isa::cap` succeeds, but it never makes two
    // answers differ, which is all that soundness rests on.
    let chosen = unsafe { call!(choose(CEILING), pure, nomem) };
    // SAFETY: `probe` returns nothing lower.
    unsafe { core::hint::assert_unchecked(chosen.includes(FLOOR)) };
    chosen
}

/// Makes the choice with this limit unless it is made already, and returns it.
pub fn settle(limit: Isa) -> Isa {
    // SAFETY: `choose` changes only `eax` and the flags, and returns the number of an `Isa`.
    unsafe { call!(choose(limit)) }
}

/// The best that the processor and the operating system support. This makes no choice.
pub fn best() -> Isa {
    // SAFETY: `probe` changes only `eax` and the flags, and returns the number of an `Isa`.
    unsafe { call!(probe(CEILING)) }
}

/// Returns `CHOICE` in `eax`, after setting it to `probe(eax)` if it is unset.
#[unsafe(naked)]
unsafe extern "C" fn choose() {
    naked_asm!(
        "cmp dword ptr [rip + {choice}], 0",
        "je 3f",
        "2:",
        "mov eax, dword ptr [rip + {choice}]",
        "ret",
        "3:",
        "push rcx",
        "call {probe}",
        "mov ecx, eax",
        "xor eax, eax",
        "lock cmpxchg dword ptr [rip + {choice}], ecx",
        "pop rcx",
        "jmp 2b",
        choice = sym CHOICE,
        probe = sym probe,
    )
}

/// `cpuid` leaf 1, `ecx`: FMA, POPCNT, OSXSAVE, AVX and F16C.
const AVX2_LEAF_1: u32 = 1 << 12 | 1 << 23 | 1 << 27 | 1 << 28 | 1 << 29;
/// `cpuid` leaf 7, `ebx`: BMI1, AVX2 and BMI2.
const AVX2_LEAF_7: u32 = 1 << 3 | 1 << 5 | 1 << 8;
/// `cpuid` leaf `0x8000_0001`, `ecx`.
const LZCNT: u32 = 1 << 5;
/// `XCR0`: the operating system saves the XMM and YMM registers.
const AVX_STATE: u32 = 0b110;

/// Returns in `eax` the best supported `Isa` up to the one in `eax`, but at least `FLOOR`.
#[unsafe(naked)]
unsafe extern "C" fn probe() {
    naked_asm!(
        // Leaves for 2 unless a register has all the bits of a mask.
        ".macro gentype_require register, mask",
        "not \\register",
        "test \\register, \\mask",
        "jnz 2f",
        ".endm",
        "push rbx",
        "push rcx",
        "push rdx",
        "push rsi",
        "push rdi",
        "mov esi, eax",
        "mov edi, {portable}",

        "xor eax, eax",
        "cpuid",
        "cmp eax, 7",
        "jb 2f",
        "mov eax, 1",
        "cpuid",
        "gentype_require ecx, {avx2_leaf_1}",
        "xor ecx, ecx",
        "xgetbv",
        "gentype_require eax, {avx_state}",
        "mov eax, 0x80000001",
        "cpuid",
        "gentype_require ecx, {lzcnt}",
        "mov eax, 7",
        "xor ecx, ecx",
        "cpuid",
        "gentype_require ebx, {avx2_leaf_7}",
        "mov edi, {avx2}",

        "2:",
        "cmp edi, esi",
        "cmova edi, esi",
        "mov eax, {floor}",
        "cmp eax, edi",
        "cmovb eax, edi",
        "pop rdi",
        "pop rsi",
        "pop rdx",
        "pop rcx",
        "pop rbx",
        "ret",
        ".purgem gentype_require",
        portable = const Isa::Portable as u32,
        avx2 = const Isa::Avx2 as u32,
        floor = const FLOOR as u32,
        avx2_leaf_1 = const AVX2_LEAF_1,
        avx2_leaf_7 = const AVX2_LEAF_7,
        lzcnt = const LZCNT,
        avx_state = const AVX_STATE,
    )
}
