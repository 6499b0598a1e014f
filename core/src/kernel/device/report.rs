//! Why a thread has stopped.

use crate::kernel::{Fault, Side};

/// A string in the card's memory. A missing one has the address 0.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Text {
    pub address: u64,
    pub length: u64,
}

impl Text {
    #[inline(always)]
    pub const fn none() -> Self {
        Self { address: 0, length: 0 }
    }

    #[inline(always)]
    pub fn of(text: Option<&str>) -> Self {
        let whereabouts =
            |text: &str| Self { address: text.as_ptr().addr() as u64, length: text.len() as u64 };
        text.map_or(Self::none(), whereabouts)
    }
}

/// A thread's ids, and the sizes of its launch.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Culprit {
    pub block: [u32; 3],
    pub thread: [u32; 3],
    pub blocks: [u32; 3],
    pub threads: [u32; 3],
}

#[derive(Clone, Copy)]
#[repr(C)]
pub struct Report {
    pub file: Text,
    pub text: Text,
    pub numbers: [usize; 6],
    pub culprit: Culprit,
    /// The line and column.
    pub place: [u32; 2],
    /// A [`Cause`], or 0 if no thread has stopped.
    pub cause: u32,
    unused: u32,
}

#[derive(Clone, Copy)]
#[repr(u32)]
pub enum Cause {
    LocalMemory = 1,
    Panic,
    Index,
    Divergence,
    IdOutOfRange,
    CopyOutOfBounds,
    ZeroStride,
    OverlappingLines,
    ClusterSize,
    InactiveItem,
}

impl Cause {
    /// A fault in the form of a report.
    #[inline(always)]
    pub fn of(fault: Fault) -> (Self, [usize; 6]) {
        match fault {
            Fault::Divergence { reached, of } => (Self::Divergence, [reached, of, 0, 0, 0, 0]),
            Fault::IdOutOfRange { id: [x, y, z], size: [width, height, depth] } => {
                (Self::IdOutOfRange, [x, y, z, width, height, depth])
            }
            Fault::CopyOutOfBounds { side, needed, length } => {
                (Self::CopyOutOfBounds, [needed, length, side as usize, 0, 0, 0])
            }
            Fault::ZeroStride => (Self::ZeroStride, [0; 6]),
            Fault::OverlappingLines { side } => {
                (Self::OverlappingLines, [0, 0, side as usize, 0, 0, 0])
            }
            Fault::ClusterSize { size } => (Self::ClusterSize, [size, 0, 0, 0, 0, 0]),
            Fault::InactiveItem { id } => (Self::InactiveItem, [id, 0, 0, 0, 0, 0]),
            _ => (Self::Panic, [0; 6]),
        }
    }
}

/// What a report says.
pub enum Meaning {
    /// Nothing has run, because the kernel needs this many bytes of local memory.
    LocalMemory(usize),
    Panic,
    Index {
        index: usize,
        length: usize,
    },
    Fault(Fault),
}

impl Report {
    pub const EMPTY: Self = Self {
        file: Text::none(),
        text: Text::none(),
        numbers: [0; 6],
        culprit: Culprit { block: [0; 3], thread: [0; 3], blocks: [0; 3], threads: [0; 3] },
        place: [0; 2],
        cause: 0,
        unused: 0,
    };

    /// The reverse of [`Cause::of`].
    #[must_use]
    pub fn meaning(&self) -> Meaning {
        let [a, b, c, d, e, f] = self.numbers;
        let side = if c == Side::Source as usize { Side::Source } else { Side::Destination };
        let meanings = [
            (Cause::LocalMemory, Meaning::LocalMemory(a)),
            (Cause::Index, Meaning::Index { index: a, length: b }),
            (Cause::Divergence, Meaning::Fault(Fault::Divergence { reached: a, of: b })),
            (
                Cause::IdOutOfRange,
                Meaning::Fault(Fault::IdOutOfRange { id: [a, b, c], size: [d, e, f] }),
            ),
            (
                Cause::CopyOutOfBounds,
                Meaning::Fault(Fault::CopyOutOfBounds { side, needed: a, length: b }),
            ),
            (Cause::ZeroStride, Meaning::Fault(Fault::ZeroStride)),
            (Cause::OverlappingLines, Meaning::Fault(Fault::OverlappingLines { side })),
            (Cause::ClusterSize, Meaning::Fault(Fault::ClusterSize { size: a })),
            (Cause::InactiveItem, Meaning::Fault(Fault::InactiveItem { id: a })),
        ];
        let meaning = meanings.into_iter().find(|&(cause, _)| cause as u32 == self.cause);
        meaning.map_or(Meaning::Panic, |(_, meaning)| meaning)
    }
}
