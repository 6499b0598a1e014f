//! A process has one instruction set, so the others are met by running this program again.

use std::process::{Command, Stdio};

use gentype::Isa;

use crate::functions;
use crate::subject::Subject;

fn digests() -> Vec<String> {
    let subjects = functions::ALL.iter().flat_map(|subjects| subjects());
    subjects.filter_map(|subject| Subject::digest(&subject)).collect()
}

#[test]
fn each_other_passes_every_test() {
    gentype_tests::check::rerun_on_other_instruction_sets();
}

#[test]
#[ignore = "run by `each_other_gives_the_same_bits`"]
fn print_digests() {
    println!("\n{}\nran on {}", digests().join("\n"), Isa::current());
}

#[test]
fn each_other_gives_the_same_bits() {
    // A run that is capped is one of those that the uncapped run compares.
    if std::env::var_os("GENTYPE_ISA").is_some() {
        return;
    }
    let own = digests();
    for isa in Isa::available().filter(|&isa| isa != Isa::current()) {
        let mut child = Command::new(std::env::current_exe().expect("the test program has a path"));
        child.args(["--ignored", "--exact", "--nocapture", "instruction_sets::print_digests"]);
        let output = child.env("GENTYPE_ISA", isa.name()).stderr(Stdio::inherit()).output();
        let theirs = String::from_utf8(output.expect("the test program starts").stdout).unwrap();
        assert!(theirs.contains(&format!("ran on {isa}")), "{theirs}");
        let differing = Vec::from_iter(own.iter().filter(|&line| !theirs.contains(line)));
        assert!(differing.is_empty(), "these differ on {isa}: {differing:#?}");
    }
}
