//! Loops over bytes.

use gentype_benches::report::Agreement::SameBits;
use gentype_benches::report::Report;

use super::{inputs, race};
use crate::peers::{bytes, plain};

const LENGTH: usize = 8192;

type Find = fn(&[u8], u8) -> Option<usize>;

/// In whole vectors.
pub fn find(report: &mut Report, name: &str, ours: Find) {
    find_near_the_end(report, name, LENGTH, ours);
}

/// In an odd number of bytes, with the needle among those left over.
pub fn search(report: &mut Report, name: &str, ours: Find) {
    find_near_the_end(report, name, LENGTH + 5, ours);
}

fn find_near_the_end(report: &mut Report, name: &str, length: usize, ours: Find) {
    let [mut text, ..] = inputs(length, 32.0, 127.0);
    text[length - 3] = b'\n';
    let sides = [ours, bytes::find, plain::find];
    race(report, name, [1, length], SameBits, sides, |side, out| {
        out[0] = side(&text, b'\n').unwrap_or(usize::MAX) as u64;
    });
}

pub fn count(report: &mut Report, name: &str, ours: fn(&[u8], u8) -> usize) {
    let [text, ..] = inputs(2 * LENGTH, 0.0, 40.0);
    let sides = [ours, bytes::count, plain::count];
    race(report, name, [1, text.len()], SameBits, sides, |side, out| {
        out[0] = side(&text, b'\n') as u64;
    });
}

pub fn multiply(report: &mut Report, name: &str, ours: fn(&[u8], &[u8], &mut [u8])) {
    let [a, b, _] = inputs(LENGTH, 0.0, 256.0);
    let sides = [ours, bytes::multiply, plain::multiply];
    race(report, name, [LENGTH; 2], SameBits, sides, |side, out| side(&a, &b, out));
}

pub fn polynomial(report: &mut Report, name: &str, ours: fn(&[u8], &mut [u8])) {
    let [xs, ..] = inputs(LENGTH, 0.0, 256.0);
    let sides = [ours, bytes::polynomial, plain::polynomial];
    race(report, name, [LENGTH; 2], SameBits, sides, |side, out| side(&xs, out));
}

type Brighten = fn(&[i8], i8, &mut [i8]);

/// A second row has another spelling of ours as the peer, which leaves out the cost of 16 lanes.
pub fn brighten(report: &mut Report, name: &str, ours: Brighten, other: (&str, Brighten)) {
    let [xs, ..] = inputs(LENGTH, -128.0, 128.0);
    let sides = [ours, bytes::brighten, plain::brighten];
    race(report, name, [LENGTH; 2], SameBits, sides, |side, out| side(&xs, 40, out));
    report.race(
        &format!("{name} and {}", other.0),
        [LENGTH; 2],
        &|out| ours(&xs, 40, out),
        &[(other.0, SameBits, &|out| other.1(&xs, 40, out))],
        super::LIMIT,
    );
}

pub fn grey(report: &mut Report, name: &str, ours: fn(&[u8], &mut [u8])) {
    const PIXELS: usize = 4096;
    let [rgb, ..] = inputs(3 * PIXELS, 0.0, 256.0);
    let sides = [ours, bytes::grey, plain::grey];
    race(report, name, [PIXELS; 2], SameBits, sides, |side, out| side(&rgb, out));
}
