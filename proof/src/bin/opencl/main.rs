//! Runs every family of built-ins on an OpenCL runtime, and compares its results with ours.

mod case;
mod families;
mod known;
mod report;
mod runtime;

use std::process::ExitCode;

use crate::case::Case;
use crate::report::Report;
use crate::runtime::{Outcome, Runtime};

const USAGE: &str = "usage: opencl [--platform TEXT] [FAMILY | FUNCTION]...
Compares the families and functions with these names, or all, on the first platform that has TEXT in
its name. The default is Intel.";

/// How many kernels are compiled as one program.
const BATCH: usize = 128;

/// The platform and the names.
fn options() -> Option<(String, Vec<String>)> {
    let (mut platform, mut names) = ("Intel".to_owned(), Vec::new());
    let mut arguments = std::env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--platform" => platform = arguments.next()?,
            option if option.starts_with('-') => return None,
            _ => names.push(argument),
        }
    }
    Some((platform, names))
}

fn is_offered(runtime: &Runtime, case: &Case) -> bool {
    let obstacle = known::obstacle(&runtime.description, &case.title());
    obstacle.inspect(|reason| println!("the runtime cannot build {}: {reason}", case.title()));
    obstacle.is_none() && case.needs().all(|feature| runtime.has(feature))
}

/// Returns the number of lanes compared. A batch that does not build is halved, to find the cause.
fn compare_batch(runtime: &Runtime, batch: &[&Case], report: &mut Report) -> Outcome<usize> {
    let mut lanes = 0;
    match (runtime.build(batch), batch) {
        (Ok(program), _) => {
            for (index, case) in batch.iter().enumerate() {
                let rows = case.rows();
                report.add(case, &rows, &runtime.run(&program, index, case, &rows)?);
                lanes += rows.len();
            }
        }
        (Err(log), [case]) => report.add_unbuilt(case, &log.to_string()),
        (Err(_), _) => {
            for half in batch.chunks(batch.len().div_ceil(2)) {
                lanes += compare_batch(runtime, half, report)?;
            }
        }
    }
    Ok(lanes)
}

/// Whether every difference has an explanation.
fn compare() -> Outcome<bool> {
    let (platform, names) = options().ok_or(USAGE)?;
    let mut families = families::ALL.map(|(family, cases)| (family, cases()));
    let selects = |name: &String, family: &str, case: &Case| name == family || *name == case.name;
    for name in &names {
        if !families.iter().any(|(family, cases)| cases.iter().any(|it| selects(name, family, it)))
        {
            let families = families::ALL.map(|(family, _)| family).join(", ");
            return Err(format!("{name} is no function, nor one of {families}").into());
        }
    }
    let runtime = Runtime::find(&platform)?;
    println!("{}, beside gentype on {}\n", runtime.description, gentype::Isa::current());
    let mut report = Report::new(&runtime.description);
    for (family, cases) in &mut families {
        cases.retain(|case| {
            names.is_empty() || names.iter().any(|name| selects(name, family, case))
        });
        let (offered, lacking): (Vec<_>, Vec<_>) =
            cases.iter().partition(|case| is_offered(&runtime, case));
        let mut results = 0;
        for batch in offered.chunks(BATCH) {
            results += compare_batch(&runtime, batch, &mut report)?;
        }
        if !cases.is_empty() {
            let (offered, lacking) = (offered.len(), lacking.len());
            println!(
                "{family}: {offered} overloads on {results} lanes; the runtime lacks {lacking} more"
            );
        }
    }
    Ok(report.print())
}

fn main() -> ExitCode {
    match compare() {
        Ok(is_explained) => ExitCode::from(u8::from(!is_explained)),
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
