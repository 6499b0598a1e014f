//! Where a thread is, and how it meets the others of its warp and block.
//!
//! LLVM may copy any of these into the two sides of a branch. So each is the form of its instruction
//! in which threads can meet from different places, which `bar.sync` is not.

use core::arch::{asm, nvptx};

use super::instruction;

unsafe extern "C" {
    #[link_name = "llvm.nvvm.shfl.sync.idx.i32"]
    fn shuffle_index(members: u32, value: u32, lane: u32, clamp: u32) -> u32;
    #[link_name = "llvm.nvvm.shfl.sync.up.i32"]
    fn shuffle_up(members: u32, value: u32, delta: u32, clamp: u32) -> u32;
    #[link_name = "llvm.nvvm.shfl.sync.bfly.i32"]
    fn shuffle_xor(members: u32, value: u32, mask: u32, clamp: u32) -> u32;
    #[link_name = "llvm.nvvm.vote.ballot.sync"]
    fn ballot(members: u32, predicate: bool) -> u32;
    #[link_name = "llvm.nvvm.bar.warp.sync"]
    fn warp_barrier(members: u32);
    #[link_name = "llvm.nvvm.redux.sync.add"]
    fn redux_add(value: u32, members: u32) -> u32;
    #[link_name = "llvm.nvvm.redux.sync.min"]
    fn redux_min(value: u32, members: u32) -> u32;
    #[link_name = "llvm.nvvm.redux.sync.max"]
    fn redux_max(value: u32, members: u32) -> u32;
    #[link_name = "llvm.nvvm.redux.sync.umin"]
    fn redux_unsigned_min(value: u32, members: u32) -> u32;
    #[link_name = "llvm.nvvm.redux.sync.umax"]
    fn redux_unsigned_max(value: u32, members: u32) -> u32;
    #[link_name = "llvm.nvvm.redux.sync.and"]
    fn redux_and(value: u32, members: u32) -> u32;
    #[link_name = "llvm.nvvm.redux.sync.or"]
    fn redux_or(value: u32, members: u32) -> u32;
    #[link_name = "llvm.nvvm.redux.sync.xor"]
    fn redux_xor(value: u32, members: u32) -> u32;
}

macro_rules! registers {
    ($($name:ident: $x:ident $y:ident $z:ident;)*) => {$(
        #[inline(always)]
        #[allow(clippy::unnecessary_cast, reason = "older toolchains give `i32`")]
        pub fn $name() -> [u32; 3] {
            // SAFETY: every thread may read these registers.
            unsafe { [nvptx::$x() as u32, nvptx::$y() as u32, nvptx::$z() as u32] }
        }
    )*};
}

registers! {
    thread_id: _thread_idx_x _thread_idx_y _thread_idx_z;
    block_id: _block_idx_x _block_idx_y _block_idx_z;
    block_size: _block_dim_x _block_dim_y _block_dim_z;
}

/// Reads registers just here, so that a rare path keeps no register busy.
macro_rules! read_afresh {
    ($($register:literal)*) => {[$({
        let value;
        // SAFETY: every thread may read these registers.
        unsafe { asm!(concat!("mov.u32 {0}, %", $register, ";"), out(reg32) value, options(nomem, nostack)) };
        value
    }),*]};
}

/// The block's and the thread's ids.
#[inline(always)]
pub fn ids_afresh() -> ([u32; 3], [u32; 3]) {
    (read_afresh!("ctaid.x" "ctaid.y" "ctaid.z"), read_afresh!("tid.x" "tid.y" "tid.z"))
}

/// The numbers of blocks, and of threads in each.
#[inline(always)]
pub fn sizes_afresh() -> ([u32; 3], [u32; 3]) {
    (read_afresh!("nctaid.x" "nctaid.y" "nctaid.z"), read_afresh!("ntid.x" "ntid.y" "ntid.z"))
}

/// The bytes of shared memory that the launch has added.
#[inline(always)]
pub fn dynamic_shared_bytes() -> u32 {
    instruction!("mov.u32 {0}, %dynamic_smem_size;", reg32;)
}

/// Ends this thread alone. Barriers and shuffles no longer wait for it.
#[inline(always)]
pub fn exit() -> ! {
    // SAFETY: nothing of this thread runs again, and no other can reach its stack.
    unsafe { asm!("exit;", options(noreturn, nostack)) }
}

/// Proof that all the threads of the block that are still running make the same calls on it.
#[derive(Clone, Copy)]
pub struct Block(());

impl Block {
    /// # Safety
    ///
    /// That must hold, and likewise within a warp for each [`Members`].
    #[inline(always)]
    pub unsafe fn new() -> Self {
        Self(())
    }

    #[inline(always)]
    pub fn barrier(self) {
        // SAFETY: `self` proves that the others get here.
        unsafe { asm!("barrier.sync 0;", options(nostack)) }
    }

    /// A barrier that says how many threads have reached it.
    #[inline(always)]
    pub fn counting_barrier(self) -> u32 {
        let count;
        // SAFETY: as in `barrier`.
        unsafe { asm!("barrier.red.popc.u32 {0}, 0, 1;", out(reg32) count, options(nostack)) };
        count
    }

    /// The first lanes of this thread's warp, which must be all that it has.
    #[inline(always)]
    pub fn warp(self, lanes: u32) -> Members {
        Members(u32::MAX >> (32 - lanes))
    }
}

/// The lanes of a warp. Reading from a lane that is not among them gives any bits.
#[derive(Clone, Copy)]
pub struct Members(u32);

macro_rules! collectively {
    ($($name:ident($this:ident $(, $argument:ident)*) $(-> $result:ty)? = $call:expr;)*) => {$(
        #[inline(always)]
        pub fn $name($this $(, $argument: u32)*) $(-> $result)? {
            // SAFETY: the `Block` that this came from proves that all the members get here.
            unsafe { $call }
        }
    )*};
}

impl Members {
    /// A bit for each.
    #[inline(always)]
    pub fn lanes(self) -> u32 {
        self.0
    }

    /// Some of them, with this thread's. They must all make the same calls on the result.
    #[inline(always)]
    pub fn among(self, lanes: u32) -> Self {
        Self(self.0 & lanes)
    }

    /// The lane of the member that has so many before it.
    #[inline(always)]
    pub fn of_rank(self, rank: u32) -> u32 {
        instruction!("fns.b32 {0}, {1}, 0, {2};", reg32; reg32 self.0, reg32 rank + 1)
    }

    #[inline(always)]
    pub fn ballot(self, predicate: bool) -> u32 {
        // SAFETY: the `Block` that this came from proves that all the members get here.
        unsafe { ballot(self.0, predicate) }
    }

    collectively! {
        barrier(self) = warp_barrier(self.0);
        count(self) -> u32 = ballot(self.0, true).count_ones();
        read(self, value, lane) -> u32 = shuffle_index(self.0, value, lane, 31);
        read_before(self, value, delta) -> u32 = shuffle_up(self.0, value, delta, 0);
        read_xor(self, value, mask) -> u32 = shuffle_xor(self.0, value, mask, 31);
        sum(self, value) -> u32 = redux_add(value, self.0);
        signed_min(self, value) -> u32 = redux_min(value, self.0);
        signed_max(self, value) -> u32 = redux_max(value, self.0);
        min(self, value) -> u32 = redux_unsigned_min(value, self.0);
        max(self, value) -> u32 = redux_unsigned_max(value, self.0);
        and(self, value) -> u32 = redux_and(value, self.0);
        or(self, value) -> u32 = redux_or(value, self.0);
        xor(self, value) -> u32 = redux_xor(value, self.0);
    }
}
