//! Checks a launch, and runs its groups.

use core::ops::Range;

use super::strips::LANES;
use super::{Chunks, Group, schedule};
use crate::kernel::item::Place;
use crate::kernel::range::Geometry;
use crate::kernel::watch::Watch;
use crate::kernel::{Element, Fault, Global, Grid, LaunchError, MAX_GROUP_SIZE, check};

/// This many items make enough of the largest groups to keep many threads busy.
const LONG_LINE: usize = 1024 * MAX_GROUP_SIZE;

/// What suits a kernel whose groups may have any shape.
#[derive(Clone, Copy)]
pub enum Regrouping {
    /// It has effects that could show the order of its items.
    InOrder,
    /// It loops, and so items that are close in any direction may share what they read.
    Tiles,
    /// It passes through its buffers once, which memory serves best in long runs.
    Rows,
}

pub struct Launch {
    kernel: &'static str,
    geometry: Geometry,
    /// Whether the range is a line whose groups may run in any order, since none can fault.
    is_long_line: bool,
}

impl Launch {
    pub fn new(
        kernel: &'static str,
        grid: Grid,
        required: Option<[usize; 3]>,
    ) -> Result<Self, LaunchError> {
        let geometry = grid.check(required).map_err(|fault| LaunchError::refused(kernel, fault))?;
        Ok(Self { kernel, geometry, is_long_line: false })
    }

    pub fn global<'a, T: Element>(&self, buffer: &'a mut [T]) -> Global<'a, T> {
        // SAFETY: the buffer is borrowed exclusively.
        unsafe { Global::from_raw_parts(buffer.as_mut_ptr(), buffer.len()) }
    }

    pub fn elements<'a, T: Send>(
        &self,
        parameter: &'static str,
        buffer: &'a mut [T],
    ) -> Result<Chunks<'a, T>, LaunchError> {
        self.chunks(self.geometry.one_for_each_item(parameter, buffer.len()), buffer)
    }

    pub fn item_chunks<'a, T: Send>(
        &self,
        parameter: &'static str,
        buffer: &'a mut [T],
    ) -> Result<Chunks<'a, T>, LaunchError> {
        self.chunks(self.geometry.chunk_of_item(parameter, buffer.len()), buffer)
    }

    pub fn group_chunks<'a, T: Element>(
        &self,
        parameter: &'static str,
        buffer: &'a mut [T],
    ) -> Result<Chunks<'a, T>, LaunchError> {
        const { T::CHECK_LAYOUT };
        self.chunks(self.geometry.chunk_of_group(parameter, buffer.len()), buffer)
    }

    fn chunks<'a, T>(
        &self,
        size: Result<usize, Fault>,
        buffer: &'a mut [T],
    ) -> Result<Chunks<'a, T>, LaunchError> {
        size.map(|size| Chunks::new(buffer, size))
            .map_err(|fault| LaunchError::refused(self.kernel, fault))
    }

    /// For a kernel that cannot tell its groups apart: gives them a better shape. Those of a long
    /// line become as large as they can be, since each costs a little to start.
    #[must_use]
    pub fn regrouped(self, shape: Regrouping) -> Self {
        let Geometry { dimensions, item_count, global, local: [width, height, depth], .. } =
            self.geometry;
        let is_long_line = dimensions == 1 && item_count >= LONG_LINE;
        let items = if item_count >= LONG_LINE { MAX_GROUP_SIZE } else { width * height * depth };
        let local = match shape {
            _ if is_long_line => [MAX_GROUP_SIZE, 1, 1],
            _ if item_count == 0 => return self,
            Regrouping::InOrder => return self,
            Regrouping::Tiles => {
                let wider = width.next_multiple_of(LANES);
                [wider, (width * height / wider).max(1), depth.min(MAX_GROUP_SIZE / wider)]
            }
            Regrouping::Rows => {
                let wider = items.min(global[0]).next_multiple_of(LANES);
                [wider, (items / wider).max(1), 1]
            }
        };
        let groups = [0, 1, 2].map(|axis| global[axis].div_ceil(local[axis]));
        let geometry =
            Geometry { local, groups, group_count: groups.iter().product(), ..self.geometry };
        Self { geometry, is_long_line, ..self }
    }

    /// Calls `run` with each batch of groups, on any thread.
    pub fn run(
        self,
        run: &(dyn Fn(Batch<'_>) -> Result<(), LaunchError> + Sync),
    ) -> Result<(), LaunchError> {
        let Geometry { item_count, group_count, .. } = self.geometry;
        schedule::run(group_count, item_count, &|groups| run(Batch { launch: &self, groups }))
    }

    /// Calls `run` with one group after another, on this thread, and looks for races.
    #[inline]
    pub fn check(
        self,
        run: &dyn Fn(Batch<'_>) -> Result<(), LaunchError>,
    ) -> Result<(), LaunchError> {
        check::each_group(self.kernel, self.geometry, |group| {
            run(Batch { launch: &self, groups: group..group + 1 })
        })
    }
}

/// Consecutive groups, for one thread to run.
pub struct Batch<'a> {
    launch: &'a Launch,
    groups: Range<usize>,
}

impl Batch<'_> {
    /// The size of a whole group.
    #[inline(always)]
    pub fn local_size(&self) -> [usize; 3] {
        self.launch.geometry.local
    }

    /// Runs `body`, which must be `#[inline(always)]`, once for each group. `required` repeats what
    /// `Launch::new` was given, where it is a constant to LLVM.
    #[inline(always)]
    pub fn each_group(
        self,
        required: Option<[usize; 3]>,
        is_checked: bool,
        body: impl Fn(&mut Group<'_>) -> Result<(), LaunchError>,
    ) -> Result<(), LaunchError> {
        let Self { launch: launch @ &Launch { kernel, geometry, is_long_line }, groups } = self;
        let geometry = Geometry { local: required.unwrap_or(geometry.local), ..geometry };
        assert!(required.is_none_or(|size| size == launch.geometry.local));
        let Geometry { global, local, groups: [across, down, _], .. } = geometry;
        let mut id =
            [groups.start % across, groups.start / across % down, groups.start / across / down];
        let mut labels = [0; MAX_GROUP_SIZE];
        for turn in 0..groups.len() {
            let mut index = groups.start + turn;
            if is_long_line {
                // Memory serves two streams that take turns a seventh faster than it does one.
                index = groups.start + turn / 2 + turn % 2 * groups.len().div_ceil(2);
                id = [index, 0, 0];
            }
            let extent =
                |axis: usize| (global[axis] - id[axis] * local[axis]).min(local[axis]).max(1);
            let (size, watch) = ([extent(0), extent(1), extent(2)], Watch::new(is_checked));
            let place = Place { geometry, id, index, size, watch };
            assert!(place.count() <= MAX_GROUP_SIZE);
            let mut group = Group {
                kernel,
                place,
                labels: &mut labels,
                parked: 0,
                together_at: 0,
                local_bytes: 0,
            };
            body(&mut group)?;
            if group.parked != 0 {
                labels[..place.count()].fill(0);
            }
            id = match id {
                [x, y, z] if x + 1 < across => [x + 1, y, z],
                [_, y, z] if y + 1 < down => [0, y + 1, z],
                [_, _, z] => [0, 0, z + 1],
            };
        }
        Ok(())
    }
}
