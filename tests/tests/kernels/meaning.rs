//! What the compiler must not change of a program. `__strips` makes even a debug build try strips.

#![forbid(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ops::Add;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use gentype::prelude::*;

#[test]
fn cfg_removes_an_exit_or_an_element() {
    #[kernel(__strips)]
    fn absent(out: &mut usize) {
        #[cfg(any())]
        return;
        for _ in 0..3 {
            #[cfg(any())]
            break;
            #[cfg(any())]
            continue;
            barrier(CLK_LOCAL_MEM_FENCE);
            *out += [
                #[cfg(any())]
                get_local_id(0),
                7,
            ]
            .len();
        }
    }

    let mut out = [0; 2];
    absent::launch(NdRange::new([2]), &mut out).unwrap();
    assert_eq!(out, [3; 2]);
}

#[test]
fn a_function_named_like_a_work_item_function_is_the_users() {
    struct Mesh;

    impl Mesh {
        fn get_local_size(axis: usize) -> usize {
            40 + axis
        }
    }

    #[kernel(__strips)]
    fn lookalikes(out: &mut usize) {
        fn get_group_id(axis: usize) -> usize {
            900 + axis
        }
        *out = get_group_id(0) + Mesh::get_local_size(1);
    }

    let mut out = [0; 2];
    lookalikes::launch(NdRange::new([2]), &mut out).unwrap();
    assert_eq!(out, [941; 2]);
}

#[test]
fn a_raw_name_is_the_same_name() {
    #[kernel(__strips)]
    #[allow(unused_variables)]
    fn raw(out: &mut u32) {
        let r#x = 1;
        let x = 2;
        barrier(CLK_LOCAL_MEM_FENCE);
        *out = r#x;
    }

    let mut out = [0];
    raw::launch(NdRange::new([1]), &mut out).unwrap();
    assert_eq!(out, [2]);
}

#[test]
fn effects_keep_the_order_of_the_items() {
    thread_local!(static DRAWN: Cell<u32> = const { Cell::new(0) });
    fn draw() -> u32 {
        DRAWN.replace(DRAWN.get() + 1)
    }

    #[kernel(__strips)]
    fn draws(out: &mut [u32; 3]) {
        let first = draw();
        let wave = sin(first as f32);
        let mut second = 0;
        for _ in 0..2 {
            second = draw();
        }
        *out = [first, second, wave.to_bits()];
    }

    let mut out = [[0; 3]; 37];
    draws::launch(NdRange::new([37]), &mut out).unwrap();
    assert!(
        (0..)
            .zip(out)
            .all(|(item, out)| out == [3 * item, 3 * item + 2, sin(3.0 * item as f32).to_bits()])
    );
}

#[test]
fn an_operator_and_a_drop_run_for_each_item() {
    static ADDS: AtomicUsize = AtomicUsize::new(0);
    static DROPS: AtomicUsize = AtomicUsize::new(0);

    #[derive(Clone, Copy)]
    struct Counted;

    impl Add for Counted {
        type Output = Self;

        fn add(self, _: Self) -> Self {
            ADDS.fetch_add(1, Relaxed);
            self
        }
    }

    struct Guard;

    impl Drop for Guard {
        fn drop(&mut self) {
            DROPS.fetch_add(1, Relaxed);
        }
    }

    #[kernel(__strips)]
    fn adds(value: Counted) {
        barrier(CLK_LOCAL_MEM_FENCE);
        let _ = value + value;
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    #[kernel(__strips)]
    fn drops() {
        barrier(CLK_LOCAL_MEM_FENCE);
        let _guard = Guard;
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    let range = NdRange::new([37]).local([16]);
    adds::launch(range, Counted).unwrap();
    drops::launch(range).unwrap();
    assert_eq!([ADDS.load(Relaxed), DROPS.load(Relaxed)], [37, 37]);
}

#[test]
fn a_guard_is_dropped_after_the_code_that_it_guards() {
    thread_local!(static SEEN: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) });

    struct Watch<'a>(Global<'a, u32>);

    impl Drop for Watch<'_> {
        fn drop(&mut self) {
            SEEN.with_borrow_mut(|seen| seen.push(self.0.load(0)));
        }
    }

    #[kernel(__strips)]
    fn guarded(last: Global<u32>) {
        let _watch = Watch(last);
        last[0] = get_global_id(0) as u32 + 1;
    }

    guarded::launch(NdRange::new([3]), &mut [0]).unwrap();
    assert_eq!(SEEN.take(), [1, 2, 3]);
}

#[test]
fn an_assertion_runs_only_the_helpers_that_rust_would() {
    #[kernel(helper)]
    fn count(calls: Global<u32>) -> bool {
        atomic_inc(calls);
        true
    }

    #[kernel(uses(count))]
    #[allow(clippy::assertions_on_constants)]
    fn asserts(in_message: Global<u32>, in_debug: Global<u32>) {
        assert!(true, "{}", count(in_message));
        assert_eq!(get_local_id(1), 0, "{}", count(in_message));
        debug_assert!(count(in_debug));
    }

    let (mut in_message, mut in_debug) = ([0], [0]);
    asserts::launch(NdRange::new([5]), &mut in_message, &mut in_debug).unwrap();
    assert_eq!((in_message, in_debug), ([0], [if cfg!(debug_assertions) { 5 } else { 0 }]));
}

#[test]
fn a_sine_asks_nothing_of_the_code_around_it() {
    mod cfg {
        pub const RANGE: std::ops::Range<usize> = 1..3;
    }
    fn normalize(x: f32) -> Vec<f32> {
        vec![x, 1.0]
    }
    fn half_way(x: f32) -> String {
        x.to_string()
    }
    fn convert_units(x: f32) -> Box<f32> {
        Box::new(x)
    }

    #[kernel(__strips)]
    fn crowd(x: &mut f32) {
        let (parts, text, boxed, range) =
            (normalize(*x), half_way(*x), convert_units(*x), cfg::RANGE);
        let pick = if *x > 0.0 { f32::floor } else { f32::ceil };
        let wave = sin(*x);
        *x = wave + pick(parts[0]) + text.len() as f32 + *boxed + range.len() as f32;
    }

    let mut values = [1.5, -1.5];
    crowd::launch(NdRange::new([2]), &mut values).unwrap();
    assert_eq!(values, [sin(1.5) + 1.0 + 3.0 + 1.5 + 2.0, sin(-1.5) - 1.0 + 4.0 - 1.5 + 2.0]);
}

#[test]
fn a_loop_that_waits_for_an_earlier_item_ends() {
    #[kernel(__strips)]
    fn relay(turn: Global<u32>, out: &mut u32) {
        let id = get_global_id(0) as u32;
        while atomic_load(turn) != id {}
        *out = atomic_fetch_add(turn, 1) * 2;
    }

    let mut out = [0; 20];
    relay::launch(NdRange::new([20]), &mut [0], &mut out).unwrap();
    assert!(out.into_iter().eq((0..40).step_by(2)));
}

#[test]
fn items_that_update_one_element_take_turns() {
    #[kernel(__strips)]
    fn tally(counts: PerGroup<u32>) {
        counts[get_local_id(0) % 3] += 1;
        counts[3] += 2;
    }

    let mut counts = [0; 4];
    tally::launch(NdRange::new([20]), &mut counts).unwrap();
    assert_eq!(counts, [7, 7, 6, 40]);
}

#[test]
fn a_foreign_function_is_called() {
    extern "C" fn twice(x: u32) -> u32 {
        2 * x
    }

    #[kernel(__strips)]
    fn foreign(x: &mut u32) {
        *x = twice(*x + 1);
    }

    let mut values = [1, 2];
    foreign::launch(NdRange::new([2]), &mut values).unwrap();
    assert_eq!(values, [4, 6]);
}

#[test]
fn a_users_deref_runs_for_each_item() {
    static CALLS: AtomicUsize = AtomicUsize::new(0);

    #[derive(Clone, Copy)]
    struct Counted((u32, u32));

    impl std::ops::Deref for Counted {
        type Target = (u32, u32);

        fn deref(&self) -> &(u32, u32) {
            CALLS.fetch_add(1, Relaxed);
            &self.0
        }
    }

    #[kernel(__strips)]
    fn by_field(pair: &Counted, out: &mut u32) {
        *out += pair.1;
    }

    #[kernel(__strips)]
    fn by_star(pair: Counted, out: &mut u32) {
        let (first, _) = *pair;
        *out += first;
    }

    let mut out = [0; 20];
    by_field::launch(NdRange::new([20]), &Counted((1, 2)), &mut out).unwrap();
    by_star::launch(NdRange::new([20]), Counted((1, 2)), &mut out).unwrap();
    assert_eq!((out, CALLS.load(Relaxed)), ([3; 20], 40));
}

#[test]
fn a_reference_may_get_its_value_late() {
    fn last(values: &[u32]) -> &u32 {
        &values[values.len() - 1]
    }

    #[kernel(__strips)]
    #[allow(clippy::needless_late_init)]
    fn late(values: &[u32], out: &mut u32) {
        let found: &u32;
        found = last(values);
        *out = u32::clone(found);
    }

    let mut out = [0; 3];
    late::launch(NdRange::new([3]), &[4, 5], &mut out).unwrap();
    assert_eq!(out, [5; 3]);
}

#[test]
fn a_store_takes_its_index_before_its_value() {
    #[kernel(helper, __strips)]
    fn next(counter: Global<usize>) -> usize {
        counter[0] += 1;
        counter[0]
    }

    #[kernel(__strips, uses(next))]
    fn stores(counter: Global<usize>, out: Global<usize>) {
        out.store(next(counter), next(counter));
    }

    let mut out = [0; 3];
    stores::launch(NdRange::new([1]), &mut [0], &mut out).unwrap();
    assert_eq!(out, [0, 2, 0]);
}

#[test]
fn the_rows_of_a_strip_take_turns_at_an_element() {
    #[kernel(__strips, local_size(8, 8))]
    fn columns(sums: PerGroup<usize>) {
        sums[get_local_id(0)] += get_local_id(1) + 1;
    }

    let mut sums = [0; 8];
    columns::launch(NdRange::new([8, 8]), &mut sums).unwrap();
    assert_eq!(sums, [36; 8]);
}
