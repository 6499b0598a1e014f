//! When an access was made, by whom, and to which kind of memory.

use crate::kernel::builtins::sync::{CLK_GLOBAL_MEM_FENCE, CLK_LOCAL_MEM_FENCE, FenceFlags};
use crate::kernel::{MAX_GROUP_SIZE, SUB_GROUP_SIZE};

/// Local and global memory are ordered apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Space {
    Local,
    Global,
}

impl Space {
    #[inline]
    pub fn flag(self) -> FenceFlags {
        if self == Self::Local { CLK_LOCAL_MEM_FENCE } else { CLK_GLOBAL_MEM_FENCE }
    }

    #[inline]
    pub fn each_in(flags: FenceFlags) -> impl Iterator<Item = Self> {
        [Self::Local, Self::Global].into_iter().filter(move |space| flags.contains(space.flag()))
    }
}

// Within a group, these follow the items' linear ids as the numbers of whatever makes accesses.
pub const COPIES: usize = MAX_GROUP_SIZE;
pub const WHOLE_GROUP: usize = COPIES + 1;
pub const FIRST_SUB_GROUP: usize = WHOLE_GROUP + 1;
pub const AGENTS: u64 = 2 * MAX_GROUP_SIZE as u64;

/// A time, and an agent of the group that ran then.
#[derive(Clone, Copy)]
pub struct Stamp(u64);

impl Stamp {
    #[inline]
    pub fn new(time: u64, agent: usize) -> Self {
        Self(time * AGENTS + agent as u64)
    }

    #[inline]
    pub fn time(self) -> u64 {
        self.0 / AGENTS
    }

    #[inline]
    pub fn agent(self) -> usize {
        (self.0 % AGENTS) as usize
    }

    /// The linear id. A copy has none.
    #[inline]
    pub fn item(self) -> Option<usize> {
        Some(self.agent()).filter(|&agent| agent != COPIES)
    }

    #[inline]
    pub fn sub_group(self) -> usize {
        self.agent() / SUB_GROUP_SIZE
    }
}
