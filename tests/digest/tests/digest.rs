//! The digests are the pinned ones, on each instruction set.

use gentype::Isa;
use gentype_digest::SUITES;

#[test]
fn each_family_has_its_pinned_digest() {
    let mut faults = String::new();
    for suite in SUITES {
        for family in suite.families {
            let (name, widths, digest) = (family.name, suite.widths, family.digest());
            if digest != family.pinned {
                faults += &format!("{name}, widths {widths}: {digest:#018X}\n");
            }
        }
    }
    assert!(faults.is_empty(), "on {}, these are not as pinned:\n{faults}", Isa::current());
}

#[test]
fn every_other_instruction_set() {
    gentype_tests::check::rerun_on_other_instruction_sets();
}
