//! The instruction set where the build has the best already, or the system is not asked.

use super::FLOOR;
use crate::Isa;

pub fn best() -> Isa {
    FLOOR
}

#[inline(always)]
pub fn current() -> Isa {
    FLOOR
}

pub fn settle(_: Isa) -> Isa {
    FLOOR
}
