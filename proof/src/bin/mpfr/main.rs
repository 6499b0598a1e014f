//! Measures every math function against MPFR, and prints the table of `docs/rounding.md`.

mod samples;
mod search;
mod sweep;
mod table;

use std::process::ExitCode;
use std::time::Instant;

use gentype::prelude::*;
use gentype_proof::call::Call;
use gentype_proof::oracle::Oracle;
use gentype_proof::{each_half_function, each_math_function, math_call};
use gentype_tests::format::FLOAT;

use crate::search::Worst;
use crate::table::Line;

const USAGE: &str = "usage: mpfr [--quick | --scale FACTOR] [NAME]...
Measures the functions with these names, or all. FACTOR multiplies the number of samples. Below 1 it
also thins the sweeps of every float. --quick is --scale 0.01.";

/// Each function, with a call for each of its element types.
fn functions() -> Vec<(&'static str, Vec<Call>)> {
    let mut functions = Vec::new();
    macro_rules! at {
        ($name:ident, $shape:ident, $($V:ty),+) => {
            functions.push((stringify!($name), vec![$(math_call!(inside, $name, $V, $shape)),+]))
        };
    }
    macro_rules! every_type {
        ($name:ident, $shape:ident) => {
            at!($name, $shape, Half8, Float8, Double4)
        };
    }
    macro_rules! float {
        ($name:ident, $shape:ident) => {
            at!($name, $shape, Float8)
        };
    }
    each_math_function!(every_type);
    each_half_function!(float);
    functions
}

/// The scale and the names.
fn options() -> Option<(f64, Vec<String>)> {
    let (mut scale, mut names, mut arguments) = (1.0, Vec::new(), std::env::args().skip(1));
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--quick" => scale = 0.01,
            "--scale" => scale = arguments.next()?.parse().ok()?,
            _ => names.push(argument),
        }
    }
    (scale > 0.0 && f64::is_finite(scale)).then_some((scale, names))
}

fn measure(name: &'static str, call: &Call, scale: f64) -> (Oracle, Worst) {
    let (start, oracle) = (Instant::now(), Oracle::new(name, call.signature));
    let mut worst = samples::measure(name, &oracle, call, scale);
    if let Some(sweep) = sweep::find(name).filter(|_| oracle.format() == FLOAT) {
        worst = sweep.measure(&oracle, scale, worst);
    }
    eprintln!(
        "{name} f{}: {:.4} ulp at {:X?}, which gives {:X?}; {} inputs in {:.1?}",
        oracle.format().bits(),
        worst.error,
        &worst.row[..call.signature.operands.len()],
        &worst.results[..call.signature.results.len()],
        worst.inputs,
        start.elapsed(),
    );
    (oracle, worst)
}

fn main() -> ExitCode {
    let mut functions = functions();
    let is_known = |name: &String| functions.iter().any(|(known, _)| known == name);
    let Some((scale, names)) = options().filter(|(_, names)| names.iter().all(is_known)) else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    functions.retain(|(name, _)| names.is_empty() || names.iter().any(|wanted| wanted == name));
    eprintln!("running on {}", Isa::current());
    let line = |&(name, ref calls): &(_, Vec<Call>)| Line {
        name,
        cells: calls.iter().map(|call| measure(name, call, scale)).collect(),
    };
    let lines = Vec::from_iter(functions.iter().map(line));
    table::print(&lines);
    let faults = Vec::from_iter(lines.iter().flat_map(Line::faults));
    faults.iter().for_each(|fault| eprintln!("error: {fault}"));
    ExitCode::from(u8::from(!faults.is_empty()))
}
