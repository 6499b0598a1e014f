//! Times untuned ports of ordinary OpenCL kernels beside every OpenCL runtime that the loader sees,
//! and beside ISPC if `ispc` is on the `PATH`.
//!
//! Arguments are words, one of which a row's name must contain. `--small` makes one round at sizes
//! that suit a debug build: it checks the results, and its times mean little. `--races` times
//! `check` instead, at those sizes.

mod agreement;
mod ispc;
mod kernels;
mod launch;
mod opencl;
mod port;
mod races;
mod random;
mod side;
mod table;

use std::process::ExitCode;

use gentype::Isa;
use gentype_benches::opencl::{Outcome, Runtime};

use self::ispc::Ispc;
use self::port::{Port, Size};
use self::side::{Memory, Ours, Side};
use self::table::{Table, Times};

/// The sides take turns this many times, so that all meet the same noise.
const ROUNDS: usize = 3;

/// Checks each peer against ours, and gives each side's best time. Ours runs in the groups that it
/// has by default, and a peer in every form that it offers.
fn race(port: &Port, runtimes: &[Runtime], ispc: Option<&Ispc>, rounds: usize) -> Outcome<Times> {
    let mut sides = vec![vec![Box::new(Ours::Launch) as Box<dyn Side>]];
    for runtime in runtimes {
        sides.push(opencl::forms(runtime, port)?);
    }
    sides.push(ispc.map_or(Ok(Vec::new()), |ispc| ispc.forms(port))?);

    let mut memory = Memory::new(port);
    let ours = Ours::Launch.results(port, &mut memory)?;
    let mut difference = 0.0f64;
    for peer in sides[1..].iter().flatten() {
        let checked = port.agreement.check(&ours, &peer.results(port, &mut memory)?);
        let found = checked.map_err(|how| format!("ours and {} differ: {how}", peer.name()))?;
        difference = difference.max(found);
    }

    let mut best = vec![f64::INFINITY; sides.len()];
    for _ in 0..rounds {
        for (forms, best) in sides.iter().zip(&mut best) {
            for form in forms {
                *best = best.min(form.seconds(port, &mut memory)?);
            }
        }
    }
    let ispc = best.pop().filter(|time| time.is_finite());
    let difference = (!runtimes.is_empty() || ispc.is_some()).then_some(difference);
    Ok(Times { ours: best.remove(0), runtimes: best, ispc, difference })
}

fn run() -> Outcome<()> {
    let (mut size, mut seeks_races, mut words) = (Size::Full, false, Vec::new());
    for argument in std::env::args().skip(1) {
        match argument.as_str() {
            "--small" => size = Size::Small,
            "--races" => (size, seeks_races) = (Size::Small, true),
            option if option.starts_with('-') => Err("usage: ports [--small | --races] [WORD]...")?,
            _ => words.push(argument),
        }
    }
    let names = kernels::ALL.map(|(name, _)| name);
    if let Some(word) = words.iter().find(|&word| !names.iter().any(|name| name.contains(word))) {
        Err(format!("no row has \"{word}\" in its name; the rows are {}", names.join(", ")))?;
    }

    let chosen = kernels::ALL
        .into_iter()
        .filter(|(name, _)| words.is_empty() || words.iter().any(|word| name.contains(word)));
    let ports = chosen.map(|(name, make)| (name, make(size)));
    if seeks_races {
        return races::run(ports);
    }

    println!("gentype on {}, {} threads", Isa::current(), rayon::current_num_threads());
    if cfg!(debug_assertions) {
        println!("this is a debug build, so our times mean nothing");
    }
    let runtimes = Runtime::all()?;
    for runtime in &runtimes {
        println!("{}: driver {}", runtime.name, runtime.driver);
    }
    if runtimes.is_empty() {
        println!("OpenCL: left out, as the loader sees no CPU runtime (see OCL_ICD_VENDORS)");
    }
    let ispc = Ispc::find()?;
    match &ispc {
        Some(ispc) => println!("ISPC: {ispc}"),
        None => println!("ISPC: left out, as `ispc` is not on the PATH"),
    }

    let mut table = Table::start(&runtimes);
    for (name, port) in ports {
        let times = race(
            &port,
            &runtimes,
            ispc.as_ref(),
            if matches!(size, Size::Small) { 1 } else { ROUNDS },
        );
        table.row(name, &times.map_err(|error| format!("{name}: {error}"))?, port.agreement);
    }
    table.finish();
    Ok(())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
