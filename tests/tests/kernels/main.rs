//! `#[kernel]`, as a user meets it.

mod angles;
mod atomics;
mod classics;
mod collectives;
mod copies;
mod executor;
mod exits;
mod faults;
mod footprint;
mod generated;
mod helpers;
mod hygiene;
mod indices;
mod language;
mod meaning;
mod memory;
mod non_uniform;
mod races;
mod ranges;
mod strips;
mod threads;

#[test]
fn every_instruction_set_agrees() {
    gentype_tests::check::rerun_on_other_instruction_sets();
}
