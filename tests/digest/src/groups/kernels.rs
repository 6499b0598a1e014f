//! The kernels, which build for a GPU too.

#![allow(missing_docs)]

use gentype::prelude::*;

macro_rules! folds {
    ($($function:ident)*) => {
        pub const FOLDS: &[&str] = &[$(stringify!($function)),*];

        #[kernel(instances(<f16>, <f32>, <f64>))]
        pub fn folds<T: Collective>(input: &[T], out: &mut [T; FOLDS.len()]) {
            let x = input[get_global_id(0)];
            *out = [$($function(x)),*];
        }
    };
}

folds! {
    work_group_reduce_add work_group_scan_inclusive_add work_group_scan_exclusive_add
    work_group_reduce_mul work_group_scan_inclusive_mul work_group_scan_exclusive_mul
    work_group_reduce_min work_group_scan_inclusive_min work_group_scan_exclusive_min
    work_group_reduce_max work_group_scan_inclusive_max work_group_scan_exclusive_max
    sub_group_reduce_add sub_group_scan_inclusive_add sub_group_scan_exclusive_add
    sub_group_reduce_min sub_group_scan_inclusive_min sub_group_scan_exclusive_min
    sub_group_reduce_max sub_group_scan_inclusive_max sub_group_scan_exclusive_max
}

/// The elements that each group of [`copies`] may read, and may write.
pub const SHARE: usize = 512;

/// Brings a tile in by each kind of copy, and sends it out by another.
#[kernel(instances(<u8>, <f16>, <u32>, <Float3>, <Double8>))]
pub fn copies<T: Element>(input: &[T], out: PerGroup<T>) {
    let tile = local![input[0]; 128];
    let from = &input[get_group_id(0) * (SHARE + 1)..];
    let event = async_work_group_copy(tile, from, 32, Event::NONE);
    let event = async_work_group_strided_copy(tile.at(32), from, 19, 7, event);
    let event = async_work_group_copy_2D2D(tile, 52, from, 3, 5, 4, 11, 6, event);
    let event = async_work_group_copy_3D3D(tile, 80, from, 9, 3, 2, 4, 5, 50, 4, 10, event);
    wait_group_events([event]);
    let event = async_work_group_copy(out, tile, 128, Event::NONE);
    let event = async_work_group_strided_copy(out.at(128), tile.at(7), 40, 3, event);
    let event = async_work_group_copy_2D2D(out, 250, tile, 1, 9, 5, 20, 10, event);
    let event = async_work_group_copy_3D3D(out, 310, tile, 2, 4, 3, 5, 6, 24, 8, 30, event);
    wait_group_events([event]);
}
