//! Kepler's equation by Newton's method, with no derivative written out.

use gentype::prelude::*;

use crate::dual::Dual;

/// Enough for every digit of a double, up to an eccentricity of 0.9.
pub const STEPS: usize = 8;

/// The `E` for which `E - e sin E` is the mean anomaly, which is from 0 to 2 pi.
#[overload(types(f32, f64), slices)]
pub fn eccentric_anomaly(mean: Gen, eccentricity: Gen) -> Gen {
    let mut anomaly = mean + copysign(0.85 * eccentricity, sin(mean));
    for _ in 0..STEPS {
        let guess = Dual::<Gen>::variable(anomaly);
        let miss = guess - guess.sin() * eccentricity - mean;
        anomaly -= miss.value / miss.slope;
    }
    anomaly
}
