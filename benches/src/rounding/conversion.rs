//! Slice conversions against `half`, built for this processor.

use bytemuck::Pod;
use gentype::{Scalar, f16, slice};

use crate::data::inputs_of;
use crate::report::{Agreement, Limit, Peer, Report};

unsafe extern "C" {
    fn half_from_floats(from: *const f32, to: *mut f16, length: usize);
    fn half_to_floats(from: *const f16, to: *mut f32, length: usize);
    fn half_from_doubles(from: *const f64, to: *mut f16, length: usize);
    fn half_to_doubles(from: *const f16, to: *mut f64, length: usize);
}

const LENGTH: usize = 2048;

fn row<S: Scalar + Pod, T: Scalar + Pod>(
    report: &mut Report,
    name: &str,
    agreement: Agreement,
    theirs: unsafe extern "C" fn(*const S, *mut T, usize),
) {
    let [from, ..] = inputs_of::<S>(LENGTH * size_of::<S>(), -100.0, 100.0);
    // SAFETY: these are two separate slices of that length.
    let run = |to: &mut [T]| unsafe { theirs(from.as_ptr(), to[..LENGTH].as_mut_ptr(), LENGTH) };
    let peer = Peer { name: "half, native", limit: Limit::Time(1.0), agreement, run };
    report.row(name, LENGTH, |to| slice::convert(&from, to), peer);
}

pub fn run(report: &mut Report) {
    report.section("Slice conversion");
    row(report, "convert f32 to f16", Agreement::SameBits, half_from_floats);
    row(report, "convert f16 to f32", Agreement::SameBits, half_to_floats);
    // `half` rounds twice here.
    row(report, "convert f64 to f16", Agreement::Ulps(1), half_from_doubles);
    row(report, "convert f16 to f64", Agreement::SameBits, half_to_doubles);
}
