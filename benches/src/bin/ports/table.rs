//! Prints the rows as they come, and then their summary.

use gentype_benches::opencl::Runtime;
use gentype_benches::timing::geometric_mean;

use crate::agreement::Agreement;

/// Seconds for all the launches of a port.
pub struct Times {
    pub ours: f64,
    pub runtimes: Vec<f64>,
    pub ispc: Option<f64>,
    /// The furthest that any peer's results were from ours, if there was a peer.
    pub difference: Option<f64>,
}

#[derive(Default)]
pub struct Table {
    /// The faster runtime's time over ours.
    speeds: Vec<(&'static str, f64)>,
    /// Our time over ISPC's.
    against_ispc: Vec<(&'static str, f64)>,
}

fn cell(value: Option<f64>, digits: usize) -> String {
    value.map_or(format!("{:>10}", "-"), |value| format!("{value:>10.digits$}"))
}

impl Table {
    pub fn start(runtimes: &[Runtime]) -> Self {
        print!("\n{:<14}{:>10}", "times in ms", "ours");
        runtimes.iter().for_each(|runtime| print!("{:>10.9}", runtime.name));
        println!("{:>10}{:>10}{:>10}  results", "speed", "ISPC", "ours/ISPC");
        Self::default()
    }

    pub fn row(&mut self, name: &'static str, times: &Times, agreement: Agreement) {
        let milliseconds = |seconds: Option<f64>| cell(seconds.map(|seconds| seconds * 1e3), 3);
        let speed = times.runtimes.iter().map(|time| time / times.ours).reduce(f64::min);
        let against_ispc = times.ispc.map(|time| times.ours / time);
        print!("{name:<14}{}", milliseconds(Some(times.ours)));
        times.runtimes.iter().for_each(|&time| print!("{}", milliseconds(Some(time))));
        print!("{}{}{}", cell(speed, 2), milliseconds(times.ispc), cell(against_ispc, 2));
        match times.difference {
            Some(difference) => println!("  {}", agreement.describe(difference)),
            None => println!("  not checked"),
        }
        self.speeds.extend(speed.map(|speed| (name, speed)));
        self.against_ispc.extend(against_ispc.map(|ratio| (name, ratio)));
    }

    pub fn finish(self) {
        let mean =
            |rows: &[(_, f64)]| geometric_mean(&Vec::from_iter(rows.iter().map(|row| row.1)));
        println!();
        if let Some((name, worst)) = self.speeds.iter().min_by(|a, b| a.1.total_cmp(&b.1)) {
            println!(
                "speed against the faster runtime: geometric mean {:.2} (at least 2), \
                 worst {worst:.2} for {name} (at least 1)",
                mean(&self.speeds)
            );
        }
        if let Some((name, worst)) = self.against_ispc.iter().max_by(|a, b| a.1.total_cmp(&b.1)) {
            println!(
                "our time over ISPC's: geometric mean {:.2}, worst {worst:.2} for {name} (at most 1.1)",
                mean(&self.against_ispc)
            );
        }
    }
}
