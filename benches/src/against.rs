//! Sets our times beside those on a lesser instruction set. Each run is a process of its own.

use std::collections::HashMap;
use std::process::Command;

use gentype::Isa;

/// The two take turns this many times, so that both meet the same noise.
const TURNS: usize = 2;
const LIMIT: f64 = 1.05;

/// Our time in each row of a run, in order.
fn times(isa: Isa, filters: &[String]) -> Vec<(String, f64)> {
    let program = std::env::current_exe().expect("the program has a path");
    let run = Command::new(program).args(filters).env("GENTYPE_ISA", isa.name()).output();
    let run = run.expect("the program starts");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    String::from_utf8_lossy(&run.stdout).lines().filter_map(crate::report::name_and_time).collect()
}

pub fn run(other: Isa, filters: &[String]) {
    let (sides, mut names) = ([Isa::current(), other], Vec::new());
    let mut best: HashMap<String, [f64; 2]> = HashMap::new();
    for side in (0..2 * TURNS).map(|turn| turn % 2) {
        for (name, time) in times(sides[side], filters) {
            let pair = best.entry(name.clone()).or_insert_with(|| {
                names.push(name);
                [f64::INFINITY; 2]
            });
            pair[side] = pair[side].min(time);
        }
    }
    names.retain(|name| best[name].iter().all(|time| time.is_finite()));
    println!("{:<38}{:>11}{:>11}  ratio (limit {LIMIT})", "", sides[0], sides[1]);
    let mut misses = 0;
    for name in &names {
        let [ours, theirs] = best[name];
        let verdict = if ours / theirs > LIMIT { "  MISSED" } else { "" };
        misses += usize::from(!verdict.is_empty());
        println!("{name:<38}{ours:>11.4}{theirs:>11.4}  {:.2}{verdict}", ours / theirs);
    }
    println!("\n{} of {} rows meet their limit", names.len() - misses, names.len());
}
