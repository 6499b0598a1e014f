//! Times gentype beside its peers. Arguments are words that a row's name must contain.
//! After `--against ISA`, it compares gentype with itself on that instruction set.

mod against;
mod avx512;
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
    foundation::run(&mut report);
    rounding::run(&mut report);
    integer::run(&mut report);
    math::run(&mut report);
    avx512::run(&mut report);
    report.finish();
    ExitCode::SUCCESS
}
