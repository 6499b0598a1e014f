//! Copies between global and local memory, made by a whole group.
//!
//! One side is a `local!` array. The other is a `Global` or a `PerGroup`, or as the source a slice.
//! Every item must make the call, with the same arguments. Counts, offsets and strides are in
//! elements. A copy that does not fit stops the launch, and writes nothing.
//!
//! Where OpenCL C passes 0 for an event, pass [`Event::NONE`]. The data may be used once the copy's event has been waited for. No barrier is implied before a
//! copy, so put one between writing a local array and copying it out.
//!
//! ```
//! use gentype::prelude::*;
//!
//! #[kernel]
//! fn every_third(input: &[f32], out: Global<f32>) {
//!     let tile = local![0.0; 3];
//!     let event = async_work_group_strided_copy(tile, input, 3, 3, Event::NONE);
//!     wait_group_events([event]);
//!     wait_group_events([async_work_group_copy(out, tile, 3, Event::NONE)]);
//! }
//!
//! let mut out = [0.0; 3];
//! every_third::launch(NdRange::new([8]), &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0], &mut out)?;
//! assert_eq!(out, [0.0, 3.0, 6.0]);
//! # Ok::<(), LaunchError>(())
//! ```

pub use crate::kernel::memory::sides::CopyFrom;

/// Stands for copies that have been started. Given to another copy, it comes back covering that too.
#[derive(Clone, Copy, Debug)]
#[must_use = "the data is not there until the event is given to `wait_group_events`"]
pub struct Event(pub(in crate::kernel) u32);

impl Event {
    /// No copy yet: given to one, it asks for a new event.
    pub const NONE: Self = Self(0);
}

pub(crate) mod functions {
    use super::{CopyFrom, Event};
    use crate::kernel::builtins::sync::FenceFlags;

    crate::kernel::builtins::rewritten! {
        /// Copies `count` consecutive elements.
        fn async_work_group_copy<S>(destination: impl CopyFrom<S>, source: S, count: usize, event: Event) -> Event;
        /// Copies `count` elements that are `stride` apart on the global side, and adjacent on the
        /// local one. The global side needs `(count - 1) * stride + 1` elements.
        fn async_work_group_strided_copy<S>(
            destination: impl CopyFrom<S>, source: S, count: usize, stride: usize, event: Event
        ) -> Event;
        /// Copies a rectangle. Unlike OpenCL's, it takes no size of an element: the types give that.
        fn async_work_group_copy_2D2D<S>(
            destination: impl CopyFrom<S>, destination_offset: usize, source: S, source_offset: usize,
            per_line: usize, lines: usize, source_line_length: usize, destination_line_length: usize,
            event: Event
        ) -> Event;
        /// Copies a box. Unlike OpenCL's, it takes no size of an element: the types give that.
        fn async_work_group_copy_3D3D<S>(
            destination: impl CopyFrom<S>, destination_offset: usize, source: S, source_offset: usize,
            per_line: usize, lines: usize, planes: usize,
            source_line_length: usize, source_plane_area: usize,
            destination_line_length: usize, destination_plane_area: usize,
            event: Event
        ) -> Event;
        /// Orders the copies before it ahead of those after it.
        fn async_work_group_copy_fence(flags: FenceFlags);
        /// Waits for the copies of these events. Every item must make the call.
        fn wait_group_events(events: impl AsRef<[Event]>);
    }

    /// Hints that the first `count` elements of a slice or of global memory will be read soon. It has
    /// no effect: the processor's own prefetcher, or its other threads, do the work.
    #[inline(always)]
    pub fn prefetch<T: crate::kernel::Element>(
        _memory: impl crate::kernel::memory::sides::GlobalSide<T>,
        _count: usize,
    ) {
    }
}

pub use self::functions::*;
