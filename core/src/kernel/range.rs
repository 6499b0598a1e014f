//! The work-items of a launch.

use super::{Fault, MAX_GROUP_SIZE};

/// A range of work-items in one, two or three dimensions.
///
/// ```
/// # use gentype::prelude::*;
/// let pixels = NdRange::new([1920, 1080]).local([32, 8]);
/// let tail = NdRange::new([100]).offset([900]);
///
/// assert_eq!((pixels.global_size(), pixels.local_size()), ([1920, 1080], Some([32, 8])));
/// assert_eq!((tail.global_offset(), tail.local_size()), ([900], None));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct NdRange<const D: usize>(Grid);

/// An [`NdRange`] of any number of dimensions, which is what `launch` converts its range to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    dimensions: usize,
    global: [usize; 3],
    local: Option<[usize; 3]>,
    offset: [usize; 3],
}

const fn padded<const D: usize>(values: [usize; D], rest: usize) -> [usize; 3] {
    const { assert!(D >= 1 && D <= 3, "a range has one, two or three dimensions") };
    let mut all = [rest; 3];
    all.split_at_mut(D).0.copy_from_slice(&values);
    all
}

impl<const D: usize> NdRange<D> {
    /// This many items along each axis. If any size is zero, a launch does nothing.
    pub const fn new(global: [usize; D]) -> Self {
        Self(Grid { dimensions: D, global: padded(global, 1), local: None, offset: [0; 3] })
    }

    /// Sets the size of a group. It need not divide the range: the last group on an axis is smaller.
    ///
    /// Without this, the size is the kernel's `local_size`, or else 256, 32 x 8 or 32 x 4 x 2.
    pub const fn local(self, size: [usize; D]) -> Self {
        Self(Grid { local: Some(padded(size, 1)), ..self.0 })
    }

    /// Sets the first global id. Linear ids, and so each item's own element, still count from zero.
    pub const fn offset(self, first: [usize; D]) -> Self {
        Self(Grid { offset: padded(first, 0), ..self.0 })
    }

    /// The number of items along each axis.
    #[must_use]
    pub fn global_size(self) -> [usize; D] {
        core::array::from_fn(|axis| self.0.global[axis])
    }

    /// The size of a group, if [`local`](Self::local) has set it.
    #[must_use]
    pub fn local_size(self) -> Option<[usize; D]> {
        self.0.local.map(|local| core::array::from_fn(|axis| local[axis]))
    }

    /// The first global id.
    #[must_use]
    pub fn global_offset(self) -> [usize; D] {
        core::array::from_fn(|axis| self.0.offset[axis])
    }
}

impl<const D: usize> From<NdRange<D>> for Grid {
    fn from(range: NdRange<D>) -> Self {
        range.0
    }
}

/// A range that has been checked: no size of a group is zero, and no id or count overflows.
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Geometry {
    pub(super) dimensions: usize,
    pub(super) global: [usize; 3],
    pub(super) local: [usize; 3],
    pub(super) offset: [usize; 3],
    pub(super) groups: [usize; 3],
    pub(super) item_count: usize,
    pub(super) group_count: usize,
}

/// The size of a group that nothing else sets. It is the same on every machine, since the results of
/// collectives depend on it.
#[inline(always)]
pub(super) fn default_group_size(dimensions: usize) -> [usize; 3] {
    match dimensions {
        1 => [256, 1, 1],
        2 => [32, 8, 1],
        _ => [32, 4, 2],
    }
}

/// Each of these gives the number of elements in one share of a buffer.
impl Geometry {
    pub(super) fn one_for_each_item(
        &self,
        parameter: &'static str,
        length: usize,
    ) -> Result<usize, Fault> {
        let items = self.item_count;
        if length == items { Ok(1) } else { Err(Fault::BufferLength { parameter, length, items }) }
    }

    pub(super) fn chunk_of_item(
        &self,
        parameter: &'static str,
        length: usize,
    ) -> Result<usize, Fault> {
        chunk(parameter, length, self.item_count)
    }

    pub(super) fn chunk_of_group(
        &self,
        parameter: &'static str,
        length: usize,
    ) -> Result<usize, Fault> {
        chunk(parameter, length, self.group_count)
    }
}

fn chunk(parameter: &'static str, length: usize, chunks: usize) -> Result<usize, Fault> {
    if length.is_multiple_of(chunks) {
        Ok(length / chunks.max(1))
    } else {
        Err(Fault::UnevenChunks { parameter, length, chunks })
    }
}

fn product(sizes: [usize; 3]) -> Option<usize> {
    if sizes.contains(&0) { Some(0) } else { sizes.into_iter().try_fold(1, usize::checked_mul) }
}

impl Grid {
    /// `required` is the size in the kernel's attribute.
    pub(super) fn check(self, required: Option<[usize; 3]>) -> Result<Geometry, Fault> {
        let Self { dimensions, global, offset, .. } = self;
        let local = match (self.local, required) {
            (Some(given), Some(required)) if given != required => {
                return Err(Fault::LocalSizeMismatch { given, required });
            }
            (Some(size), _) | (_, Some(size)) => size,
            (None, None) => default_group_size(dimensions),
        };
        match product(local) {
            Some(0) => return Err(Fault::ZeroLocalSize { local }),
            Some(..=MAX_GROUP_SIZE) => {}
            _ => return Err(Fault::GroupTooLarge { local }),
        }
        let ids_fit = (0..3).all(|axis| offset[axis].checked_add(global[axis]).is_some());
        let item_count =
            product(global).filter(|_| ids_fit).ok_or(Fault::RangeOverflow { global, offset })?;
        let groups = [0, 1, 2].map(|axis| global[axis].div_ceil(local[axis]));
        // There are no more groups than items.
        let group_count = product(groups).unwrap_or(item_count);
        Ok(Geometry { dimensions, global, local, offset, groups, item_count, group_count })
    }
}
