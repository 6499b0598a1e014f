//! Prints each function's own digest. The lines in which two machines differ name the culprits.

use gentype_digest::{Part, SUITES};

fn main() {
    for suite in SUITES {
        for family in suite.families {
            family.each_part(|Part { function, lane_bits, digest }| {
                println!("{digest:016X} {function}, {lane_bits} bits, widths {}", suite.widths);
            });
        }
    }
}
