//! Times work that runs on all threads.

use std::time::{Duration, Instant};

/// The best of many runs, in seconds. It starts after a pause, in which other threads stop spinning.
pub fn best_time(mut run: impl FnMut()) -> f64 {
    best_of(|| timed(&mut run))
}

/// As [`best_time`], for a run that times itself so as to leave out its preparation.
pub fn best_of(mut run: impl FnMut() -> Duration) -> f64 {
    std::thread::sleep(Duration::from_millis(50));
    let (start, mut best, mut runs) = (Instant::now(), Duration::MAX, 0);
    while runs < 7 || start.elapsed() < Duration::from_millis(120) {
        (best, runs) = (best.min(run()), runs + 1);
    }
    best.as_secs_f64()
}

pub fn timed(run: impl FnOnce()) -> Duration {
    let start = Instant::now();
    run();
    start.elapsed()
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
