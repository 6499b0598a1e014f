//! Sub-group barriers, scopes, fences and atomics order accesses as OpenCL's memory model says.

use std::sync::atomic::Ordering::{self, AcqRel, Acquire, Relaxed, Release, SeqCst};

use gentype::kernel::Fault;
use gentype::prelude::MemoryScope::{Device, SubGroup, WorkGroup};
use gentype::prelude::*;

use super::race;

/// Two groups of two sub-groups.
const RANGE: NdRange<1> = NdRange::new([128]).local([64]);

/// An item in the sub-group of item 0, one in its group, and one outside, with the least scope that has both.
const READERS: [(usize, u8); 3] = [(5, 0), (40, 1), (70, 2)];
const SCOPES: [(MemoryScope, u8); 3] = [(SubGroup, 0), (WorkGroup, 1), (Device, 2)];

#[test]
fn a_barrier_orders_its_own_items_and_its_own_kind_of_memory() {
    #[kernel]
    fn pass(
        data: Global<u32>,
        reader: usize,
        is_whole: bool,
        flags: FenceFlags,
        scope: MemoryScope,
    ) {
        if get_global_id(0) == 0 {
            data[0] = 1;
        }
        if is_whole {
            work_group_barrier(flags, scope);
        } else {
            sub_group_barrier(flags, scope);
        }
        if get_global_id(0) == reader {
            data[1] = data[0];
        }
    }

    for ((reader, distance), (scope, reach)) in
        READERS.into_iter().flat_map(|it| SCOPES.map(|scope| (it, scope)))
    {
        for is_whole in [false, true] {
            let is_sound = |flags| {
                race(pass::check(RANGE, &mut [0; 2], reader, is_whole, flags, scope)).is_none()
            };
            let expected = distance <= reach.min(is_whole.into());
            assert_eq!(is_sound(CLK_GLOBAL_MEM_FENCE), expected, "{reader}, {scope:?}, {is_whole}");
            assert!(!is_sound(CLK_LOCAL_MEM_FENCE));
        }
    }
}

#[test]
fn a_collective_is_no_barrier() {
    #[kernel]
    fn hopeful(out: &mut u32) {
        let tile = local![0u32; 2];
        tile[get_local_id(0)] = 1;
        *out = work_group_reduce_add(1) + tile[1 - get_local_id(0)];
    }

    assert_eq!(race(hopeful::check(NdRange::new([2]), &mut [0; 2])), Some(("tile", 1)));
}

#[derive(Clone, Copy, PartialEq)]
enum Way {
    Orders,
    Fences,
    UpdateBetween,
    StoreBetween,
}

type Order = (Ordering, MemoryScope);

/// Whether it is sound for item 0 to write and then set a flag, and for the reader to read if that is set.
fn arrives(reader: usize, write: Order, read: Order, way: Way) -> bool {
    #[kernel]
    fn pass(
        data: Global<u32>,
        flag: Global<u32>,
        reader: usize,
        write: Order,
        read: Order,
        way: Way,
    ) {
        let own = |order| if way == Way::Fences { (Relaxed, Device) } else { order };
        let fence = |(order, scope)| {
            if way == Way::Fences {
                atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, order, scope);
            }
        };
        match (get_global_id(0), way) {
            (0, _) => {
                data[0] = 7;
                fence(write);
                atomic_store_explicit(flag, 1, own(write));
            }
            (1, Way::UpdateBetween) => _ = atomic_inc(flag),
            (1, Way::StoreBetween) => atomic_store_explicit(flag, 2, Relaxed),
            (id, _) if id == reader && atomic_load_explicit(flag, own(read)) != 0 => {
                fence(read);
                data[1] = data[0];
            }
            _ => {}
        }
    }

    let mut data = [0; 2];
    let outcome = race(pass::check(RANGE, &mut data, &mut [0], reader, write, read, way));
    assert_eq!(data, [7, 7]);
    outcome.is_none()
}

#[test]
fn a_release_orders_what_comes_after_an_acquire_in_its_scope() {
    let orders = [Relaxed, Acquire, Release, AcqRel, SeqCst];
    for (write, read) in orders.into_iter().flat_map(|write| orders.map(|read| (write, read))) {
        for way in [Way::Orders, Way::Fences] {
            let expected =
                !matches!(write, Relaxed | Acquire) && !matches!(read, Relaxed | Release);
            assert_eq!(
                arrives(70, (write, Device), (read, Device), way),
                expected,
                "{write:?}, {read:?}"
            );
        }
    }
    for (reader, distance) in READERS {
        for ((write, a), (read, b)) in
            SCOPES.into_iter().flat_map(|write| SCOPES.map(|read| (write, read)))
        {
            for way in [Way::Orders, Way::Fences] {
                assert_eq!(
                    arrives(reader, (Release, write), (Acquire, read), way),
                    distance <= a.min(b),
                    "{reader}, {write:?}, {read:?}"
                );
            }
        }
    }
}

#[test]
fn an_update_passes_a_release_on_and_a_store_ends_it() {
    assert!(arrives(70, (Release, Device), (Acquire, Device), Way::UpdateBetween));
    assert!(!arrives(70, (Release, Device), (Acquire, Device), Way::StoreBetween));
}

/// The group that finishes last adds up what the items of all have written.
#[test]
fn order_passes_through_barriers_and_atomics_in_turn() {
    #[kernel]
    fn total(parts: Global<u32>, finished: Global<u32>, scope: MemoryScope) {
        let is_last = local![0u32; 1];
        parts[get_global_id(0)] = 1;
        work_group_barrier(CLK_GLOBAL_MEM_FENCE, scope);
        if get_local_id(0) == 3 {
            is_last[0] = u32::from(atomic_inc(finished) as usize == get_num_groups(0) - 1);
        }
        work_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE, scope);
        if is_last[0] == 1 && get_local_id(0) == 40 {
            parts[0] = (0..parts.len()).map(|at| parts[at]).sum();
        }
    }

    let (range, mut parts) = (NdRange::new([640]).local([64]), [0; 640]);
    assert_eq!(race(total::check(range, &mut parts, &mut [0], Device)), None);
    assert_eq!(parts[0], 640);
    assert_eq!(race(total::check(range, &mut parts, &mut [0], WorkGroup)), Some(("parts", 0)));
}

#[test]
fn a_lock_guards_its_own_kind_of_memory_unless_it_is_sequentially_consistent() {
    #[kernel]
    fn locked(count: Global<u32>, lock: Global<u32>, order: Ordering, counts_locally: bool) {
        let own = local![0u32; 1];
        while !atomic_compare_exchange_weak_explicit(lock, &mut 0, 1, order, Relaxed) {}
        count[0] += 1;
        if counts_locally {
            own[0] += 1;
        }
        atomic_store_explicit(lock, 0, order);
    }

    let run = |order, locally| {
        race(locked::check(NdRange::new([3000]), &mut [0], &mut [0], order, locally))
    };
    assert_eq!([run(AcqRel, false), run(SeqCst, true)], [None; 2]);
    assert_eq!([run(Relaxed, false), run(AcqRel, true)], [Some(("count", 0)), Some(("own", 0))]);
}

#[test]
fn copies_are_ordered_by_waits_and_by_their_own_fence() {
    #[kernel]
    fn relay(input: &[u32], out: PerGroup<u32>, flags: FenceFlags, joins: bool) {
        let tile = local![0u32; 4];
        let first = async_work_group_copy(tile, input, 4, Event::NONE);
        async_work_group_copy_fence(flags);
        let second =
            async_work_group_copy(out, tile.at(2), 2, if joins { first } else { Event::NONE });
        wait_group_events([second]);
    }

    let run = |flags, joins| {
        relay::check(NdRange::new([2]), &[1; 4], &mut [0; 2], flags, joins)
            .map_err(|error| error.fault())
    };
    assert_eq!(run(CLK_LOCAL_MEM_FENCE, true), Ok(()));
    assert_eq!(
        run(CLK_GLOBAL_MEM_FENCE, true),
        Err(Fault::CopyInProgress { array: "tile", index: 2 })
    );
    assert_eq!(run(CLK_LOCAL_MEM_FENCE, false), Err(Fault::CopyNotAwaited));
}
