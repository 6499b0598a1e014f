//! What the benchmarks share: inputs, timing, OpenCL runtimes and the command line.

mod against;
mod buffer;
pub mod data;
pub mod opencl;
pub mod report;
pub mod timing;

use std::process::ExitCode;

use gentype::Isa;

/// Runs the rows whose names contain all the program's arguments.
/// After `--against ISA`, it compares gentype with itself on that instruction set.
pub fn run(rows: impl FnOnce(&mut report::Report)) -> ExitCode {
    if !Isa::available().any(|isa| isa == Isa::Avx2) {
        eprintln!("the peers are written for AVX2, which this processor lacks");
        return ExitCode::FAILURE;
    }
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [option, rest @ ..] = &arguments[..]
        && option == "--against"
    {
        match rest.first().map_or("", String::as_str).parse() {
            Ok(other) => against::run(other, &rest[1..]),
            Err(error) => {
                eprintln!("{error}");
                return ExitCode::FAILURE;
            }
        }
        return ExitCode::SUCCESS;
    }
    println!("instruction set: {}; times in ns per element", Isa::current());
    let mut report = report::Report::new(arguments);
    rows(&mut report);
    report.finish();
    ExitCode::SUCCESS
}
