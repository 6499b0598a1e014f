//! A process has one instruction set, so the others are met by running this program again.

#[test]
fn each_other_passes_every_test() {
    gentype_tests::check::rerun_on_other_instruction_sets();
}
