//! Bytes, of which 16 are half a register or less.

use bytemuck::{cast_slice, cast_slice_mut};
use gentype::prelude::*;
use gentype_benches::report::Report;

use crate::jobs::bytes;
use crate::peers::{BYTE_POLYNOMIAL, GREY_WEIGHTS};

#[dispatch]
fn grey(rgb: &[u8], out: &mut [u8]) {
    for (index, out) in out.iter_mut().enumerate() {
        let weighted = convert_ushort3(vload3(index, rgb)) * UShort3::from_array(GREY_WEIGHTS);
        *out = ((weighted.x + weighted.y + weighted.z) >> 8) as u8;
    }
}

#[dispatch]
fn brighten_arrays(xs: &[i8], by: i8, out: &mut [Char16]) {
    for (out, &array) in out.iter_mut().zip(xs.as_chunks::<16>().0) {
        *out = add_sat(Char16::from(array), by);
    }
}

#[dispatch]
fn brighten_slices(xs: &[i8], by: i8, out: &mut [Char16]) {
    for (out, chunk) in out.iter_mut().zip(xs.chunks_exact(16)) {
        *out = add_sat(Char16::from_slice(chunk), by);
    }
}

#[dispatch]
fn find(text: &[UChar16], needle: u8) -> Option<usize> {
    let index = text.iter().position(|v| any(v.cmp_eq(needle)))?;
    Some(16 * index + text[index].iter().position(|&byte| byte == needle)?)
}

#[dispatch]
fn count(text: &[UChar16], needle: u8) -> usize {
    let mut total = 0;
    // A lane counts no further than 255.
    for run in text.chunks(255) {
        let mut counts = UChar16::ZERO;
        for v in run {
            counts = select(counts, counts + 1, v.cmp_eq(needle));
        }
        total += counts.iter().map(|&count| usize::from(count)).sum::<usize>();
    }
    total
}

#[dispatch]
fn multiply(a: &[UChar16], b: &[UChar16], out: &mut [UChar16]) {
    for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
        *out = a * b;
    }
}

#[dispatch]
fn polynomial(xs: &[UChar16], out: &mut [UChar16]) {
    for (out, &x) in out.iter_mut().zip(xs) {
        *out = BYTE_POLYNOMIAL.iter().fold(UChar16::ZERO, |total, &next| total * x + next);
    }
}

pub fn run(report: &mut Report) {
    report.section("Loops over bytes");
    bytes::grey(report, "RGB to grey, vload3", grey);
    bytes::brighten(
        report,
        "Char16::from(array)",
        |xs, by, out| brighten_arrays(xs, by, cast_slice_mut(out)),
        ("from_slice", |xs, by, out| brighten_slices(xs, by, cast_slice_mut(out))),
    );
    bytes::find(report, "find a byte, UChar16", |text, needle| find(cast_slice(text), needle));
    bytes::count(report, "count a byte, UChar16", |text, needle| count(cast_slice(text), needle));
    bytes::multiply(report, "multiply bytes, UChar16", |a, b, out| {
        multiply(cast_slice(a), cast_slice(b), cast_slice_mut(out));
    });
    bytes::polynomial(report, "byte polynomial, UChar16", |xs, out| {
        polynomial(cast_slice(xs), cast_slice_mut(out));
    });
}
