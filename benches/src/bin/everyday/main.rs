//! Times code as a new user would write it, beside an expert's intrinsics and plain Rust.
//! Arguments are words that a row's name must contain, after `--against ISA` if that is wanted.
//!
//! `loops` and `slices` hold our side, which stays safe and untuned: a miss is the library's to
//! mend. `jobs` gives each row its data and its `peers`.

mod jobs;
mod loops;
mod peers;
mod slices;

use std::process::ExitCode;

fn main() -> ExitCode {
    gentype_benches::run(|report| {
        loops::run(report);
        slices::run(report);
    })
}
