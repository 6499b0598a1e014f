//! Barriers and fences.
//!
//! If only some items of a group reach a barrier, a launch on the CPU stops with
//! [`Fault::Divergence`](crate::kernel::Fault::Divergence).
//!
//! ```
//! use gentype::prelude::*;
//!
//! #[kernel(local_size(4))]
//! fn reverse(value: &mut i32) {
//!     let tile = local![0; 4];
//!     tile[get_local_id(0)] = *value;
//!     barrier(CLK_LOCAL_MEM_FENCE);
//!     *value = tile[3 - get_local_id(0)];
//! }
//!
//! let mut values = [1, 2, 3, 4];
//! reverse::launch(NdRange::new([4]), &mut values)?;
//! assert_eq!(values, [4, 3, 2, 1]);
//! # Ok::<(), LaunchError>(())
//! ```

use core::ops::{BitOr, BitOrAssign};
use core::sync::atomic::Ordering;

use crate::kernel::memory::Reach;
use crate::kernel::memory::atomic::fence;
#[cfg(not(target_arch = "nvptx64"))]
use crate::kernel::{memory::atomic::Order, watch};

/// The kinds of memory that a barrier or a fence orders. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FenceFlags(u8);

/// Orders accesses to local memory.
pub const CLK_LOCAL_MEM_FENCE: FenceFlags = FenceFlags(1);
/// Orders accesses to global memory.
pub const CLK_GLOBAL_MEM_FENCE: FenceFlags = FenceFlags(2);

impl FenceFlags {
    #[inline(always)]
    pub(in crate::kernel) fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOrAssign for FenceFlags {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl BitOr for FenceFlags {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The items that a fence or an atomic operation synchronises with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MemoryScope {
    /// The item alone.
    WorkItem,
    /// Its sub-group.
    SubGroup,
    /// Its group.
    WorkGroup,
    /// Every item of the launch.
    Device,
}

impl MemoryScope {
    #[inline(always)]
    pub(in crate::kernel) fn includes(self, other: Self) -> bool {
        self as u8 >= other as u8
    }
}

macro_rules! spellings {
    ($($name:ident = $ty:ident::$variant:ident;)*) => {$(
        #[doc = concat!("OpenCL's name for [`", stringify!($ty), "::", stringify!($variant), "`].")]
        #[allow(non_upper_case_globals, reason = "OpenCL's spelling")]
        pub const $name: $ty = $ty::$variant;
    )*};
}

spellings! {
    memory_order_relaxed = Ordering::Relaxed;
    memory_order_acquire = Ordering::Acquire;
    memory_order_release = Ordering::Release;
    memory_order_acq_rel = Ordering::AcqRel;
    memory_order_seq_cst = Ordering::SeqCst;
    memory_scope_work_item = MemoryScope::WorkItem;
    memory_scope_sub_group = MemoryScope::SubGroup;
    memory_scope_work_group = MemoryScope::WorkGroup;
    memory_scope_device = MemoryScope::Device;
    // A launch has one device.
    memory_scope_all_devices = MemoryScope::Device;
    memory_scope_all_svm_devices = MemoryScope::Device;
}

super::rewritten! {
    /// Waits for every item of the group, and makes what each has written visible to all.
    fn barrier(flags: FenceFlags);
    /// Another name for [`barrier`]. It also takes a [`MemoryScope`] after the flags, and is then a
    /// fence of that scope too, for acquiring and for releasing.
    fn work_group_barrier(flags: FenceFlags);
}

/// Orders this item's accesses, as seen by the items in `scope`.
#[inline(always)]
pub fn atomic_work_item_fence(flags: FenceFlags, order: Ordering, scope: MemoryScope) {
    #[cfg(not(target_arch = "nvptx64"))]
    if watch::is_checking() {
        watch::observe(watch::Observation::Fence(flags, Order { ordering: order, scope }));
    }
    let is_global = flags.contains(CLK_GLOBAL_MEM_FENCE);
    fence(
        order,
        if is_global && scope == MemoryScope::Device { Reach::Launch } else { Reach::GROUP },
    );
}

/// Keeps this item's earlier loads and stores before its later ones.
#[inline(always)]
pub fn mem_fence(flags: FenceFlags) {
    atomic_work_item_fence(flags, Ordering::AcqRel, MemoryScope::Device);
}

/// Keeps this item's earlier loads before its later ones.
#[inline(always)]
pub fn read_mem_fence(flags: FenceFlags) {
    atomic_work_item_fence(flags, Ordering::Acquire, MemoryScope::Device);
}

/// Keeps this item's earlier stores before its later ones.
#[inline(always)]
pub fn write_mem_fence(flags: FenceFlags) {
    atomic_work_item_fence(flags, Ordering::Release, MemoryScope::Device);
}
