//! The two sides of an asynchronous copy.

#![allow(missing_docs, reason = "only generated code uses what has none")]

use core::cell::Cell;

use super::{Access, Element, Global, Local, Memory, PerGroup};
use crate::kernel::watch::Watch;

/// A destination that a source of type `S` can be copied to. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "cannot copy from `{S}` to `{Self}`",
    label = "one side must be a `local!` array and the other global memory, with the same element"
)]
pub trait CopyFrom<S>: Sides<S> {}

#[diagnostic::do_not_recommend]
impl<S, D: Sides<S>> CopyFrom<S> for D {}

/// What a copy needs of its two sides. Unsafe code trusts the answers.
pub trait Sides<S>: Memory {
    const TO_LOCAL: bool;

    fn source_length(source: &S) -> usize;

    fn source_pointer(source: &S) -> *const u8;

    fn read(source: &S, index: usize) -> Self::Element;

    /// Copies `count` elements, `stride` apart on the global side. All must be in bounds.
    fn copy_line(self, to: usize, source: &S, from: usize, count: usize, stride: usize);
}

/// The global side of a copy.
pub trait GlobalSide<T: Element>: Copy {
    fn length(self) -> usize;

    fn start(self) -> *const u8;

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
    ($([$($param:tt)*] $side:ty: |$this:ident, $index:ident, $cells:ident| $start:expr, $read:expr, $read_run:expr;)*) => {$(
        impl<T: Element, $($param)*> GlobalSide<T> for $side {
            #[inline(always)]
            fn length(self) -> usize {
                self.len()
            }

            #[inline(always)]
            fn start(self) -> *const u8 {
                let $this = self;
                $start.cast()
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
    [] &[T]: |slice, at, cells| slice.as_ptr(), slice[at], fill(cells, &slice[at..], |&value| value);
    [const N: usize] &[T; N]: |array, at, cells| array.as_ptr(), array[at], array[..].read_run(at, cells);
    [] PerGroup<'_, T>: |memory, at, cells| memory.first_byte(), memory.0[at].get(), fill(cells, &memory.0[at..], Cell::get);
    [] Global<'_, T>: |memory, at, cells| memory.first_byte(), memory.with_watch_flag(Watch::OFF).load(at), memory.with_watch_flag(Watch::OFF).at(at).copy_to(cells);
}

#[inline(always)]
fn fill<S, T>(cells: &[Cell<T>], from: &[S], value: impl Fn(&S) -> T) {
    cells.iter().zip(&from[..cells.len()]).for_each(|(cell, source)| cell.set(value(source)));
}

impl<T: Element, S: GlobalSide<T>> Sides<S> for Local<'_, T> {
    const TO_LOCAL: bool = true;

    #[inline(always)]
    fn source_length(source: &S) -> usize {
        source.length()
    }

    #[inline(always)]
    fn source_pointer(source: &S) -> *const u8 {
        source.start()
    }

    #[inline(always)]
    fn read(source: &S, index: usize) -> T {
        source.read(index)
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
        impl<T: Element> Sides<Local<'_, T>> for $memory<'_, T> {
            const TO_LOCAL: bool = false;

            #[inline(always)]
            fn source_length(source: &Local<'_, T>) -> usize {
                source.len()
            }

            #[inline(always)]
            fn source_pointer(source: &Local<'_, T>) -> *const u8 {
                source.first_byte()
            }

            #[inline(always)]
            fn read(source: &Local<'_, T>, index: usize) -> T {
                source.load(index)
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
