//! The shapes of the asynchronous copies, and their checks.

#![allow(missing_docs, reason = "only generated code uses it")]
#![allow(clippy::too_many_arguments, reason = "they are OpenCL's")]

use super::memory::sides::CopyFrom;
use super::{Fault, Side};

/// Where one side's elements are: the first, and the steps to the next element, line and plane.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub first: usize,
    pub steps: [usize; 3],
}

impl Layout {
    /// `counts` has no zero.
    #[inline(always)]
    fn check(self, side: Side, counts: [usize; 3], length: usize) -> Result<(), Fault> {
        let mut extent = 1usize;
        for (count, step) in counts.into_iter().zip(self.steps) {
            if count > 1 && step < extent {
                return Err(Fault::OverlappingLines { side });
            }
            extent = extent.saturating_add((count - 1).saturating_mul(step));
        }
        let needed = self.first.saturating_add(extent);
        if needed > length { Err(Fault::CopyOutOfBounds { side, needed, length }) } else { Ok(()) }
    }

    /// The index of the element at this column, line and plane.
    #[inline(always)]
    pub fn index(self, [column, line, plane]: [usize; 3]) -> usize {
        self.first + column * self.steps[0] + line * self.steps[1] + plane * self.steps[2]
    }
}

#[derive(Clone, Copy)]
pub struct Transfer {
    pub(super) to: Layout,
    pub(super) from: Layout,
    pub(super) counts: [usize; 3],
}

impl Transfer {
    /// Returns whether there is anything to copy.
    #[inline(always)]
    pub(super) fn check(self, target_length: usize, source_length: usize) -> Result<bool, Fault> {
        let Self { to, from, counts: counts @ [count, lines, planes] } = self;
        if to.steps[0] == 0 || from.steps[0] == 0 {
            return Err(Fault::ZeroStride);
        }
        if count == 0 || lines == 0 || planes == 0 {
            return Ok(false);
        }
        from.check(Side::Source, counts, source_length)?;
        to.check(Side::Destination, counts, target_length)?;
        Ok(true)
    }
}

/// A group's four kinds of copy, in terms of one.
pub trait Copies {
    type Outcome;

    #[track_caller]
    fn transfer<S, D: CopyFrom<S>>(
        &self,
        target: D,
        source: S,
        transfer: Transfer,
    ) -> Self::Outcome;

    #[inline(always)]
    #[track_caller]
    fn copy<S>(&self, target: impl CopyFrom<S>, source: S, count: usize) -> Self::Outcome {
        self.strided_copy(target, source, count, 1)
    }

    #[inline(always)]
    #[track_caller]
    fn strided_copy<S, D: CopyFrom<S>>(
        &self,
        target: D,
        source: S,
        count: usize,
        stride: usize,
    ) -> Self::Outcome {
        let spaced = |step| Layout { first: 0, steps: [step, 0, 0] };
        let (to, from) = if D::TO_LOCAL { (1, stride) } else { (stride, 1) };
        self.transfer(
            target,
            source,
            Transfer { to: spaced(to), from: spaced(from), counts: [count, 1, 1] },
        )
    }

    #[inline(always)]
    #[track_caller]
    fn copy_2d<S>(
        &self,
        target: impl CopyFrom<S>,
        to: usize,
        source: S,
        from: usize,
        count: usize,
        lines: usize,
        source_line: usize,
        target_line: usize,
    ) -> Self::Outcome {
        self.copy_3d(target, to, source, from, count, lines, 1, source_line, 0, target_line, 0)
    }

    #[inline(always)]
    #[track_caller]
    fn copy_3d<S>(
        &self,
        target: impl CopyFrom<S>,
        to: usize,
        source: S,
        from: usize,
        count: usize,
        lines: usize,
        planes: usize,
        source_line: usize,
        source_plane: usize,
        target_line: usize,
        target_plane: usize,
    ) -> Self::Outcome {
        let to = Layout { first: to, steps: [1, target_line, target_plane] };
        let from = Layout { first: from, steps: [1, source_line, source_plane] };
        self.transfer(target, source, Transfer { to, from, counts: [count, lines, planes] })
    }
}
