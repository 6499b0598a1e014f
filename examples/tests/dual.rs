//! The dual numbers, against derivatives worked out by hand.

use gentype::prelude::*;
use gentype_examples::dual::Dual;
use gentype_examples::kepler::newton::eccentric_anomaly;

for_each_type! {
    types(floats), widths(1, 3, 16);

    #[test]
    fn [<derivatives_of_ $name>]() {
        let (x, t) = (Dual::<Gen>::variable(Gen::literal(1.5)), 1.5f64);
        let mut sum: Dual<Gen> = [x * x, x.cos(), -x].into_iter().sum();
        sum += x.log();
        let cases = [
            (x.sin() * x.exp(), t.sin() * t.exp(), (t.sin() + t.cos()) * t.exp()),
            (x.sqrt() / (x + Gen::ONE), t.sqrt() / (t + 1.0), (1.0 - t) / (2.0 * t.sqrt() * (t + 1.0).powi(2))),
            (sum * Gen::Elem::literal(2) - x, 2.0 * (t * t + t.cos() + t.ln()) - 3.0 * t, 2.0 * (2.0 * t - t.sin() + 1.0 / t) - 3.0),
        ];
        let tolerance = 32.0 * convert_double(Gen::Elem::EPSILON);
        for (dual, value, slope) in cases {
            for (ours, exact) in [(dual.value, value), (dual.slope, slope)] {
                assert!(ours.lanes().iter().all(|&lane| (convert_double(lane) - exact).abs() < tolerance), "{ours:?}, {exact}");
            }
        }
    }
}

#[test]
fn the_anomalies_solve_the_equation() {
    let means = Vec::from_iter((0..629).map(|step| f64::from(step) / 100.0));
    for eccentricity in [0.0, 0.3, 0.9] {
        let mut anomalies = vec![0.0; means.len()];
        eccentric_anomaly::map(&means, eccentricity, &mut anomalies);
        for (mean, anomaly) in means.iter().zip(anomalies) {
            assert!(
                (anomaly - eccentricity * anomaly.sin() - mean).abs() < 4e-15,
                "{mean}, {eccentricity}"
            );
        }
    }
}
