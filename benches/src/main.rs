//! Times gentype beside its peers. Arguments are words that a row's name must contain.
//! After `--against ISA`, it compares gentype with itself on that instruction set.

mod avx512;
mod derivatives;
#[path = "../../examples/src/dual.rs"]
mod dual;
mod foundation;
mod integer;
mod math;
#[path = "../../examples/src/kepler/newton.rs"]
mod newton;
mod rounding;

use std::process::ExitCode;

use gentype_benches::{data, report};

fn main() -> ExitCode {
    gentype_benches::run(|report| {
        foundation::run(report);
        rounding::run(report);
        integer::run(report);
        math::run(report);
        derivatives::run(report);
        avx512::run(report);
    })
}
