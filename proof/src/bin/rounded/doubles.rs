//! Seeded doubles. A reference in long double settles most, and MPFR the rest.

use crate::cases::{SUBJECTS, Subject, results};
use crate::truth::{DOUBLE, Truth};
use crate::{Tally, in_parallel};

const COUNT: u64 = 100_000_000;
const BATCH: u64 = 1 << 12;

// SAFETY: this is its signature in `screen.c`, and it takes any arguments.
#[link(name = "screen", kind = "static")]
unsafe extern "C" {
    safe fn screen(function: u32, x: f64, rest: &mut f64) -> f64;
}

/// The result in each mode, unless a double or a tie is within eight last places of the long double.
fn screened(function: usize, x: f64) -> Option<[f64; 4]> {
    let mut rest = 0.0;
    let nearest = screen(function as u32, x, &mut rest);
    let other = if rest > 0.0 { nearest.next_up() } else { nearest.next_down() };
    let share = rest / (other - nearest);
    let (below, above) = (nearest.min(other), nearest.max(other));
    let is_clear = nearest.abs() > 1e-280 && share > 1.0 / 128.0 && share < 0.5 - 1.0 / 128.0;
    is_clear.then_some([nearest, if nearest > 0.0 { below } else { above }, above, below])
}

pub fn check(subject: &Subject, stride: u64) -> Tally {
    let function =
        SUBJECTS.iter().position(|other| other.name == subject.name).expect("it is one of them");
    let truth = Truth::of(subject.name);
    in_parallel(COUNT.div_ceil(BATCH * stride), |seed, tally| {
        let arguments = subject.seeded(seed, BATCH as usize);
        // Some batches do without the screen.
        if seed % 64 == 0 {
            let chosen = if seed == 0 { subject.chosen() } else { Vec::new() };
            return tally.ask(
                subject.name,
                &subject.doubles,
                &[chosen, arguments].concat(),
                DOUBLE,
            );
        }
        for (&x, actual) in arguments.iter().zip(results(&subject.doubles, &arguments)) {
            let expected =
                screened(function, x).filter(|expected| *expected == actual).unwrap_or_else(|| {
                    tally.by_mpfr += 1;
                    truth.at(x, DOUBLE)
                });
            tally.compare(x, actual, expected);
        }
    })
}
