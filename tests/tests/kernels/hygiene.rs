//! Kernels beside traits whose methods are named like those of the library's runtime.

#![forbid(unsafe_code)]

gentype_tests::lures! {
    set(A B) get(A) value() start(A B) next(A) element(A) item_chunk(A) group_chunk(A) expect_row(A B)
    into() global(A) elements(A B) item_chunks(A B) group_chunks(A B) shared(A B) regrouped() run(A)
    each_group(A B) each(A B C) once(A) is_idle() resume(A) park(A) branch(A B) across_items(A B C)
    meet() meet_after_copies() first(A) agreed(A B) declare(A B C) copy(A B C) reduce(A) scan(A)
    broadcast(A B) bit(A) at(A) unwrap_or(A) get_local_id(A) get_global_id(A) get_local_size(A)
}

/// With all three in scope, a call that found them would be ambiguous or go to the first.
mod beside_all {
    #[allow(unused_imports, reason = "nothing may use them")]
    use super::{by_mutable_reference::Lure as _, by_reference::Lure as _, by_value::Lure as _};
    use gentype::prelude::*;

    #[kernel(helper)]
    fn plus_total(x: u32) -> u32 {
        x + work_group_reduce_add(x)
    }

    #[test]
    fn no_call_is_caught() {
        #[kernel(uses(plus_total))]
        fn busy(input: &[u32], count: Global<u32>, own: PerGroup<u32>, out: &mut [u32]) {
            let (tile, lid) = (local![0u32; get_local_size(0)], get_local_id(0));
            let copied = async_work_group_copy(tile, input, 4, Event::NONE);
            wait_group_events([copied]);
            let pair = get_global_id(0) / 2;
            let mut sum = tile[lid];
            for turn in 0..2 {
                sum += turn + work_group_broadcast(sum, 0);
            }
            if work_group_any(lid == 3) && sum > 0 {
                own[lid] = work_group_scan_inclusive_add(sum);
            }
            atomic_inc(&count[pair]);
            out[0] = plus_total(sum);
        }

        let (mut count, mut own, mut out) = ([0; 2], [0; 4], [0; 4]);
        busy::launch(NdRange::new([4]), &[1, 2, 3, 4], &mut count, &mut own, &mut out).unwrap();
        assert_eq!((count, own, out), ([2, 2], [5, 11, 18, 26], [31, 32, 33, 34]));
    }

    #[test]
    fn nor_without_a_barrier() {
        #[kernel]
        fn cosine(x: &mut f32) {
            *x = cos(*x);
        }

        #[kernel]
        fn number(id: &mut usize) {
            *id = get_global_id(0);
        }

        let (mut angles, mut ids) = ([0.0; 2], [9; 2]);
        cosine::launch(NdRange::new([2]), &mut angles).unwrap();
        number::launch(NdRange::new([2]), &mut ids).unwrap();
        assert_eq!((angles, ids), ([1.0; 2], [0, 1]));
    }
}

/// Alone, this trait would take the store into a slot, and leave that uninitialised.
#[test]
fn a_variable_is_kept_beside_a_trait_with_set() {
    use gentype::prelude::*;

    #[allow(dead_code)]
    trait Settable {
        fn set<A, B>(&self, _: A, _: B) {}
    }
    impl<T> Settable for T {}

    #[kernel]
    fn keep(value: &mut u32) {
        let kept = *value + 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        *value = kept;
    }

    let mut values = [10, 20, 30];
    keep::launch(NdRange::new([3]), &mut values).unwrap();
    assert_eq!(values, [11, 21, 31]);
}
