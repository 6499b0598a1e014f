//! Items that leave a loop, a block or the kernel while others of their strip go on.

#![forbid(unsafe_code)]

use std::array::from_fn;

use gentype::prelude::*;

fn one_group() -> NdRange<1> {
    NdRange::new([32]).local([32])
}

#[test]
fn an_exit_in_a_second_operand_can_empty_a_strip() {
    #[kernel(__strips)]
    #[allow(clippy::diverging_sub_expression)]
    fn counts(points: &[Int2], out: &mut i32) {
        let (id, mut turns) = (get_global_id(0), 0);
        loop {
            let _ = turns < id || { break };
            turns += 1;
        }
        let _ = id < points.len() || { return };
        *out = points[id].y + turns as i32;
    }

    let mut out = [-1; 32];
    counts::launch(one_group(), &[Int2::new(0, 10); 4], &mut out).unwrap();
    assert_eq!(out, from_fn(|id| if id < 4 { 10 + id as i32 } else { -1 }));
}

#[test]
fn an_exit_from_an_inner_loop_skips_what_comes_before_it_in_later_turns() {
    #[kernel(helper, __strips)]
    fn find(wanted: usize) -> usize {
        let mut at = 0;
        loop {
            if at == 4 {
                return 99;
            }
            if at == wanted {
                return at;
            }
            at += 1;
        }
    }

    #[kernel(__strips, uses(find))]
    fn searches(values: &[usize], out: &mut [usize; 3]) {
        let (id, mut turns, mut last) = (get_global_id(0), 0, &values[0]);
        'outer: for _ in 0..2 {
            for at in 0..4 {
                turns += 1;
                if at == id {
                    continue 'outer;
                }
            }
        }
        'block: {
            for at in 0..2 {
                last = &values[at + id];
                if at == id {
                    break 'block;
                }
            }
        }
        *out = [find(id), turns, *last];
    }

    let mut out = [[0; 3]; 32];
    searches::launch(one_group(), &Vec::from_iter(100..140), &mut out).unwrap();
    let expected =
        |id: usize| [if id < 4 { id } else { 99 }, 2 * (id + 1).min(4), 100 + id + id.min(1)];
    assert_eq!(out, from_fn(expected));
}

#[test]
fn an_exit_in_a_value_skips_its_assignment() {
    #[kernel(helper, __strips)]
    fn tail(limit: &[usize], id: usize) -> usize {
        if limit.is_empty() {
            0
        } else {
            if id > limit[0] {
                return 1;
            }
            2
        }
    }

    #[kernel(__strips, uses(tail))]
    fn skips(values: &[usize], out: &mut [usize; 2]) {
        let (id, mut last) = (get_global_id(0), &values[2]);
        for at in 0..2 {
            last = if id < 5 { continue } else { &values[at] };
        }
        *out = [*last, tail(values, id)];
    }

    let mut out = [[0; 2]; 32];
    skips::launch(one_group(), &[3, 10, 20], &mut out).unwrap();
    assert_eq!(out, from_fn(|id| [if id < 5 { 20 } else { 10 }, if id > 3 { 1 } else { 2 }]));
}

#[test]
fn a_strip_that_returns_undoes_nothing() {
    #[kernel(helper, __strips)]
    fn digits(number: usize) -> usize {
        number.to_string().len()
    }

    #[kernel(__strips, uses(digits))]
    fn half(out: &mut usize) {
        let mut factor = 1;
        if get_local_id(0) >= 16 * factor {
            return;
        }
        factor = 2;
        *out = digits(100) * factor;
    }

    let mut out = [0; 32];
    half::launch(one_group(), &mut out).unwrap();
    assert_eq!(out, from_fn(|id| if id < 16 { 6 } else { 0 }));
}

#[test]
fn a_bound_on_an_id_skips_no_work() {
    #[kernel(helper, __strips)]
    fn mark(flags: Global<u8>) -> bool {
        flags[get_global_id(0)] = 1;
        true
    }

    #[kernel(__strips, uses(mark))]
    fn marks(flags: Global<u8>, out: &mut u8) {
        let _ = mark(flags);
        if get_global_id(0) < 3 {
            *out = 1;
        }
    }

    #[kernel(__strips)]
    fn wraps(out: &mut u8) {
        let shifted = get_local_id(0) as i32 - 20;
        if (shifted as u32 as usize) < 3 {
            *out = 1;
        }
    }

    let (mut flags, mut out) = ([0; 32], [0; 32]);
    marks::launch(one_group(), &mut flags, &mut out).unwrap();
    assert_eq!(flags, [1; 32]);
    wraps::launch(one_group(), &mut out).unwrap();
    assert_eq!(out, from_fn(|id| u8::from(id % 20 < 3)));
}
