//! Checks a launch, and runs its groups.

use core::ops::Range;

use super::{Chunks, Group, schedule};
use crate::kernel::item::Place;
use crate::kernel::range::Geometry;
use crate::kernel::{Element, Fault, Global, Grid, LaunchError, MAX_GROUP_SIZE};

/// This many items make enough of the largest groups to keep many threads busy.
const LONG_LINE: usize = 1024 * MAX_GROUP_SIZE;

pub struct Launch {
    kernel: &'static str,
    geometry: Geometry,
    /// Whether the range is a line whose groups may run in any order, since none can fault.
    is_regrouped: bool,
}

impl Launch {
    pub fn new(
        kernel: &'static str,
        grid: Grid,
        required: Option<[usize; 3]>,
    ) -> Result<Self, LaunchError> {
        let geometry = grid.check(required).map_err(|fault| LaunchError::refused(kernel, fault))?;
        Ok(Self { kernel, geometry, is_regrouped: false })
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

    /// For a kernel that cannot tell its groups apart: makes those of a long line as large as they
    /// can be, since each costs a little to start.
    #[must_use]
    pub fn regrouped(self) -> Self {
        let Geometry { dimensions: 1, item_count: items @ LONG_LINE.., .. } = self.geometry else {
            return self;
        };
        let group_count = items.div_ceil(MAX_GROUP_SIZE);
        let (local, groups) = ([MAX_GROUP_SIZE, 1, 1], [group_count, 1, 1]);
        let geometry = Geometry { local, groups, group_count, ..self.geometry };
        Self { geometry, is_regrouped: true, ..self }
    }

    /// Calls `run` with each batch of groups, on any thread.
    pub fn run(
        self,
        run: &(dyn Fn(Batch<'_>) -> Result<(), LaunchError> + Sync),
    ) -> Result<(), LaunchError> {
        let Geometry { item_count, group_count, .. } = self.geometry;
        schedule::run(group_count, item_count, &|groups| run(Batch { launch: &self, groups }))
    }
}

/// Consecutive groups, for one thread to run.
pub struct Batch<'a> {
    launch: &'a Launch,
    groups: Range<usize>,
}

impl Batch<'_> {
    /// Runs `body`, which must be `#[inline(always)]`, once for each group. `required` repeats what
    /// `Launch::new` was given, where it is a constant to LLVM.
    #[inline(always)]
    pub fn each_group(
        self,
        required: Option<[usize; 3]>,
        body: impl Fn(&mut Group<'_>) -> Result<(), LaunchError>,
    ) -> Result<(), LaunchError> {
        let Self { launch: launch @ &Launch { kernel, geometry, is_regrouped }, groups } = self;
        let geometry = Geometry { local: required.unwrap_or(geometry.local), ..geometry };
        assert!(required.is_none_or(|size| size == launch.geometry.local));
        let Geometry { global, local, groups: [across, down, _], .. } = geometry;
        let mut id =
            [groups.start % across, groups.start / across % down, groups.start / across / down];
        let mut labels = [0; MAX_GROUP_SIZE];
        for turn in 0..groups.len() {
            let mut index = groups.start + turn;
            if is_regrouped {
                // Memory serves two streams that take turns a seventh faster than it does one.
                index = groups.start + turn / 2 + turn % 2 * groups.len().div_ceil(2);
                id = [index, 0, 0];
            }
            let extent =
                |axis: usize| (global[axis] - id[axis] * local[axis]).min(local[axis]).max(1);
            let place = Place { geometry, id, index, size: [extent(0), extent(1), extent(2)] };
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
