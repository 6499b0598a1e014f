//! Shared memory, fences, and wide and asynchronous accesses.

use core::arch::{asm, global_asm};
use core::hint::assert_unchecked;
use core::sync::atomic::Ordering;

use super::instruction;

/// Each of the two kinds of shared memory is best used from here on. LLVM knows the address space of
/// an offset from its start, but not of the start itself.
pub const UNUSED_BYTES: usize = 16;

/// The size of [`scratch`], beyond that.
pub const SCRATCH_BYTES: usize = 1024;

global_asm!(
    ".shared .align 128 .b8 gentype_scratch[{bytes}];",
    ".extern .shared .align 128 .b8 gentype_local[];",
    bytes = const UNUSED_BYTES + SCRATCH_BYTES,
);

unsafe extern "C" {
    #[link_name = "llvm.nvvm.isspacep.shared"]
    safe fn is_shared(pointer: *const u8) -> bool;
    #[link_name = "llvm.nvvm.isspacep.global"]
    pub safe fn is_global(pointer: *const u8) -> bool;
}

/// Rust's pointers have no address space, and an access that may be to any space is slower. LLVM
/// heeds this throughout a kernel only if it comes before the first branch.
#[inline(always)]
fn known_as_shared(first: *mut u8) -> *mut u8 {
    let is_shared = is_shared(first);
    // SAFETY: the assembly is a comment. It is there because LLVM drops an assumption whose
    // condition has no other use, before the pass that reads this one. The callers' symbols are
    // declared to be shared, and so aligned.
    unsafe {
        asm!("// {0}", in(reg32) u32::from(is_shared), options(nomem, nostack));
        assert_unchecked(is_shared);
        assert_unchecked(first.addr().is_multiple_of(128));
    }
    first
}

macro_rules! shared_memory {
    ($($(#[$doc:meta])* $name:ident = $symbol:literal;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name() -> *mut u8 {
            let first: *mut u8 = instruction!(concat!("cvta.shared.u64 {0}, ", $symbol, ";"), reg64;);
            known_as_shared(first)
        }
    )*};
}

shared_memory! {
    /// Room for the collectives of this block, aligned to 128 bytes.
    scratch = "gentype_scratch";
    /// The shared memory that the launch has added, aligned to 128 bytes.
    dynamic_shared = "gentype_local";
}

/// Orders this thread's accesses, as its block or the whole card sees them.
#[inline(always)]
pub fn fence(order: Ordering, reaches_other_blocks: bool) {
    // SAFETY: a fence changes nothing.
    unsafe {
        match (order, reaches_other_blocks) {
            (Ordering::Relaxed, _) => {}
            (Ordering::SeqCst, false) => asm!("fence.sc.cta;", options(nostack)),
            (Ordering::SeqCst, true) => asm!("fence.sc.gpu;", options(nostack)),
            (_, false) => asm!("fence.acq_rel.cta;", options(nostack)),
            (_, true) => asm!("fence.acq_rel.gpu;", options(nostack)),
        }
    }
}

/// Two relaxed atomic loads in one instruction.
///
/// # Safety
///
/// The words must be in global memory, and aligned to 16 bytes.
#[inline(always)]
pub unsafe fn load_pair(from: *const [u64; 2]) -> [u64; 2] {
    let (low, high);
    // SAFETY: the caller promises the place.
    unsafe {
        asm!(
            "ld.relaxed.gpu.global.v2.u64 {{{0}, {1}}}, [{2}];",
            out(reg64) low, out(reg64) high, in(reg64) from,
            options(nostack),
        );
    }
    [low, high]
}

/// Two relaxed atomic stores in one instruction.
///
/// # Safety
///
/// As for [`load_pair`].
#[inline(always)]
pub unsafe fn store_pair(to: *mut [u64; 2], [low, high]: [u64; 2]) {
    // SAFETY: the caller promises the place.
    unsafe {
        asm!(
            "st.relaxed.gpu.global.v2.u64 [{2}], {{{0}, {1}}};",
            in(reg64) low, in(reg64) high, in(reg64) to,
            options(nostack),
        );
    }
}

/// Starts to copy 4, 8 or 16 bytes from global to shared memory.
///
/// # Safety
///
/// Both places must be valid, and aligned to that size. Nothing may touch the destination, or write
/// to the source, until [`finish_copies`].
#[inline(always)]
pub unsafe fn start_copy(from: *const u8, to: *mut u8, bytes: usize) {
    macro_rules! copy {
        ($cache:literal, $bytes:literal) => {
            // SAFETY: the caller promises the places.
            unsafe {
                asm!(
                    "{{ .reg .u64 %to, %from;",
                    "cvta.to.shared.u64 %to, {0};",
                    "cvta.to.global.u64 %from, {1};",
                    concat!("cp.async.", $cache, ".shared.global [%to], [%from], ", $bytes, "; }}"),
                    in(reg64) to, in(reg64) from,
                    options(nostack),
                )
            }
        };
    }
    match bytes {
        4 => copy!("ca", 4),
        8 => copy!("ca", 8),
        16 => copy!("cg", 16),
        _ => unreachable!("the instruction has no other size"),
    }
}

/// Waits for the copies that this thread has started.
#[inline(always)]
pub fn finish_copies() {
    // SAFETY: it only waits.
    unsafe { asm!("cp.async.wait_all;", options(nostack)) }
}
