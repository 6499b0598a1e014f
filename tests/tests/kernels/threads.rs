//! Which threads a launch runs on.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, ThreadId};
use std::time::Duration;

use gentype::prelude::*;
use rayon_core::{ThreadPool, ThreadPoolBuilder};

fn pool(threads: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(threads).build().unwrap()
}

#[kernel]
fn record(pause: Duration, id: &mut Option<ThreadId>) {
    thread::sleep(pause);
    *id = Some(thread::current().id());
}

#[test]
fn one_group_runs_on_the_calling_thread() {
    let mut ids = [None; 8];
    record::launch(NdRange::new([8]), Duration::ZERO, &mut ids).unwrap();
    assert_eq!(ids, [Some(thread::current().id()); 8]);
}

#[test]
fn slow_groups_spread_over_the_callers_pool() {
    let (pool, mut ids) = (pool(3), [None; 100]);
    let members = pool.broadcast(|_| Some(thread::current().id()));
    let range = NdRange::new([100]).local([1]);
    pool.install(|| record::launch(range, Duration::from_millis(3), &mut ids)).unwrap();
    assert!(ids.iter().all(|id| members.contains(id)));
    assert!(ids.iter().any(|id| *id != ids[0]));
}

#[test]
fn a_panic_reaches_the_caller_and_spares_the_pool() {
    #[kernel]
    fn fussy(refused: usize, out: &mut u32) {
        let id = get_global_id(0);
        assert!(id != refused, "item {id} refuses");
        *out = work_group_reduce_add(1);
    }

    let (pool, mut out) = (pool(3), vec![0; 1 << 14]);
    let mut run =
        |refused| pool.install(|| fussy::launch(NdRange::new([1 << 14]), refused, &mut out));
    let payload = catch_unwind(AssertUnwindSafe(|| run(9000))).unwrap_err();
    assert_eq!(*payload.downcast::<String>().unwrap(), "item 9000 refuses");
    run(usize::MAX).unwrap();
    assert!(out.iter().all(|&count| count == 256));
}

#[test]
fn the_first_faulty_group_is_reported_on_any_number_of_threads() {
    #[kernel]
    fn late() {
        if get_global_id(0) < 9001 || get_local_id(0) == 0 {
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }

    for threads in [1, 4] {
        let error = pool(threads).install(|| late::launch(NdRange::new([1 << 18]))).unwrap_err();
        assert_eq!(error.group(), Some([35, 0, 0]));
    }
}
