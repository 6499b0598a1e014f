//! The atomics that take orderings, and flags.

use std::sync::atomic::Ordering;

use gentype::prelude::*;

const ORDERS: [Ordering; 5] = [
    memory_order_relaxed,
    memory_order_acquire,
    memory_order_release,
    memory_order_acq_rel,
    memory_order_seq_cst,
];

#[test]
fn every_ordering_is_accepted_by_every_operation() {
    fn exercise(memory: Global<i32>, first: Ordering, second: Ordering) {
        let (place, scoped) = (memory.at(0), (second, memory_scope_work_group));
        atomic_init(place, 5);
        assert_eq!(atomic_load_explicit(place, scoped), 5);
        atomic_store_explicit(place, 6, first);
        assert_eq!(atomic_exchange_explicit(place, 12, scoped), 6);
        assert_eq!(atomic_fetch_add_explicit(place, 3, scoped), 12);
        assert_eq!(atomic_fetch_sub_explicit(place, 1, first), 15);
        assert_eq!(atomic_fetch_and_explicit(place, 7, first), 14);
        assert_eq!(atomic_fetch_or_explicit(place, 3, scoped), 6);
        assert_eq!(atomic_fetch_xor_explicit(place, 9, first), 7);
        assert_eq!(atomic_fetch_min_explicit(place, -2, first), 14);
        assert_eq!(atomic_fetch_max_explicit(place, 1, scoped), -2);

        let mut expected = 0;
        assert!(!atomic_compare_exchange_strong_explicit(place, &mut expected, 8, first, second));
        assert_eq!(expected, 1);
        assert!(atomic_compare_exchange_strong_explicit(place, &mut expected, 8, first, scoped));
        while !atomic_compare_exchange_weak_explicit(place, &mut expected, 9, first, scoped) {}
        assert_eq!((expected, atomic_load(place)), (8, 9));

        assert!(atomic_flag_test_and_set_explicit(place, first));
        atomic_flag_clear_explicit(place, scoped);
        assert!(!atomic_flag_test_and_set_explicit(place, scoped));
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, first, memory_scope_all_svm_devices);
    }

    #[kernel]
    fn each_pair(memory: Global<i32>) {
        let id = get_global_id(0);
        exercise(memory.at(id), ORDERS[id / 5], ORDERS[id % 5]);
    }

    let mut memory = [0; 25];
    each_pair::launch(NdRange::new([25]), &mut memory).unwrap();
    assert_eq!(memory, [1; 25]);
}

#[test]
fn a_loop_of_compare_and_exchange_loses_no_update() {
    #[kernel(local_size(16))]
    fn add_halves(total: Global<f64>) {
        let mut seen = atomic_load_explicit(&total[0], memory_order_relaxed);
        loop {
            let sum = seen + 0.5;
            let failure = (memory_order_relaxed, memory_scope_device);
            if atomic_compare_exchange_weak_explicit(
                &total[0],
                &mut seen,
                sum,
                memory_order_acq_rel,
                failure,
            ) {
                break;
            }
        }
    }

    let mut total = [0.0];
    add_halves::launch(NdRange::new([20_000]), &mut total).unwrap();
    assert_eq!(total, [10_000.0]);
}

#[test]
fn a_flag_locks_out_other_groups_and_elects_one_item_of_each() {
    #[kernel(local_size(4))]
    fn count_groups(lock: Global<u32>, count: Global<u32>) {
        let elected = local![1u32; 1];
        if get_local_id(0) == 0 {
            atomic_init(&elected[0], 0);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        if !atomic_flag_test_and_set(&elected[0]) {
            while atomic_flag_test_and_set(&lock[0]) {
                std::thread::yield_now();
            }
            count[0] += 1;
            atomic_flag_clear(&lock[0]);
        }
    }

    let (mut lock, mut count) = ([0], [0]);
    count_groups::launch(NdRange::new([20_000]), &mut lock, &mut count).unwrap();
    assert_eq!((lock, count), ([0], [5000]));
}

#[test]
fn a_kernel_takes_the_scope_as_an_argument() {
    #[kernel]
    fn scoped(cells: Global<u32>) {
        let (order, scope) = (memory_order_relaxed, memory_scope_device);
        atomic_fetch_add_explicit(&cells[0], 5, order, scope);
        let mut seen = atomic_load_explicit(&cells[0], order, scope);
        atomic_compare_exchange_strong_explicit(&cells[0], &mut seen, 7, order, order, scope);
        atomic_store_explicit(&cells[1], seen, order, scope);
    }

    let mut cells = [1, 0];
    scoped::launch(NdRange::new([1]), &mut cells).unwrap();
    assert_eq!(cells, [7, 6]);
}
