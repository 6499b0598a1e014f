//! Finds the instruction set, in a way that lets LLVM reuse the answer.
//!
//! A built-in cannot see the features of the function that it is inlined into, so it asks at run
//! time. The question is an `asm!` block marked `pure` and `nomem`, which LLVM treats as a constant
//! that it does not know: it asks once per function, and inside `#[dispatch]`, which tells it the
//! answer, not at all. A load from a static could not be merged across stores and calls like that.

use core::arch::{asm, naked_asm};
use core::mem::offset_of;
use core::sync::atomic::AtomicU32;

use super::features::Features;
use crate::Isa;

/// One row of what [`probe`] reads.
#[repr(C)]
struct Level {
    features: Features,
    isa: Isa,
    is_assumed: bool,
}

macro_rules! levels {
    ($($module:ident::$set:ident),*) => {
        [$(Level {
            features: super::$module::$set::FEATURES,
            isa: super::$module::$set::ISA,
            is_assumed: super::$module::$set::IS_ASSUMED,
        }),*]
    };
}
pub(super) use levels;

/// Best first.
const LEVELS: &[Level] = &super::instruction_sets!(levels!());
static TABLE: [Level; LEVELS.len()] = super::instruction_sets!(levels!());

/// What the whole build assumes already.
pub const FLOOR: Isa = {
    let (mut floor, mut left) = (Isa::Portable, LEVELS.len());
    while left > 0 && LEVELS[left - 1].is_assumed {
        (floor, left) = (LEVELS[left - 1].isa, left - 1);
    }
    floor
};

const CEILING: Isa = LEVELS[0].isa;

/// The chosen [`Isa`], or 0 before the choice. Only the assembly in [`choose`] may touch it.
static CHOICE: AtomicU32 = AtomicU32::new(0);

/// A `dylib` exports the other static, and its code may not refer to an exported one directly.
#[cfg(feature = "std")]
static KEEPS_AT_START: &extern "C" fn() = &crate::arch::environment::AT_START;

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
    // code reads it, writes it or takes its address. The same holds for `TABLE`. `pure`: the code returns, its output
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
        // Never reached: the reference is for the linker.
        #[cfg(feature = "std")]
        "lea rax, [rip + {at_start}]",
        choice = sym CHOICE,
        probe = sym probe,
        #[cfg(feature = "std")]
        at_start = sym KEEPS_AT_START,
    )
}

/// `cpuid` leaf 1, `ecx`: `xgetbv` may be used.
const OSXSAVE: u32 = 1 << 27;

/// Returns in `eax` the best supported `Isa` that the one in `eax` includes, but at least `FLOOR`.
#[unsafe(naked)]
unsafe extern "C" fn probe() {
    naked_asm!(
        // Leaves for 3 if one of the processor's missing features is among those at `r8`.
        ".macro gentype_require missing, offset",
        "test \\missing, dword ptr [r8 + \\offset]",
        "jnz 3f",
        ".endm",
        "push rbx",
        "push rcx",
        "push rdx",
        "push rsi",
        "push rdi",
        "push r8",
        "mov esi, eax",
        "mov edi, {portable}",
        "xor eax, eax",
        "cpuid",
        "cmp eax, 7",
        "jb 3f",

        // From the last row to the first, for as long as the processor has all that one asks for.
        "lea r8, [rip + {table} + {last}]",
        "2:",
        "mov eax, 1",
        "cpuid",
        "not ecx",
        "test ecx, {osxsave}",
        "jnz 3f",
        "gentype_require ecx, {basic}",
        "xor ecx, ecx",
        "xgetbv",
        "not eax",
        "gentype_require eax, {saved}",
        "mov eax, 0x80000001",
        "cpuid",
        "not ecx",
        "gentype_require ecx, {extended}",
        "mov eax, 7",
        "xor ecx, ecx",
        "cpuid",
        "not ebx",
        "not edx",
        "gentype_require ebx, {structured}",
        "gentype_require edx, {structured}+4",
        "mov edi, dword ptr [r8 + {isa}]",
        "sub r8, {row}",
        "lea rax, [rip + {table}]",
        "cmp r8, rax",
        "jae 2b",

        "3:",
        "mov eax, edi",
        "and eax, esi",
        "or eax, {floor}",
        "pop r8",
        "pop rdi",
        "pop rsi",
        "pop rdx",
        "pop rcx",
        "pop rbx",
        "ret",
        ".purgem gentype_require",
        table = sym TABLE,
        row = const size_of::<Level>(),
        last = const (LEVELS.len() - 1) * size_of::<Level>(),
        isa = const offset_of!(Level, isa),
        basic = const offset_of!(Level, features.basic),
        structured = const offset_of!(Level, features.structured),
        extended = const offset_of!(Level, features.extended),
        saved = const offset_of!(Level, features.saved),
        osxsave = const OSXSAVE,
        portable = const Isa::Portable as u32,
        floor = const FLOOR as u32,
    )
}
