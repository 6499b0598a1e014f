//! Slices of bytes.

use gentype::prelude::*;
use gentype_benches::report::Report;

use crate::jobs::bytes;
use crate::peers::{BYTE_POLYNOMIAL, GREY_WEIGHTS};

#[overload(types(u8), slices)]
fn same(a: Gen, b: Gen) -> Gen::Mask {
    a.cmp_eq(b)
}

#[overload(types(u8), slices)]
fn multiply(a: Gen, b: Gen) -> Gen {
    a * b
}

#[overload(types(u8), slices)]
fn polynomial(x: Gen) -> Gen {
    BYTE_POLYNOMIAL.iter().fold(Gen::ZERO, |total, &next| total * x + next)
}

#[dispatch]
fn search(text: &[u8], needle: u8) -> Option<usize> {
    for (index, chunk) in text.chunks(16).enumerate() {
        let found = mask_bits(UChar16::from_partial(chunk, !needle).cmp_eq(needle));
        if found != 0 {
            return Some(16 * index + found.trailing_zeros() as usize);
        }
    }
    None
}

#[dispatch]
fn count(text: &[u8], needle: u8) -> usize {
    let found = |chunk| mask_bits(UChar16::from_slice(chunk).cmp_eq(needle)).count_ones() as usize;
    text.chunks_exact(16).map(found).sum()
}

#[dispatch]
fn grey(rgb: &[u8], out: &mut [u8]) {
    let [red, green, blue] = GREY_WEIGHTS;
    for (out, pixels) in out.chunks_exact_mut(16).zip(rgb.chunks_exact(48)) {
        let [r, g, b]: [UChar16; 3] = load_interleaved(pixels);
        let sum =
            convert_ushort16(r) * red + convert_ushort16(g) * green + convert_ushort16(b) * blue;
        convert_uchar16(sum >> 8).copy_to_slice(out);
    }
}

pub fn run(report: &mut Report) {
    report.section("Slices of bytes");
    bytes::search(report, "byte search, position", |text, needle| same::position(text, needle));
    bytes::search(report, "byte search, mask_bits", search);
    bytes::count(report, "count a byte, count", |text, needle| same::count(text, needle));
    bytes::count(report, "count a byte, mask_bits", count);
    bytes::multiply(report, "multiply bytes, map", |a, b, out| multiply::map(a, b, out));
    bytes::polynomial(report, "byte polynomial, map", polynomial::map);
    bytes::grey(report, "RGB to grey, load_interleaved", grey);
}
