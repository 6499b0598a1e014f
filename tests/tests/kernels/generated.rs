//! The random kernels from `build.rs`, cut by the macro and uncut on threads.

use gentype::kernel::{Fault, Grid, LaunchError, NdRange};

use crate::executor;

type Launch = fn(Grid, &[u32], u32, &mut [u32]) -> Result<(), LaunchError>;

struct Case {
    cut: Launch,
    uncut: fn(&[u32], u32, &mut u32),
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
fn cut_kernels_do_what_uncut_ones_do() {
    let (mut launches, mut failures) = (0, 0);
    for Case { cut, uncut, local, source } in random::CASES {
        for n in 0..6 {
            // One group, two, or one and a part along each axis. For `n = 1` every axis has a part.
            let (mut global, mut whole) = ([1; 3], [1; 3]);
            for (axis, &size) in local.iter().enumerate() {
                (global[axis], whole[axis]) = (size + 13 * n as usize % (size + 1), size);
            }
            let items = global.iter().product();
            let input: Vec<u32> = (0..=items as u32).map(|i| (i + n) * 2_654_435 % 23).collect();
            let (mut found, mut expected) = (vec![1; items], vec![1; items]);
            let outcome = cut(grid(global, local), &input, n, &mut found);
            let outcome = outcome.map_err(|error| {
                assert!(matches!(error.fault(), Fault::Divergence { .. }), "{error}");
                error.group().unwrap()
            });
            let reference =
                executor::run(global, whole, &mut expected, |out| uncut(&input, n, out));
            assert_eq!(
                outcome.map(|()| found),
                reference.map(|()| expected),
                "n = {n}, {global:?} items in groups of {local:?}, in\n{source}"
            );
            launches += 1;
            failures += usize::from(outcome.is_err());
        }
    }
    assert!(
        failures * 2 < launches,
        "{failures} of {launches} diverge, so few results are compared"
    );
}
