//! Kepler's equation by the example's dual numbers, beside the same derivative written out by hand.

use bytemuck::Pod;
use gentype::Scalar;
use gentype::prelude::*;

use crate::data::inputs_of;
use crate::newton::{EccentricAnomalySlices, STEPS, eccentric_anomaly};
use crate::report::{Agreement, Limit, Peer, Report};

const LENGTH: usize = 1024;

#[overload(types(f32, f64), slices)]
fn by_hand(mean: Gen, eccentricity: Gen) -> Gen {
    let mut anomaly = mean + copysign(0.85 * eccentricity, sin(mean));
    for _ in 0..STEPS {
        let (sine, cosine) = sincos(anomaly);
        anomaly -= (anomaly - sine * eccentricity - mean) / (1.0 - cosine * eccentricity);
    }
    anomaly
}

fn row<T: Scalar + Pod + EccentricAnomalySlices + ByHandSlices>(report: &mut Report, name: &str) {
    let [means, ..] = inputs_of::<T>(LENGTH * size_of::<T>(), 0.0, 6.0);
    let eccentricities = vec![T::literal(0.9); LENGTH];
    let run = |out: &mut [T]| by_hand::map(&means, &eccentricities, out);
    let peer =
        Peer { name: "by hand", limit: Limit::Time(1.2), agreement: Agreement::SameBits, run };
    report.row(name, LENGTH, |out| eccentric_anomaly::map(&means, &eccentricities, out), peer);
}

pub fn run(report: &mut Report) {
    report.section("Dual numbers");
    row::<f32>(report, "kepler f32");
    row::<f64>(report, "kepler f64");
}
