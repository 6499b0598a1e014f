//! `--races`: runs each port under `check`, and times that beside Oclgrind if the loader sees it.

use std::error::Error;

use gentype::kernel::{Fault, LaunchError};
use gentype_benches::opencl::{Outcome, Runtime};
use gentype_benches::timing::geometric_mean;

use crate::opencl;
use crate::port::Port;
use crate::side::{Memory, Ours, Side};

/// Items of this row write a depth that others are reading, as in the original, and mean to.
const RACY: &str = "search";

fn is_race(error: &(dyn Error + 'static)) -> bool {
    error
        .downcast_ref::<LaunchError>()
        .is_some_and(|error| matches!(error.fault(), Fault::Race { .. }))
}

pub fn run(ports: impl Iterator<Item = (&'static str, Port)>) -> Outcome<()> {
    // SAFETY: no other thread has been started.
    unsafe { std::env::set_var("OCLGRIND_DATA_RACES", "1") };
    let oclgrind = Runtime::all()?.into_iter().find(|runtime| runtime.name == "Oclgrind");
    match &oclgrind {
        Some(runtime) => println!("Oclgrind: driver {}", runtime.driver),
        None => println!("Oclgrind: left out, as the loader does not see it (see OCL_ICD_VENDORS)"),
    }
    println!("\n{:<14}{:>10}{:>10}{:>10}{:>8}", "ms", "launch", "check", "Oclgrind", "speed");
    let mut speeds = Vec::new();
    for (name, port) in ports {
        let (mut memory, sides) = (Memory::new(&port), [Ours::Launch, Ours::Check]);
        let launched = Ours::Launch.results(&port, &mut memory)?;
        match Ours::Check.results(&port, &mut memory) {
            Err(error) if name == RACY && is_race(&*error) => {
                println!("{name:<14}races on purpose, and `check` says so");
                continue;
            }
            Ok(checked) if name != RACY && checked == launched => {}
            Ok(_) => Err(format!("{name}: `check` has not given what it should"))?,
            Err(error) => Err(error)?,
        }
        print!("{name:<14}");
        let mut time = 0.0;
        for side in sides {
            time = side.seconds(&port, &mut memory)?;
            print!("{:>10.3}", time * 1e3);
        }
        if let Some(runtime) = &oclgrind {
            let peer = opencl::in_our_groups(runtime, &port)?;
            port.agreement
                .check(&launched, &peer.results(&port, &mut memory)?)
                .map_err(|how| format!("{name}: {how}"))?;
            let theirs = peer.seconds(&port, &mut memory)?;
            print!("{:>10.1}{:>8.0}", theirs * 1e3, theirs / time);
            speeds.push(theirs / time);
        }
        println!();
    }
    if !speeds.is_empty() {
        println!(
            "\nspeed is against Oclgrind (limit 20); geometric mean {:.0}",
            geometric_mean(&speeds)
        );
    }
    Ok(())
}
