//! Functions of whole slices, and operations across lanes.

mod alignment;
mod bytes;
mod math;
mod tasks;

use gentype_benches::report::Report;

pub fn run(report: &mut Report) {
    tasks::run(report);
    bytes::run(report);
    alignment::run(report);
    math::run(report);
}
