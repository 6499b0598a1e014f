//! Checks a launch, and runs its groups.

use core::ops::Range;

use super::item::Place;
use super::{Chunks, Group, schedule};
use crate::arch::dispatch_closure;
use crate::kernel::range::Geometry;
use crate::kernel::{Element, Fault, Global, Grid, LaunchError, MAX_GROUP_SIZE};

pub struct Launch {
    kernel: &'static str,
    geometry: Geometry,
}

impl Launch {
    pub fn new(
        kernel: &'static str,
        grid: Grid,
        required: Option<[usize; 3]>,
    ) -> Result<Self, LaunchError> {
        let geometry = grid.check(required).map_err(|fault| LaunchError::refused(kernel, fault))?;
        Ok(Self { kernel, geometry })
    }

    pub fn global<'a, T: Element>(&self, buffer: &'a mut [T]) -> Global<'a, T> {
        Global::new(buffer)
    }

    pub fn elements<'a, T: Send>(
        &self,
        parameter: &'static str,
        buffer: &'a mut [T],
    ) -> Result<Chunks<'a, T>, LaunchError> {
        let (length, items) = (buffer.len(), self.geometry.item_count);
        if length != items {
            return Err(LaunchError::refused(
                self.kernel,
                Fault::BufferLength { parameter, length, items },
            ));
        }
        Ok(Chunks::new(buffer, 1))
    }

    pub fn item_chunks<'a, T: Send>(
        &self,
        parameter: &'static str,
        buffer: &'a mut [T],
    ) -> Result<Chunks<'a, T>, LaunchError> {
        self.chunks(parameter, buffer, self.geometry.item_count)
    }

    pub fn group_chunks<'a, T: Element>(
        &self,
        parameter: &'static str,
        buffer: &'a mut [T],
    ) -> Result<Chunks<'a, T>, LaunchError> {
        self.chunks(parameter, buffer, self.geometry.group_count)
    }

    fn chunks<'a, T>(
        &self,
        parameter: &'static str,
        buffer: &'a mut [T],
        chunks: usize,
    ) -> Result<Chunks<'a, T>, LaunchError> {
        let length = buffer.len();
        if !length.is_multiple_of(chunks) {
            return Err(LaunchError::refused(
                self.kernel,
                Fault::UnevenChunks { parameter, length, chunks },
            ));
        }
        Ok(Chunks::new(buffer, length / chunks.max(1)))
    }

    /// Runs `body`, which must be `#[inline(always)]`, once for each group. `required` repeats what
    /// `new` was given, where it is a constant to LLVM.
    pub fn run(
        self,
        required: impl Fn() -> Option<[usize; 3]> + Sync,
        body: impl Fn(&mut Group<'_>) -> Result<(), LaunchError> + Sync,
    ) -> Result<(), LaunchError> {
        let Geometry { item_count, group_count, local, .. } = self.geometry;
        assert!(required().is_none_or(|size| size == local));
        schedule::run(group_count, item_count, &|groups| {
            dispatch_closure(
                #[inline(always)]
                || self.run_some(groups, required(), &body),
            )
        })
    }

    #[inline(always)]
    fn run_some(
        &self,
        groups: Range<usize>,
        required: Option<[usize; 3]>,
        body: &impl Fn(&mut Group<'_>) -> Result<(), LaunchError>,
    ) -> Result<(), LaunchError> {
        let geometry = Geometry { local: required.unwrap_or(self.geometry.local), ..self.geometry };
        let Geometry { global, local, groups: [across, down, _], .. } = geometry;
        let mut id =
            [groups.start % across, groups.start / across % down, groups.start / across / down];
        let mut labels = [0; MAX_GROUP_SIZE];
        for index in groups {
            let extent =
                |axis: usize| (global[axis] - id[axis] * local[axis]).min(local[axis]).max(1);
            let place = Place { geometry, id, index, size: [extent(0), extent(1), extent(2)] };
            assert!(place.count() <= MAX_GROUP_SIZE);
            let mut group = Group {
                kernel: self.kernel,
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
