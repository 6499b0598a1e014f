//! Memory that one group has to itself. On a CPU one thread runs the group, and on a GPU the
//! launch promises that its items do not race, so plain cells are enough.

use core::cell::Cell;

use super::{Access, Element, Memory, Part, Reach, out_of_bounds, report};
use crate::kernel::watch::{Action, Watch};

#[inline(always)]
#[track_caller]
fn cell<T>(cells: &[Cell<T>], index: usize) -> &Cell<T> {
    // A GPU cannot format the message of Rust's own check.
    if cfg!(target_arch = "nvptx64") && index >= cells.len() {
        out_of_bounds(index, cells.len());
    }
    &cells[index]
}

macro_rules! cells {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a, T>(pub(in crate::kernel) &'a [Cell<T>], pub(in crate::kernel) Watch);

        /// Shows the length, since reading the elements could be a race.
        impl<T> core::fmt::Debug for $name<'_, T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).field("len", &self.0.len()).finish_non_exhaustive()
            }
        }

        impl<T: Element> Memory for $name<'_, T> {
            type Element = T;

            #[inline(always)]
            fn len(self) -> usize {
                self.0.len()
            }

            #[inline(always)]
            fn at(self, start: usize) -> Self {
                Self(&self.0[start.min(self.0.len())..], self.1)
            }

            #[inline(always)]
            fn load(self, index: usize) -> T {
                let value = cell(self.0, index).get();
                report(self, Action::Read, index, None);
                value
            }

            #[inline(always)]
            fn store(self, index: usize, value: T) {
                cell(self.0, index).set(value);
                report(self, Action::Write, index, None);
            }
        }

        impl<T: Element> Access<T> for $name<'_, T> {
            const REACH: Reach = Reach::GROUP;

            #[inline(always)]
            fn first_byte(self) -> *mut u8 {
                self.0.as_ptr().cast_mut().cast()
            }

            #[inline(always)]
            fn watch_flag(self) -> Watch {
                self.1
            }

            #[inline(always)]
            fn with_watch_flag(self, watch: Watch) -> Self {
                Self(self.0, watch)
            }

            #[inline(always)]
            fn load_part<R>(self, index: usize, read: impl FnOnce(&T) -> R + 'static) -> R {
                // SAFETY: `read` cannot reach the cells. On a GPU it is inlined and touches only the
                // part, on which no item races.
                read(unsafe { &*cell(self.0, index).as_ptr() })
            }

            #[inline(always)]
            fn change_part(self, index: usize, change: impl FnOnce(&mut T) -> Option<Part> + 'static) -> Option<Part> {
                // SAFETY: as in `load_part`.
                change(unsafe { &mut *cell(self.0, index).as_ptr() })
            }
        }
    )*};
}

cells! {
    /// An array that the items of one group share, made by [`local!`](crate::local).
    ///
    /// Index it in a kernel, or use the methods of [`Memory`].
    Local;

    /// A kernel parameter: this group's own chunk of a buffer.
    ///
    /// The buffer is cut into one equal chunk for each group, in the order of their ids with x
    /// varying fastest. No other group can reach the chunk, so it is faster than a
    /// [`Global`](super::Global). Index it in a kernel, or use the methods of [`Memory`].
    PerGroup;
}
