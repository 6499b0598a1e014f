//! Whole tasks on floats.

use gentype_benches::report::Agreement::{SameBits, Ulps};
use gentype_benches::report::Report;

use super::{inputs, race};
use crate::peers::{plain, tasks};

/// Every length has this many left over, at each width of register.
const REST: usize = 5;

type LayerNorm = fn(&[f32], &[f32], &[f32], &mut [f32]);

pub fn softmax(report: &mut Report, name: &str, ours: fn(&[f32], &mut [f32])) {
    let [xs, ..] = inputs(2048 + REST, -10.0, 10.0);
    let sides = [ours, tasks::softmax, plain::softmax];
    // The sides sum in different orders.
    race(report, name, [xs.len(); 2], Ulps(32), sides, |side, out| side(&xs, out));
}

pub fn layer_norm(report: &mut Report, name: &str, ours: LayerNorm) {
    const LENGTH: usize = 1024 + REST;
    let ([xs, ..], [_, gains, _]) = (inputs(LENGTH, -3.0, 5.0), inputs(LENGTH, 0.5, 1.0));
    // These keep the results from zero, where ulps would say nothing.
    let [.., biases] = inputs(LENGTH, 3.0, 4.0);
    let sides = [ours, tasks::layer_norm, plain::layer_norm];
    race(report, name, [LENGTH; 2], Ulps(16), sides, |side, out| side(&xs, &gains, &biases, out));
}

pub fn argmax(report: &mut Report, name: &str, ours: fn(&[f32]) -> Option<usize>) {
    let [mut xs, ..] = inputs(4096 + REST, -100.0, 100.0);
    // A second search from the start would go about half way. The first of equals wins.
    (xs[2301], xs[3000]) = (101.0, 101.0);
    let sides = [ours, tasks::argmax, plain::argmax];
    race(report, name, [1, xs.len()], SameBits, sides, |side, out| {
        out[0] = side(&xs).unwrap_or(usize::MAX) as u64;
    });
}

/// Half are kept. The output has 16 to spare, and a side may spoil as many after those it keeps.
pub fn filter(report: &mut Report, name: &str, ours: fn(&[f32], f32, &mut [f32]) -> usize) {
    let [xs, ..] = inputs(2048 + REST, 0.0, 1.0);
    let sides = [ours, tasks::filter, plain::filter];
    race(report, name, [xs.len() + 16, xs.len()], SameBits, sides, |side, out| {
        let kept = side(&xs, 0.5, out);
        out[kept..][..16].fill(0.0);
    });
}
