//! Directed rounding and conversions.

mod arithmetic;
mod conversion;
mod interval;
mod softfloat;

pub fn run(report: &mut crate::report::Report) {
    arithmetic::run(report);
    conversion::run(report);
    interval::run(report);
}
