//! `#[kernel]`, as a user meets it.

mod angles;
mod atomics;
mod classics;
mod collectives;
mod copies;
mod executor;
mod faults;
mod footprint;
mod generated;
mod helpers;
mod hygiene;
mod language;
mod memory;
mod ranges;
mod threads;

#[test]
fn every_instruction_set_agrees() {
    gentype_tests::check::rerun_on_other_instruction_sets();
}
