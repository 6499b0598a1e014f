//! The digests that the CPU's back ends give.

use gentype::prelude::*;
use gentype_digest::groups::kernels::{FOLDS, copies, folds};
use gentype_digest::groups::{Launcher, families};
use gentype_digest::{Part, SUITES};
use gentype_gpu_digests::parts;
use gentype_gpu_tests::{DIGESTS, GPU};

/// A family's digest is a function of its parts, so equal parts give the pinned one.
#[test]
#[ignore = "needs an NVIDIA GPU"]
fn each_family_of_one_item_has_its_pinned_digest() {
    let mut faults = String::new();
    // The last suite is that of the groups.
    for (index, suite) in SUITES[..SUITES.len() - 1].iter().enumerate() {
        let mut out = GPU.zeroed(suite.families.len()).unwrap();
        // SAFETY: each group has one item, on a stack that is large enough.
        unsafe { parts::launch_on(&*DIGESTS, NdRange::new([out.len()]), index, &mut out) }.unwrap();
        for (family, on_card) in suite.families.iter().zip(GPU.download(&out).unwrap()) {
            assert_eq!(family.digest(), family.pinned, "{} on the CPU", family.name);
            let mut on_card = on_card.into_iter();
            family.each_part(|Part { function, lane_bits, digest }| {
                if on_card.next() != Some(digest) {
                    faults += &format!("{function}, {lane_bits} bits, widths {}\n", suite.widths);
                }
            });
        }
    }
    assert!(faults.is_empty(), "these are not as pinned:\n{faults}");
}

struct Card;

impl Launcher for Card {
    fn folds<T: Collective>(range: NdRange<1>, input: &[T], out: &mut [[T; FOLDS.len()]]) {
        let (input, mut results) = (GPU.upload(input).unwrap(), GPU.upload(out).unwrap());
        // SAFETY: every item reaches each collective.
        unsafe { folds::launch_on(&*DIGESTS, range, &input, &mut results) }.unwrap();
        GPU.read(&results, out).unwrap();
    }

    fn copies<T: Element>(range: NdRange<1>, input: &[T], out: &mut [T]) {
        let (input, mut results) = (GPU.upload(input).unwrap(), GPU.upload(out).unwrap());
        // SAFETY: every item reaches each copy, and no two copies write one element.
        unsafe { copies::launch_on(&*DIGESTS, range, &input, &mut results) }.unwrap();
        GPU.read(&results, out).unwrap();
    }
}

#[test]
#[ignore = "needs an NVIDIA GPU"]
fn collectives_and_copies_have_their_pinned_digests() {
    for family in families::<Card>() {
        assert_eq!(family.digest(), family.pinned, "{}", family.name);
    }
}
