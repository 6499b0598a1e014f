//! Math functions, beside SLEEF and libmvec.

use bytemuck::Pod;
use gentype::Primitive;
use gentype_benches::data::inputs_of;
use gentype_benches::report::{Agreement, Limit, Report};

use crate::peers::libraries::Function;

const BYTES: usize = 8192;
/// The two sides' limits, added.
const WITHIN_LIMITS: Agreement = Agreement::Ulps(8);

pub const ANGLES: [f64; 2] = [-10.0, 10.0];

/// The first operand is from `low` to `high`, and the second suits a power.
pub fn function<T: Primitive + Pod>(
    report: &mut Report,
    name: &str,
    [low, high]: [f64; 2],
    limit: Limit,
    [ours, sleef, glibc]: [Function<T>; 3],
) {
    let ([x, ..], [_, y, _]) = (inputs_of(BYTES, low, high), inputs_of(BYTES, -5.0, 5.0));
    report.race(
        name,
        [x.len(); 2],
        &|out| ours(&x, &y, out),
        &[
            ("SLEEF", WITHIN_LIMITS, &|out| sleef(&x, &y, out)),
            ("libmvec", WITHIN_LIMITS, &|out| glibc(&x, &y, out)),
        ],
        limit,
    );
}

/// The output has all the sines, and then all the cosines.
pub fn sincos(
    report: &mut Report,
    name: &str,
    ours: Function<f32>,
    (peer, theirs): (&str, Function<f32>),
    limit: Limit,
) {
    let [x, ..] = inputs_of(BYTES, ANGLES[0], ANGLES[1]);
    report.race(
        name,
        [2 * x.len(), x.len()],
        &|out| ours(&x, &x, out),
        &[(peer, WITHIN_LIMITS, &|out| theirs(&x, &x, out))],
        limit,
    );
}
