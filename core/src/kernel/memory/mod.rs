//! The memory that work-items share.

pub(super) mod atomic;
mod cells;
mod element;
mod global;
pub(crate) mod part;
pub(super) mod sides;

pub use self::cells::{Local, PerGroup};
pub use self::element::Element;
pub use self::global::Global;
#[cfg(not(target_arch = "nvptx64"))]
pub(super) use self::global::{read_racy, write_racy};
pub(super) use self::part::Part;
pub(super) use self::sealed::{Access, Reach};
#[cfg(target_arch = "nvptx64")]
use super::gpu::stop::out_of_bounds;
use super::watch::{self, Action};

/// [`Global`], [`Local`] or [`PerGroup`]: a handle to elements that several items read and write.
///
/// A handle never gives out a reference. In a kernel, `memory[i]` is rewritten into a call of
/// `load` or `store`. This trait is sealed.
///
/// ```
/// use gentype::prelude::*;
///
/// fn order(keys: impl Memory<Element = u32>) {
///     if keys.load(0) > keys.load(1) {
///         keys.swap(0, 1);
///     }
/// }
///
/// #[kernel(local_size(2))]
/// fn pairs(all: Global<u32>, own: PerGroup<u32>) {
///     order(all.at(2 * get_global_id(0)));
///     own[get_local_id(0)] = all[2 * get_global_id(0)];
/// }
///
/// let (mut keys, mut least) = ([2, 1, 3, 4, 9, 5, 8, 7], [0; 4]);
/// pairs::launch(NdRange::new([4]), &mut keys, &mut least)?;
/// assert_eq!((keys, least), ([1, 2, 3, 4, 5, 9, 7, 8], [1, 3, 5, 7]));
/// # Ok::<(), LaunchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not global or local memory",
    label = "expected a `Global`, a `PerGroup` or a `local!` array, or `&memory[index]` of one"
)]
pub trait Memory: Copy + Access<Self::Element> {
    /// The type of one element.
    type Element: Element;

    /// The number of elements.
    fn len(self) -> usize;

    /// Whether there are no elements.
    #[inline(always)]
    fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// The elements from `start` on, as `memory + start` is in C. Past the end there are none.
    #[must_use]
    fn at(self, start: usize) -> Self;

    /// Reads one element.
    ///
    /// # Panics
    ///
    /// If `index` is out of bounds.
    #[track_caller]
    fn load(self, index: usize) -> Self::Element;

    /// Writes one element.
    ///
    /// # Panics
    ///
    /// If `index` is out of bounds.
    #[track_caller]
    fn store(self, index: usize, value: Self::Element);

    /// Exchanges two elements, by two loads and two stores.
    ///
    /// # Panics
    ///
    /// If an index is out of bounds. Nothing is written then.
    #[inline(always)]
    #[track_caller]
    fn swap(self, a: usize, b: usize) {
        let (first, second) = (self.load(a), self.load(b));
        self.store(a, second);
        self.store(b, first);
    }
}

mod sealed {
    use super::Part;
    use crate::kernel::watch::Watch;

    /// The threads that can reach some memory.
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub enum Reach {
        Thread,
        Block,
        Launch,
    }

    impl Reach {
        /// That of a group. On a CPU one thread runs it all.
        pub const GROUP: Self =
            if cfg!(target_arch = "nvptx64") { Self::Block } else { Self::Thread };
    }

    /// What the library needs of memory, beyond what users do. Generic code can see these names, so
    /// they must be none that a user would give to a method.
    pub trait Access<T>: Sized {
        const REACH: Reach;

        fn first_byte(self) -> *mut u8;

        fn watch_flag(self) -> Watch;

        #[must_use]
        fn with_watch_flag(self, watch: Watch) -> Self;

        /// Lends an element, unwatched. Being `'static`, `read` holds no handle to a group's memory.
        #[track_caller]
        fn load_part<R>(self, index: usize, read: impl FnOnce(&T) -> R + 'static) -> R;

        /// Changes part of an element, unwatched. Another item may be writing the rest. `change` says
        /// which part it has written, as an offset, if it knows.
        #[track_caller]
        fn change_part(
            self,
            index: usize,
            change: impl FnOnce(&mut T) -> Option<Part> + 'static,
        ) -> Option<Part>;
    }
}

/// Where an element is.
#[inline(always)]
fn element_at<M: Memory>(memory: M, index: usize) -> Part {
    Part::of(memory.first_byte().cast::<M::Element>().wrapping_add(index))
}

/// Tells `check` of an access to an element, or to the part of it at an offset.
#[inline(always)]
#[track_caller]
pub(super) fn report(memory: impl Memory, action: Action, index: usize, part: Option<Part>) {
    if memory.watch_flag().is_on() && index < memory.len() {
        let element = element_at(memory, index);
        watch::access(action, part.map_or(element, |part| part.placed_in(element)));
    }
}

#[cfg(not(target_arch = "nvptx64"))]
#[cold]
#[track_caller]
fn out_of_bounds(index: usize, length: usize) -> ! {
    panic!("index out of bounds: the len is {length} but the index is {index}")
}
