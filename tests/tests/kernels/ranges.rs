//! Ranges, the work-item functions, and the kinds of parameter.

#![forbid(unsafe_code)]

use gentype::prelude::*;

#[kernel]
fn describe(axes: &mut [[usize; 8]; 4], whole: &mut [usize; 3]) {
    for (axis, row) in axes.iter_mut().enumerate() {
        *row = [
            get_global_size(axis),
            get_global_id(axis),
            get_local_size(axis),
            get_enqueued_local_size(axis),
            get_local_id(axis),
            get_num_groups(axis),
            get_group_id(axis),
            get_global_offset(axis),
        ];
    }
    *whole = [get_work_dim() as usize, get_global_linear_id(), get_local_linear_id()];
}

fn check<const D: usize>(global: [usize; D], local: [usize; D], offset: [usize; D]) {
    let count = global.iter().product();
    let (mut axes, mut whole) = (vec![[[9; 8]; 4]; count], vec![[9; 3]; count]);
    describe::launch(NdRange::new(global).local(local).offset(offset), &mut axes, &mut whole)
        .unwrap();
    for item in 0..count {
        let mut expected = [[1, 0, 1, 1, 0, 1, 0, 0]; 4];
        let (mut rest, mut linear, mut step) = (item, 0, 1);
        for axis in 0..D {
            let (all, asked, first) = (global[axis], local[axis], offset[axis]);
            let (group, id) = (rest % all / asked, rest % all % asked);
            let size = asked.min(all - group * asked);
            expected[axis] =
                [all, first + rest % all, size, asked, id, all.div_ceil(asked), group, first];
            (rest, linear, step) = (rest / all, linear + id * step, step * size);
        }
        assert_eq!((axes[item], whole[item]), (expected, [D, item, linear]), "{global:?}");
    }
}

#[test]
fn work_item_functions_follow_the_range() {
    check([12], [4], [0]);
    check([1030], [1024], [7]);
    check([3], [8], [usize::MAX - 3]);
    check([7, 5], [3, 2], [10, 20]);
    check([5, 4, 7], [2, 3, 4], [1, 0, 3]);
}

#[test]
fn an_empty_range_runs_nothing() {
    #[kernel]
    fn never(_own: &mut u8, _chunk: &mut [u8]) {
        panic!("an item ran");
    }

    assert_eq!(never::launch(NdRange::new([0]), &mut [], &mut []), Ok(()));
    assert_eq!(never::launch(NdRange::new([usize::MAX, 9, 0]), &mut [], &mut []), Ok(()));
}

#[test]
fn the_last_group_of_a_scan_is_partial() {
    #[kernel]
    fn prefix(input: &[i32], out: &mut i32) {
        *out = work_group_scan_inclusive_add(input[get_global_id(0)]);
    }

    let (input, mut out) = ([1, 2, 3, 4, 5, 6, 7, 8, 9, 10], [0; 10]);
    prefix::launch(NdRange::new([10]).local([4]), &input, &mut out).unwrap();
    assert_eq!(out, [1, 3, 6, 10, 5, 11, 18, 26, 9, 19]);
}

#[test]
fn each_kind_of_parameter_gets_its_part() {
    #[kernel(local_size(2))]
    fn parts(
        text: &str,
        mut scale: usize,
        own: &mut String,
        chunk: &mut [usize],
        shared: PerGroup<usize>,
        all: Global<usize>,
    ) {
        let id = get_global_id(0);
        scale *= id;
        own.push_str(&text[id..]);
        barrier(CLK_GLOBAL_MEM_FENCE);
        chunk.fill(scale);
        shared[get_local_id(0)] = shared.len() + id;
        all[all.len() - 1 - id] = id;
    }

    let (mut own, mut chunks, mut shared, mut all) =
        (vec![String::new(); 3], [9; 6], [0; 6], [9; 4]);
    parts::launch(NdRange::new([3]), "abc", 10, &mut own, &mut chunks, &mut shared, &mut all)
        .unwrap();
    assert_eq!(own, ["abc", "bc", "c"]);
    assert_eq!((chunks, shared, all), ([0, 0, 10, 10, 20, 20], [3, 4, 0, 5, 0, 0], [9, 2, 1, 0]));
}

#[test]
fn a_long_line_keeps_its_ids_and_its_groups() {
    #[kernel(local_size(3))]
    fn blind_to_groups(id: &mut usize) {
        *id = get_global_id(0) + get_global_size(0);
    }

    #[kernel(local_size(3))]
    fn aware_of_groups(id: &mut usize) {
        *id = get_group_id(0);
    }

    let items = (1 << 20) + 5;
    let (range, mut ids) = (NdRange::new([items]).offset([7]), vec![0; items]);
    blind_to_groups::launch(range, &mut ids).unwrap();
    assert!(ids.iter().copied().eq(7 + items..7 + 2 * items));
    aware_of_groups::launch(range, &mut ids).unwrap();
    assert!(ids.iter().copied().eq((0..items).map(|item| item / 3)));
}
