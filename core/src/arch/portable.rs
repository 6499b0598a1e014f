//! Targets with no instruction set to choose.

#[path = "assume.rs"]
mod detect;
#[cfg(all(target_family = "wasm", not(miri)))]
#[path = "wasm/root.rs"]
mod scalar_root;
#[path = "single.rs"]
mod single;
#[path = "untabled.rs"]
mod untabled;

pub use self::detect::{best, current, settle};
pub use self::single::*;
pub use self::untabled::*;
use super::Isa;

/// What the whole build assumes.
pub const FLOOR: Isa = Isa::Portable;

/// A backend with next to no fast path.
#[derive(Clone, Copy)]
pub struct Plain;

impl super::Backend for Plain {
    #[cfg(all(target_family = "wasm", not(miri)))]
    #[inline(always)]
    fn sqrt<V: crate::Primitive>(self, x: V) -> Option<V> {
        Some(scalar_root::by_lanes(x))
    }
}

macro_rules! each_backend {
    ($backend:ident => $action:block) => {
        let $backend = $crate::arch::target::Plain;
        $action
    };
}
pub(crate) use each_backend;
