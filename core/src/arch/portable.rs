//! Targets with no instruction set to choose.

use super::Isa;
use crate::Primitive;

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
#[inline(always)]
pub fn in_registers<V: Primitive>(value: V) -> V {
    value
}

macro_rules! each_backend {
    ($backend:ident => $action:block) => {};
}
pub(crate) use each_backend;

macro_rules! each_runner {
    ($run:ident => $action:block) => {};
}
pub(crate) use each_runner;
