//! Checks the correctly rounded functions against MPFR, in all four modes.

#[path = "../../../../tests/tests/math/rounded/cases.rs"]
mod cases;
mod doubles;
mod floats;
#[path = "../../../../tests/tests/math/rounded/hard.rs"]
mod hard;
mod truth;

use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Instant;

use gentype::{Isa, f16};

use crate::cases::{Modes, SUBJECTS, Subject, canonical, digest, results};
use crate::truth::{DOUBLE, FLOAT, Format, HALF, Truth};

const USAGE: &str = "usage: rounded [--quick] [half | float | double | NAME]...
       rounded digests
Checks every half, every float and 10^8 doubles, for the types and functions that are named, or all.
--quick takes a 499th of the floats and doubles. `digests` prints what `cargo test` expects.";

const TYPES: [&str; 3] = ["half", "float", "double"];

#[derive(Default)]
struct Tally {
    arguments: u64,
    by_mpfr: u64,
    wrong: u64,
    example: Option<String>,
}

impl Tally {
    fn compare(&mut self, x: f64, actual: [f64; 4], expected: [f64; 4]) {
        self.arguments += 1;
        if canonical(actual) != canonical(expected) {
            self.wrong += 1;
            self.example.get_or_insert_with(|| format!("{x:e} gives {actual:?}, not {expected:?}"));
        }
    }

    fn ask<T: Copy + Into<f64>>(
        &mut self,
        name: &str,
        modes: &Modes<T>,
        arguments: &[T],
        format: Format,
    ) {
        let truth = Truth::of(name);
        for (&x, actual) in arguments.iter().zip(results(modes, arguments)) {
            self.by_mpfr += 1;
            self.compare(x.into(), actual, truth.at(x.into(), format));
        }
    }

    fn and(self, other: Self) -> Self {
        Self {
            arguments: self.arguments + other.arguments,
            by_mpfr: self.by_mpfr + other.by_mpfr,
            wrong: self.wrong + other.wrong,
            example: self.example.or(other.example),
        }
    }
}

fn in_parallel(jobs: u64, run: impl Fn(u64, &mut Tally) + Sync) -> Tally {
    let next = AtomicU64::new(0);
    let work = || {
        let mut tally = Tally::default();
        while let job = next.fetch_add(1, Ordering::Relaxed)
            && job < jobs
        {
            run(job, &mut tally);
        }
        tally
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let threads = Vec::from_iter((0..cores).map(|_| scope.spawn(work)));
        threads
            .into_iter()
            .map(|thread| thread.join().expect("no job panics"))
            .fold(Tally::default(), Tally::and)
    })
}

fn check(subject: &Subject, kind: &str, stride: u64) -> Tally {
    let Subject { name, halves, .. } = subject;
    match kind {
        "half" => in_parallel(1, |_, tally| {
            tally.ask(name, halves, &Vec::from_iter((0..=u16::MAX).map(f16::from_bits)), HALF);
        }),
        "float" => floats::check(subject, stride),
        _ => doubles::check(subject, stride),
    }
}

fn print_digests(subject: &Subject) {
    let truth = Truth::of(subject.name);
    let hardness = hard::hard_cases(subject.name).0.map(|x| truth.hardness(x));
    assert!(hardness.iter().all(|&bits| bits >= 40) && hardness.iter().any(|&bits| bits > 50));
    print!("{}", subject.name);
    for (arguments, format) in subject.quick().into_iter().zip([HALF, FLOAT, DOUBLE]) {
        print!(
            " {:016X}",
            digest(&Vec::from_iter(arguments.into_iter().map(|x| truth.at(x, format))))
        );
    }
    println!();
}

fn main() -> ExitCode {
    let words = Vec::from_iter(std::env::args().skip(1));
    let (has, names) = (
        |word: &str| words.iter().any(|given| given == word),
        SUBJECTS.each_ref().map(|subject| subject.name),
    );
    if words == ["digests"] {
        SUBJECTS.iter().for_each(print_digests);
        return ExitCode::SUCCESS;
    }
    if !words
        .iter()
        .all(|word| word == "--quick" || TYPES.contains(&&**word) || names.contains(&&**word))
    {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    }
    let is_chosen = |word: &str, among: &[&str]| has(word) || !among.iter().any(|other| has(other));
    println!("running on {}", Isa::current());
    let mut wrong = 0;
    for kind in TYPES.into_iter().filter(|kind| is_chosen(kind, &TYPES)) {
        for subject in SUBJECTS.iter().filter(|subject| is_chosen(subject.name, &names)) {
            let start = Instant::now();
            let tally = check(subject, kind, if has("--quick") { 499 } else { 1 });
            println!(
                "{} on {kind}: {} wrong of {}, with {} calls of MPFR, in {:.1?} {}",
                subject.name,
                tally.wrong,
                tally.arguments,
                tally.by_mpfr,
                start.elapsed(),
                tally.example.unwrap_or_default(),
            );
            wrong += tally.wrong;
        }
    }
    ExitCode::from(u8::from(wrong > 0))
}
