//! Every way that a launch can fail, and what the error names.

use gentype::kernel::{Fault, LaunchError, MAX_LOCAL_BYTES, Side};
use gentype::prelude::*;

/// Checks a fault of the second group, on the line of this file that ends with `marker`.
#[track_caller]
fn check(outcome: Result<(), LaunchError>, fault: Fault, item: Option<usize>, marker: &str) {
    let error = outcome.unwrap_err();
    assert_eq!((error.fault(), error.group()), (fault, Some([1, 0, 0])));
    assert_eq!(error.item(), item.map(|x| [x, 0, 0]));
    let location = error.location().unwrap();
    assert_eq!(location.file(), file!());
    let line = include_str!("faults.rs").lines().nth(location.line() as usize - 1).unwrap();
    assert!(line.ends_with(marker), "{error}");
}

const TWO_GROUPS: NdRange<1> = NdRange::new([8]).local([4]);

#[test]
fn a_refused_launch_writes_nothing() {
    #[kernel]
    fn fill(own: &mut u8, chunk: &mut [u8], shared: PerGroup<u8>) {
        (*own, chunk[0]) = (1, 1);
        shared[0] = 1;
    }

    fn refusal<const D: usize>(range: NdRange<D>, lengths: [usize; 3]) -> Fault {
        let [mut own, mut chunks, mut shared] = lengths.map(|length| vec![0; length]);
        let error = fill::launch(range, &mut own, &mut chunks, &mut shared).unwrap_err();
        assert_eq!(
            (error.kernel(), error.group(), error.item(), error.location()),
            ("fill", None, None, None)
        );
        assert!(![own, chunks, shared].concat().contains(&1));
        error.fault()
    }

    let (fits, most) = ([8, 8, 2], usize::MAX);
    assert_eq!(refusal(TWO_GROUPS.local([0]), fits), Fault::ZeroLocalSize { local: [0, 1, 1] });
    assert_eq!(
        refusal(TWO_GROUPS.local([1025]), fits),
        Fault::GroupTooLarge { local: [1025, 1, 1] }
    );
    assert_eq!(
        refusal(NdRange::new([4, 2]).local([most, 2]), fits),
        Fault::GroupTooLarge { local: [most, 2, 1] }
    );
    assert_eq!(
        refusal(NdRange::new([most, 2]), fits),
        Fault::RangeOverflow { global: [most, 2, 1], offset: [0; 3] }
    );
    assert_eq!(
        refusal(TWO_GROUPS.offset([most]), fits),
        Fault::RangeOverflow { global: [8, 1, 1], offset: [most, 0, 0] }
    );
    assert_eq!(
        refusal(TWO_GROUPS, [9, 8, 2]),
        Fault::BufferLength { parameter: "own", length: 9, items: 8 }
    );
    assert_eq!(
        refusal(TWO_GROUPS, [8, 9, 2]),
        Fault::UnevenChunks { parameter: "chunk", length: 9, chunks: 8 }
    );
    assert_eq!(
        refusal(TWO_GROUPS, [8, 8, 3]),
        Fault::UnevenChunks { parameter: "shared", length: 3, chunks: 2 }
    );
}

#[test]
fn the_range_must_agree_with_the_attribute() {
    #[kernel(local_size(2))]
    fn pairs() {}

    let fault = pairs::launch(TWO_GROUPS).unwrap_err().fault();
    assert_eq!(fault, Fault::LocalSizeMismatch { given: [4, 1, 1], required: [2, 1, 1] });
}

#[test]
fn some_items_return_before_a_barrier() {
    #[kernel]
    fn early() {
        if get_global_id(0) >= 7 {
            return;
        }
        barrier(CLK_LOCAL_MEM_FENCE); // missed
    }

    check(early::launch(TWO_GROUPS), Fault::Divergence { reached: 3, of: 4 }, Some(3), "// missed");
    let text = early::launch(TWO_GROUPS).unwrap_err().to_string();
    assert!(text.starts_with(concat!("kernel `early` at ", file!())), "{text}");
    assert!(text.contains("group [1, 0, 0], item [3, 0, 0]: only 3 of 4"), "{text}");
}

#[test]
fn a_barrier_that_no_item_reaches_is_legal() {
    #[kernel]
    fn uneven(out: &mut usize) {
        let (lid, mut s) = (get_local_id(0), get_global_id(0));
        for i in 0..2 + lid {
            s += i;
            if lid >= get_local_size(0) {
                barrier(CLK_LOCAL_MEM_FENCE);
            }
        }
        *out = s;
    }

    let mut out = [0; 4];
    uneven::launch(NdRange::new([4]), &mut out).unwrap();
    assert_eq!(out, [1, 4, 8, 13]);
}

#[test]
fn collectives_check_their_callers_and_ids() {
    #[kernel(helper)]
    fn total(x: usize) -> usize {
        work_group_reduce_add(x) // in a helper
    }

    #[kernel(uses(total))]
    fn misuse(case: u32, out: &mut usize) {
        let lid = get_local_id(0);
        *out = match case * get_group_id(0) as u32 {
            1 => work_group_broadcast(lid, lid / 2),    // differing
            2 => work_group_broadcast(lid, [0, 1]),     // absent
            3 => sub_group_shuffle(lid, lid + 1),       // shuffled
            4 if lid != 1 => sub_group_reduce_add(lid), // split
            5 if lid == 0 => total(lid),
            _ => 0,
        };
    }

    let (run, size) = (|case| misuse::launch(TWO_GROUPS, case, &mut [0; 8]), [4, 1, 1]);
    check(run(1), Fault::ArgumentsDiffer { argument: "id" }, Some(2), "// differing");
    check(run(2), Fault::IdOutOfRange { id: [0, 1, 0], size }, None, "// absent");
    check(run(3), Fault::IdOutOfRange { id: [4, 0, 0], size }, Some(3), "// shuffled");
    check(run(4), Fault::Divergence { reached: 3, of: 4 }, Some(1), "// split");
    check(run(5), Fault::Divergence { reached: 1, of: 4 }, Some(1), "// in a helper");
}

#[test]
fn a_bad_copy_writes_nothing() {
    #[kernel]
    fn misuse(case: usize, out: Global<u8>) {
        let (tile, none) = (local![1; 4], Event::NONE);
        let event = match case * get_group_id(0) {
            1 => async_work_group_copy(out, tile, 5, none), // long
            2 => async_work_group_strided_copy(out, tile, 3, 3, none), // wide
            3 => async_work_group_strided_copy(out, tile, 3, 0, none), // still
            4 => async_work_group_copy(out, tile, get_local_id(0), none), // differing
            5 => async_work_group_copy_2D2D(out, 0, tile, 0, 2, 2, 2, 1, none), // overlapping
            6 => async_work_group_strided_copy(out, tile, 3, usize::MAX, none), // huge
            _ => none,
        };
        wait_group_events([event]);
    }

    let mut out = [0; 6];
    let mut run = |case| misuse::launch(TWO_GROUPS, case, &mut out);
    let side = Side::Destination;
    check(
        run(1),
        Fault::CopyOutOfBounds { side: Side::Source, needed: 5, length: 4 },
        None,
        "// long",
    );
    check(run(2), Fault::CopyOutOfBounds { side, needed: 7, length: 6 }, None, "// wide");
    check(run(3), Fault::ZeroStride, None, "// still");
    check(run(4), Fault::ArgumentsDiffer { argument: "count" }, Some(1), "// differing");
    check(run(5), Fault::OverlappingLines { side }, None, "// overlapping");
    check(run(6), Fault::CopyOutOfBounds { side, needed: usize::MAX, length: 6 }, None, "// huge");
    assert_eq!(out, [0; 6]);
}

#[test]
fn local_arrays_share_one_limit() {
    #[kernel]
    fn greedy() {
        let _most = local![0u32; MAX_LOCAL_BYTES / 4];
        let _more = local![0u8; get_group_id(0)]; // over
    }

    check(
        greedy::launch(TWO_GROUPS),
        Fault::LocalMemoryLimit { bytes: MAX_LOCAL_BYTES + 1 },
        None,
        "// over",
    );
}

#[test]
fn a_planned_index_or_guard_still_divides_by_zero() {
    #[kernel]
    fn divide(input: &[u32], divisors: [usize; 3], out: Global<u32>) {
        let [first, second, third] = divisors;
        barrier(CLK_LOCAL_MEM_FENCE);
        if get_local_id(0) >= 1 % first {
            out[get_global_id(0) + 1 / second] = input[get_global_id(0) + 1 / third];
        }
    }

    let launch = |divisors| divide::launch(NdRange::new([4]), &[7; 5], divisors, &mut [0; 5]);
    launch([1; 3]).unwrap();
    for divisors in [[0, 1, 1], [1, 0, 1], [1, 1, 0]] {
        assert!(std::panic::catch_unwind(|| launch(divisors)).is_err(), "{divisors:?}");
    }
}
