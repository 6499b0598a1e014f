//! Slice conversions against `half`, built for this processor.

use bytemuck::{Pod, cast_slice_mut};
use gentype::slice::ConvertsTo;
use gentype::{Scalar, bf16, f16, slice};

use crate::data::inputs_of;
use crate::report::{Agreement, Limit, Peer, Report};

unsafe extern "C" {
    fn half_from_floats(from: *const f32, to: *mut f16, length: usize);
    fn half_to_floats(from: *const f16, to: *mut f32, length: usize);
    fn half_from_doubles(from: *const f64, to: *mut f16, length: usize);
    fn half_to_doubles(from: *const f16, to: *mut f64, length: usize);
    fn bfloat_from_floats(from: *const f32, to: *mut bf16, length: usize);
    fn bfloat_to_floats(from: *const bf16, to: *mut f32, length: usize);
    fn bfloat_from_doubles(from: *const f64, to: *mut bf16, length: usize);
    fn bfloat_to_doubles(from: *const bf16, to: *mut f64, length: usize);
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

/// The outputs are compared as their bits.
fn bfloat_rows<T: Scalar + Pod + ConvertsTo<bf16>>(
    report: &mut Report,
    name: &str,
    agreement: Agreement,
    narrow: unsafe extern "C" fn(*const T, *mut bf16, usize),
    widen: unsafe extern "C" fn(*const bf16, *mut T, usize),
) where
    bf16: ConvertsTo<T>,
{
    let [wide, ..] = inputs_of::<T>(LENGTH * size_of::<T>(), -100.0, 100.0);
    let (mut coarse, limit) = (vec![bf16::ZERO; LENGTH], Limit::Time(1.0));
    slice::convert(&wide, &mut coarse);
    // SAFETY: these are two separate slices of that length, and a `bf16` is 16 bits.
    let run =
        |to: &mut [u16]| unsafe { narrow(wide.as_ptr(), to[..LENGTH].as_mut_ptr().cast(), LENGTH) };
    let ours = |to: &mut [u16]| slice::convert::<T, bf16>(&wide, cast_slice_mut(to));
    report.row(
        &format!("convert {name} to bf16"),
        LENGTH,
        ours,
        Peer { name: "half, native", limit, agreement, run },
    );
    // SAFETY: as above.
    let run = |to: &mut [T]| unsafe { widen(coarse.as_ptr(), to[..LENGTH].as_mut_ptr(), LENGTH) };
    let peer = Peer { name: "half, native", limit, agreement: Agreement::SameBits, run };
    report.row(
        &format!("convert bf16 to {name}"),
        LENGTH,
        |to| slice::convert::<bf16, T>(&coarse, to),
        peer,
    );
}

pub fn run(report: &mut Report) {
    report.section("Slice conversion");
    row(report, "convert f32 to f16", Agreement::SameBits, half_from_floats);
    row(report, "convert f16 to f32", Agreement::SameBits, half_to_floats);
    // `half` rounds twice here.
    row(report, "convert f64 to f16", Agreement::Ulps(1), half_from_doubles);
    row(report, "convert f16 to f64", Agreement::SameBits, half_to_doubles);
    bfloat_rows(report, "f32", Agreement::SameBits, bfloat_from_floats, bfloat_to_floats);
    // `half` looks at only the upper word of a double.
    bfloat_rows(report, "f64", Agreement::Ulps(1), bfloat_from_doubles, bfloat_to_doubles);
}
