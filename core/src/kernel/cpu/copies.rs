//! The asynchronous copies. They are done at the call, for the whole group at once.

#![allow(clippy::too_many_arguments, reason = "they are OpenCL's")]

use core::cell::Cell;

use super::Group;
use crate::kernel::builtins::copy::Event;
use crate::kernel::memory::Access;
use crate::kernel::{Element, Fault, Global, LaunchError, Local, Memory, PerGroup};

/// An argument that can be checked to be the same for all items.
pub trait Same: Copy {
    fn same(&self, other: &Self) -> bool;
}

macro_rules! same {
    ($([$($param:tt)*] $ty:ty: |$value:ident| $identity:expr;)*) => {$(
        impl<$($param)*> Same for $ty {
            #[inline(always)]
            fn same(&self, other: &Self) -> bool {
                let identity = |$value: &Self| $identity;
                identity(self) == identity(other)
            }
        }
    )*};
}

same! {
    [] usize: |value| *value;
    [] [usize; 3]: |value| *value;
    [T] &[T]: |slice| slice.as_ptr();
    [T, const N: usize] &[T; N]: |array| array.as_ptr();
    [T: Element] Global<'_, T>: |memory| memory.address();
    [T: Element] Local<'_, T>: |memory| memory.address();
    [T: Element] PerGroup<'_, T>: |memory| memory.address();
}

/// A destination that a source of type `S` can be copied to.
#[diagnostic::on_unimplemented(
    message = "cannot copy from `{S}` to `{Self}`",
    label = "one side must be a `local!` array and the other global memory, with the same element"
)]
pub trait CopyFrom<S>: Memory {
    #[doc(hidden)]
    const TO_LOCAL: bool;

    #[doc(hidden)]
    fn source_length(source: &S) -> usize;

    /// Copies `count` elements, `stride` apart on the global side. All must be in bounds.
    #[doc(hidden)]
    fn copy_line(self, to: usize, source: &S, from: usize, count: usize, stride: usize);
}

/// The global side of a copy.
pub trait GlobalSide<T: Element>: Copy {
    fn length(self) -> usize;

    fn read(self, index: usize) -> T;

    fn read_run(self, first: usize, cells: &[Cell<T>]);

    #[inline(always)]
    fn read_spaced(self, first: usize, stride: usize, cells: &[Cell<T>]) {
        for (index, cell) in cells.iter().enumerate() {
            cell.set(self.read(first + index * stride));
        }
    }
}

macro_rules! global_sides {
    ($([$($param:tt)*] $side:ty: |$this:ident, $index:ident, $cells:ident| $read:expr, $read_run:expr;)*) => {$(
        impl<T: Element, $($param)*> GlobalSide<T> for $side {
            #[inline(always)]
            fn length(self) -> usize {
                self.len()
            }

            #[inline(always)]
            fn read(self, $index: usize) -> T {
                let $this = self;
                $read
            }

            #[inline(always)]
            fn read_run(self, $index: usize, $cells: &[Cell<T>]) {
                let $this = self;
                $read_run
            }
        }
    )*};
}

global_sides! {
    [] &[T]: |slice, at, cells| slice[at], fill(cells, &slice[at..], |&value| value);
    [const N: usize] &[T; N]: |array, at, cells| array[at], array[..].read_run(at, cells);
    [] PerGroup<'_, T>: |memory, at, cells| memory.load(at), fill(cells, &memory.0[at..], Cell::get);
    [] Global<'_, T>: |memory, at, cells| memory.load(at), memory.at(at).copy_to(cells);
}

#[inline(always)]
fn fill<S, T>(cells: &[Cell<T>], from: &[S], value: impl Fn(&S) -> T) {
    cells.iter().zip(&from[..cells.len()]).for_each(|(cell, source)| cell.set(value(source)));
}

#[diagnostic::do_not_recommend]
impl<T: Element, S: GlobalSide<T>> CopyFrom<S> for Local<'_, T> {
    const TO_LOCAL: bool = true;

    #[inline(always)]
    fn source_length(source: &S) -> usize {
        source.length()
    }

    #[inline(always)]
    fn copy_line(self, to: usize, source: &S, from: usize, count: usize, stride: usize) {
        let cells = &self.0[to..][..count];
        if stride == 1 {
            source.read_run(from, cells)
        } else {
            source.read_spaced(from, stride, cells)
        }
    }
}

macro_rules! to_global {
    ($($memory:ident: |$target:ident, $cells:ident| $run:expr;)*) => {$(
        impl<T: Element> CopyFrom<Local<'_, T>> for $memory<'_, T> {
            const TO_LOCAL: bool = false;

            #[inline(always)]
            fn source_length(source: &Local<'_, T>) -> usize {
                source.len()
            }

            #[inline(always)]
            fn copy_line(self, to: usize, source: &Local<'_, T>, from: usize, count: usize, stride: usize) {
                let ($target, $cells) = (self.at(to), &source.0[from..][..count]);
                if stride == 1 {
                    return $run;
                }
                for (index, cell) in $cells.iter().enumerate() {
                    $target.store(index * stride, cell.get());
                }
            }
        }
    )*};
}

to_global! {
    Global: |target, cells| target.copy_from(cells);
    PerGroup: |target, cells| fill(&target.0[..cells.len()], cells, Cell::get);
}

/// Where one side's elements are: the first, and the steps to the next element, line and plane.
#[derive(Clone, Copy)]
struct Layout {
    first: usize,
    steps: [usize; 3],
}

impl Layout {
    /// `counts` has no zero.
    #[inline(always)]
    fn check(self, side: &'static str, counts: [usize; 3], length: usize) -> Result<(), Fault> {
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

    #[inline(always)]
    fn line(self, line: usize, plane: usize) -> usize {
        self.first + line * self.steps[1] + plane * self.steps[2]
    }
}

impl Group<'_> {
    #[inline(always)]
    #[track_caller]
    fn copy_lines<S, D: CopyFrom<S>>(
        &self,
        target: D,
        to: Layout,
        source: S,
        from: Layout,
        counts: [usize; 3],
    ) -> Result<Event, LaunchError> {
        self.meet()?;
        let [count, lines, planes] = counts;
        if count == 0 || lines == 0 || planes == 0 {
            return Ok(Event::NONE);
        }
        let checked = from.check("source", counts, D::source_length(&source));
        if let Err(fault) = checked.and(to.check("destination", counts, target.len())) {
            return Err(self.fault(fault, None));
        }
        let stride = if D::TO_LOCAL { from.steps[0] } else { to.steps[0] };
        for plane in 0..planes {
            for line in 0..lines {
                target.copy_line(
                    to.line(line, plane),
                    &source,
                    from.line(line, plane),
                    count,
                    stride,
                );
            }
        }
        Ok(Event::NONE)
    }

    #[inline(always)]
    #[track_caller]
    pub fn copy<S>(
        &self,
        target: impl CopyFrom<S>,
        source: S,
        count: usize,
    ) -> Result<Event, LaunchError> {
        self.strided_copy(target, source, count, 1)
    }

    #[inline(always)]
    #[track_caller]
    pub fn strided_copy<S, D: CopyFrom<S>>(
        &self,
        target: D,
        source: S,
        count: usize,
        stride: usize,
    ) -> Result<Event, LaunchError> {
        if stride == 0 {
            return Err(self.fault(Fault::ZeroStride, None));
        }
        let spaced = |step| Layout { first: 0, steps: [step, 0, 0] };
        let (to, from) = if D::TO_LOCAL { (1, stride) } else { (stride, 1) };
        self.copy_lines(target, spaced(to), source, spaced(from), [count, 1, 1])
    }

    #[inline(always)]
    #[track_caller]
    pub fn copy_2d<S>(
        &self,
        target: impl CopyFrom<S>,
        to: usize,
        source: S,
        from: usize,
        count: usize,
        lines: usize,
        source_line: usize,
        target_line: usize,
    ) -> Result<Event, LaunchError> {
        self.copy_3d(target, to, source, from, count, lines, 1, source_line, 0, target_line, 0)
    }

    #[inline(always)]
    #[track_caller]
    pub fn copy_3d<S>(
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
    ) -> Result<Event, LaunchError> {
        let to = Layout { first: to, steps: [1, target_line, target_plane] };
        let from = Layout { first: from, steps: [1, source_line, source_plane] };
        self.copy_lines(target, to, source, from, [count, lines, planes])
    }
}
