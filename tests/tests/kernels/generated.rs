//! The random kernels from `build.rs`, cut by the macro and uncut on threads.

use gentype::kernel::{Fault, LaunchError, NdRange};

use crate::executor;

type Launch = fn(NdRange<1>, &[u32], u32, &mut [u32]) -> Result<(), LaunchError>;

struct Case {
    cut: Launch,
    uncut: fn(&[u32], u32, &mut u32),
    source: &'static str,
}

#[allow(unused, unused_comparisons, clippy::all, reason = "random code is not tidy")]
mod random {
    use super::Case;

    include!(concat!(env!("OUT_DIR"), "/kernels.rs"));
}

#[test]
fn cut_kernels_do_what_uncut_ones_do() {
    let (mut launches, mut failures) = (0, 0);
    for Case { cut, uncut, source } in random::CASES {
        for (n, items) in (0..6).zip([16, 13, 6, 8, 11, 15]) {
            let input: Vec<u32> = (0..=items as u32).map(|i| (i + n) * 2_654_435 % 23).collect();
            let (mut found, mut expected) = (vec![1; items], vec![1; items]);
            let outcome = cut(NdRange::new([items]).local([6]), &input, n, &mut found);
            let outcome = outcome.map_err(|error| {
                assert!(matches!(error.fault(), Fault::Divergence { .. }), "{error}");
                error.group().unwrap()[0]
            });
            let reference = executor::run(6, &mut expected, |out| uncut(&input, n, out));
            assert_eq!(
                outcome.map(|()| found),
                reference.map(|()| expected),
                "n = {n} in\n{source}"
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
