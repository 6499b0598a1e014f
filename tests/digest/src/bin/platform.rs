//! Checks the digests and a large launch, and prints the instruction set. Unlike the tests, it has no
//! dependencies to build for another target.

use gentype_digest::{SUITES, large_launch};

fn main() {
    for family in SUITES.iter().flat_map(|suite| suite.families) {
        assert_eq!(family.digest(), family.pinned, "{}", family.name);
    }
    assert_eq!(large_launch::sum(), large_launch::EXPECTED_SUM);
    println!("{}", gentype::Isa::current());
}
