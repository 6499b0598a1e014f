//! Times gentype beside its peers. Arguments are words that a row's name must contain.

mod buffer;
mod data;
mod foundation;
mod integer;
mod math;
mod report;
mod rounding;

use std::process::ExitCode;

use gentype::Isa;

fn main() -> ExitCode {
    if !Isa::available().any(|isa| isa == Isa::Avx2) {
        eprintln!("the peers are written for AVX2, which this processor lacks");
        return ExitCode::FAILURE;
    }
    println!("instruction set: {}; times in ns per element", Isa::current());
    let mut report = report::Report::new(std::env::args().skip(1).collect());
    foundation::run(&mut report);
    rounding::run(&mut report);
    integer::run(&mut report);
    math::run(&mut report);
    report.finish();
    ExitCode::SUCCESS
}
