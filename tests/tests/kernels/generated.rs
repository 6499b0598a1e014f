//! The random kernels from `build.rs`, item by item, in strips, and with a thread for each item.

use gentype::kernel::{Fault, Grid, LaunchError, NdRange};

use crate::executor::{self, Shared, SharedCell};

type Launch = fn(Grid, &[u32], u32, &mut [u32], &mut [u32]) -> Result<(), LaunchError>;

struct Case {
    /// One for each back end, and `check`.
    launches: &'static [Launch],
    on_a_thread: fn(&[u32], u32, &mut u32, Shared<'_>),
    local: &'static [usize],
    source: &'static str,
}

#[allow(unused, unused_comparisons, clippy::all, reason = "random code is not tidy")]
mod random {
    use super::Case;

    include!(concat!(env!("OUT_DIR"), "/kernels.rs"));
}

fn grid([x, y, z]: [usize; 3], local: &[usize]) -> Grid {
    match *local {
        [width] => NdRange::new([x]).local([width]).into(),
        [width, height] => NdRange::new([x, y]).local([width, height]).into(),
        _ => NdRange::new([x, y, z]).local(local.try_into().unwrap()).into(),
    }
}

#[test]
fn each_back_end_does_what_threads_do() {
    let (mut runs, mut failures) = (0, 0);
    for Case { launches, on_a_thread, local, source } in random::CASES {
        for n in 0..6 {
            // One group, two, or one and a part along each axis. For `n = 1` every axis has a part.
            let (mut global, mut whole) = ([1; 3], [1; 3]);
            for (axis, &size) in local.iter().enumerate() {
                (global[axis], whole[axis]) = (size + 13 * n as usize % (size + 1), size);
            }
            let items = global.iter().product();
            let input: Vec<u32> = (0..=items as u32).map(|i| (i + n) * 2_654_435 % 23).collect();
            let (mut out, shared) =
                (vec![1; items], Vec::from_iter((0..2 * items).map(|_| SharedCell::default())));
            let expected = executor::run(global, whole, &mut out, |out| {
                on_a_thread(&input, n, out, Shared(&shared))
            });
            let expected = expected
                .map(|()| (out, Vec::from_iter(shared.into_iter().map(SharedCell::into_inner))));
            for (back_end, launch) in ["items", "strips", "check"].into_iter().zip(*launches) {
                let (mut out, mut shared) = (vec![1; items], vec![0; 2 * items]);
                let outcome = launch(grid(global, local), &input, n, &mut out, &mut shared)
                    .map_err(|error| {
                        assert!(matches!(error.fault(), Fault::Divergence { .. }), "{error}");
                        error.group().unwrap()
                    });
                assert_eq!(
                    outcome.map(|()| (out, shared)),
                    expected,
                    "as {back_end}, n = {n}, {global:?} items in groups of {local:?}, in\n{source}"
                );
            }
            runs += 1;
            failures += usize::from(expected.is_err());
        }
    }
    assert!(failures * 2 < runs, "{failures} of {runs} diverge, so few results are compared");
}
