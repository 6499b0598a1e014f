//! Targets with no instruction set to choose.

#[path = "single.rs"]
mod single;
#[path = "untabled.rs"]
mod untabled;

pub use self::single::*;
pub use self::untabled::*;
use super::Isa;

/// What the whole build assumes.
pub const FLOOR: Isa = Isa::Portable;

pub fn best() -> Isa {
    Isa::Portable
}

#[inline(always)]
pub fn current() -> Isa {
    Isa::Portable
}

pub fn settle(_: Isa) -> Isa {
    Isa::Portable
}

/// See the x86 version.
///
/// # Safety
///
/// This one does nothing.
#[cfg(feature = "std")]
#[inline(always)]
pub unsafe fn racy_copy(_: *const u8, _: *mut u8, _: usize) -> bool {
    false
}

/// A backend with no fast path.
#[derive(Clone, Copy)]
pub struct Plain;

impl super::Backend for Plain {}

macro_rules! each_backend {
    ($backend:ident => $action:block) => {
        let $backend = $crate::arch::target::Plain;
        $action
    };
}
pub(crate) use each_backend;

/// Kernels run on the baseline alone.
#[cfg(feature = "std")]
pub type Wide = super::runners::Baseline<false>;
/// Nor is there any wider set.
#[cfg(feature = "std")]
pub type Widest = Wide;
