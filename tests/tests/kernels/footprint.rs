//! What a launch allocates, and the stack that it needs.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::{AtomicIsize, Ordering::SeqCst};

use gentype::prelude::*;
use rayon_core::ThreadPoolBuilder;

thread_local! {
    /// Other tests run at the same time, on other threads.
    static IS_WATCHED: Cell<bool> = const { Cell::new(false) };
}

static LIVE: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(change: isize) {
    if IS_WATCHED.get() {
        PEAK.fetch_max(LIVE.fetch_add(change, SeqCst) + change, SeqCst);
    }
}

// SAFETY: it passes every call on to the system's allocator, and counting allocates nothing.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller's promises are the ones that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: as in `alloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn memory_does_not_grow_with_the_range() {
    /// Its array and its kept variable are too large for the stack.
    #[kernel(local_size(4))]
    fn wide(total: Global<u32>) {
        let tile = local![0u32; 8192];
        let kept = UInt4::splat(get_local_id(0) as u32);
        tile[get_local_id(0)] = 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_add(total, tile[3 - kept.x as usize]);
    }

    const THREADS: usize = 2;
    let pool = ThreadPoolBuilder::new().num_threads(THREADS).build().unwrap();
    pool.broadcast(|_| IS_WATCHED.set(true));
    let peak = |items: usize| {
        let (before, mut total) = (LIVE.load(SeqCst), [0]);
        PEAK.store(before, SeqCst);
        pool.install(|| wide::launch(NdRange::new([items]), &mut total)).unwrap();
        assert_eq!(total, [items as u32]);
        PEAK.load(SeqCst) - before
    };
    let (one_group, many_groups) = (peak(4), peak(1 << 15));
    let scheduling = 4096;
    assert!(one_group >= 32 * 1024, "the count misses the array: {one_group}");
    assert!(many_groups <= THREADS as isize * one_group + scheduling, "{many_groups} bytes");
}

/// A worker's stack has 2 MiB, and here a quarter of that. These variables take 5 MiB, and the tile 240 KiB.
#[test]
fn the_largest_group_fits_a_small_stack() {
    #[kernel(helper)]
    fn unchanged(x: f64) -> f64 {
        work_group_scan_inclusive_max(x)
    }

    macro_rules! crowded {
        ($($name:ident)*) => {
            #[kernel(local_size(1024), uses(unchanged))]
            fn crowded(out: &mut f64) {
                let tile = local![1.0f64; 30 * 1024];
                let table = [*out; 256];
                $(let $name = Double16::splat(*out + work_group_reduce_max(*out));)*
                let one = sin(unchanged(*out * 0.0)) + work_group_broadcast(1.0, 0);
                barrier(CLK_LOCAL_MEM_FENCE);
                *out = one - 1.0 + table[get_local_id(0) % 256] + tile[get_local_id(0)] $(+ $name.sf())*;
            }
        };
    }
    crowded!(a b c d e f g h i j k l m n o p q r s t u v w x);

    let pool = ThreadPoolBuilder::new().num_threads(2).stack_size(512 << 10).build().unwrap();
    let mut out = vec![2.0; 4096];
    pool.install(|| crowded::launch(NdRange::new([4096]), &mut out)).unwrap();
    assert!(out.iter().all(|&sum| sum == 3.0 + 24.0 * 4.0));
}
