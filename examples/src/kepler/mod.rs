//! `kepler [COUNT]`: where a planet is at each time, by Newton's method with [dual numbers](crate::dual).

pub mod newton;

use std::ffi::OsString;
use std::io::Write;
use std::time::Instant;

use self::newton::eccentric_anomaly;

/// Runs the program, and writes its report to `out`.
pub fn run(arguments: &[OsString], out: &mut impl Write) -> Result<(), String> {
    let (count, eccentricity) = (crate::kernels::size(arguments, 1_000_000, 1 << 27)?, 0.9);
    let means =
        Vec::from_iter((0..count).map(|index| index as f64 / count as f64 * std::f64::consts::TAU));
    let (mut anomalies, start) = (vec![0.0; count], Instant::now());
    eccentric_anomaly::map(&means, eccentricity, &mut anomalies);
    let time = start.elapsed();
    let misses = means
        .iter()
        .zip(&anomalies)
        .map(|(mean, anomaly)| anomaly - eccentricity * anomaly.sin() - mean);
    let worst = misses.map(f64::abs).fold(0.0, f64::max);
    writeln!(out, "{count} anomalies in {time:.2?}; the equation holds to {worst:.1e}")
        .map_err(|error| error.to_string())
}
