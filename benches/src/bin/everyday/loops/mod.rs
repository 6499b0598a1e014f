//! Loops that the user writes, over scalars or whole vectors.

mod angles;
mod bytes;
mod calls;
mod carried;
mod scalars;

use gentype_benches::report::Report;

pub fn run(report: &mut Report) {
    carried::run(report);
    calls::run(report);
    bytes::run(report);
    scalars::run(report);
    angles::run(report);
}
