//! Functions marked `#[kernel(helper)]`.

#![forbid(unsafe_code)]

use gentype::prelude::*;

#[kernel(helper)]
fn rotated<T: Element>(tile: Local<T>, value: T) -> T {
    let lid = get_local_id(0);
    tile[lid] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    let next = tile[(lid + 1) % get_local_size(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    next
}

#[kernel(helper, uses(rotated))]
fn rotated_by<T: Element, const TURNS: usize>(tile: Local<T>, mut value: T) -> T {
    for _ in 0..TURNS {
        value = rotated(tile, value);
    }
    value
}

#[test]
fn helpers_nest_and_are_generic() {
    #[kernel(uses(rotated, rotated_by))]
    fn turn(value: &mut i32) {
        let tile = local![0; 4];
        *value = 10 * rotated(tile, *value) + rotated_by::<_, 2>(tile, *value);
    }

    let mut values = [1, 2, 3, 4];
    turn::launch(NdRange::new([4]), &mut values).unwrap();
    assert_eq!(values, [23, 34, 41, 12]);
}

#[test]
fn a_helper_returns_early_under_a_partial_mask() {
    #[kernel(helper)]
    fn count_unless(skip: bool) -> u32 {
        if skip {
            return 7;
        }
        sub_group_reduce_add(1)
    }

    #[kernel(uses(count_unless))]
    fn count(out: &mut u32) {
        if get_sub_group_id() != 0 {
            *out = count_unless(get_sub_group_id() == 1);
        }
        *out += work_group_reduce_add(10);
    }

    let mut out = [0; 70];
    count::launch(NdRange::new([70]), &mut out).unwrap();
    assert_eq!(out[..], [&[700; 32][..], &[707; 32], &[706; 6]].concat());
}

#[test]
fn a_helper_may_be_declared_in_its_caller() {
    #[kernel(__strips, uses(own_id))]
    fn outer(out: &mut usize) {
        #[kernel(helper)]
        fn own_id() -> usize {
            get_global_id(0)
        }
        *out = own_id();
    }

    let mut out = [9; 3];
    outer::launch(NdRange::new([3]), &mut out).unwrap();
    assert_eq!(out, [0, 1, 2]);
}

#[test]
fn a_helper_may_import_what_it_declares() {
    #[kernel(helper)]
    fn id() -> usize {
        get_global_id(0)
    }

    #[kernel(helper, __strips, uses(id))]
    fn side() -> usize {
        enum Side {
            Left = 10,
        }
        use Side::*;
        Left as usize + id()
    }

    #[kernel(__strips, uses(side))]
    fn outer(out: &mut usize) {
        *out = side();
    }

    let mut out = [0; 2];
    outer::launch(NdRange::new([2]), &mut out).unwrap();
    assert_eq!(out, [10, 11]);
}
