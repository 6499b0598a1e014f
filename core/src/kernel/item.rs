//! Where a group and an item are, and the work-item functions that say so.

#![allow(missing_docs, reason = "see the functions in `builtins`")]

use crate::kernel::SUB_GROUP_SIZE;
use crate::kernel::range::Geometry;
use crate::kernel::watch::Watch;

/// One group of a range.
#[derive(Clone, Copy)]
pub struct Place {
    pub(super) geometry: Geometry,
    pub(super) id: [usize; 3],
    /// The group's position among all, with x varying fastest.
    pub(super) index: usize,
    /// Its actual size, which is less than the requested one at the end of an axis.
    pub(super) size: [usize; 3],
    pub(super) watch: Watch,
}

impl Place {
    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.size[0] * self.size[1] * self.size[2]
    }

    #[inline(always)]
    pub(super) fn first_item(&self) -> Item<'_> {
        Item { place: self, local: [0; 3], linear: 0 }
    }
}

#[inline]
pub(super) fn local_id(linear: usize, [width, height, _]: [usize; 3]) -> [usize; 3] {
    [linear % width, linear / width % height, linear / width / height]
}

/// One item of a group.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub(super) place: &'a Place,
    pub(super) local: [usize; 3],
    /// Below the group's count, and so below `MAX_GROUP_SIZE`.
    pub(super) linear: usize,
}

/// An axis past the third has the given value, as one past the range's own does.
#[inline(always)]
fn along(values: [usize; 3], axis: impl TryInto<usize>, beyond: usize) -> usize {
    match axis.try_into() {
        Ok(0) => values[0],
        Ok(1) => values[1],
        Ok(2) => values[2],
        _ => beyond,
    }
}

macro_rules! by_axis {
    ($($name:ident: |$item:ident| $values:expr, else $beyond:literal;)*) => {$(
        #[inline(always)]
        pub fn $name(self, axis: impl TryInto<usize>) -> usize {
            let $item = self;
            along($values, axis, $beyond)
        }
    )*};
}

impl Item<'_> {
    /// The global id along one axis, less the offset.
    #[inline(always)]
    fn position(self, axis: usize) -> usize {
        self.place.id[axis] * self.place.geometry.local[axis] + self.local[axis]
    }

    #[inline(always)]
    fn global(self, axis: usize) -> usize {
        self.place.geometry.offset[axis] + self.position(axis)
    }

    by_axis! {
        get_global_id: |item| [item.global(0), item.global(1), item.global(2)], else 0;
        get_local_id: |item| item.local, else 0;
        get_group_id: |item| item.place.id, else 0;
        get_global_offset: |item| item.place.geometry.offset, else 0;
        get_global_size: |item| item.place.geometry.global, else 1;
        get_local_size: |item| item.place.size, else 1;
        get_enqueued_local_size: |item| item.place.geometry.local, else 1;
        get_num_groups: |item| item.place.geometry.groups, else 1;
    }

    #[inline(always)]
    pub fn get_work_dim(self) -> u32 {
        self.place.geometry.dimensions as u32
    }

    #[inline(always)]
    pub fn get_global_linear_id(self) -> usize {
        let [width, height, _] = self.place.geometry.global;
        (self.position(2) * height + self.position(1)) * width + self.position(0)
    }

    #[inline(always)]
    pub fn get_local_linear_id(self) -> usize {
        self.linear
    }

    #[inline(always)]
    pub fn get_sub_group_id(self) -> u32 {
        (self.linear / SUB_GROUP_SIZE) as u32
    }

    #[inline(always)]
    pub fn get_sub_group_local_id(self) -> u32 {
        (self.linear % SUB_GROUP_SIZE) as u32
    }

    #[inline(always)]
    pub fn get_sub_group_size(self) -> u32 {
        let first = self.linear - self.linear % SUB_GROUP_SIZE;
        (self.place.count() - first).min(SUB_GROUP_SIZE) as u32
    }

    #[inline(always)]
    pub fn get_max_sub_group_size(self) -> u32 {
        self.enqueued_count().min(SUB_GROUP_SIZE) as u32
    }

    #[inline(always)]
    pub fn get_num_sub_groups(self) -> u32 {
        self.place.count().div_ceil(SUB_GROUP_SIZE) as u32
    }

    #[inline(always)]
    pub fn get_enqueued_num_sub_groups(self) -> u32 {
        self.enqueued_count().div_ceil(SUB_GROUP_SIZE) as u32
    }

    #[inline(always)]
    fn enqueued_count(self) -> usize {
        self.place.geometry.local.iter().product()
    }
}
