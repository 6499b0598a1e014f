//! The correctly rounded functions of slices, beside CORE-MATH and our own plain forms.

#[path = "../../../tests/tests/math/rounded/hard.rs"]
mod hard;

use std::process::ExitCode;

use bytemuck::Pod;
use gentype::{Primitive, slice};

use gentype_benches::data::inputs_of;
use gentype_benches::report::{Agreement, Limit, Report};

type Slices<T> = fn(&[T], &mut [T]);

/// Ours to nearest, ours upward, our plain form, and a loop of CORE-MATH's, which rounds to nearest.
type Sides<T> = [Slices<T>; 4];

struct Row {
    name: &'static str,
    range: [f64; 2],
    floats: Sides<f32>,
    doubles: Sides<f64>,
}

macro_rules! rows {
    ($($plain:ident $nearest:ident $upward:ident $float:ident on $range:expr;)*) => {
        [$(Row {
            name: stringify!($plain),
            range: $range,
            floats: [slice::$nearest, slice::$upward, slice::$plain, |xs, out| each(xs, out, core_math::$float)],
            doubles: [slice::$nearest, slice::$upward, slice::$plain, |xs, out| each(xs, out, core_math::$plain)],
        }),*]
    };
}

const ROWS: [Row; 18] = rows! {
    exp exp_rte exp_rtp expf on [-50.0, 50.0];
    exp2 exp2_rte exp2_rtp exp2f on [-50.0, 50.0];
    exp10 exp10_rte exp10_rtp exp10f on [-30.0, 30.0];
    expm1 expm1_rte expm1_rtp expm1f on [-5.0, 5.0];
    log log_rte log_rtp logf on [0.01, 1000.0];
    log2 log2_rte log2_rtp log2f on [0.01, 1000.0];
    log10 log10_rte log10_rtp log10f on [0.01, 1000.0];
    log1p log1p_rte log1p_rtp log1pf on [-0.9, 10.0];
    sin sin_rte sin_rtp sinf on [-10.0, 10.0];
    cos cos_rte cos_rtp cosf on [-10.0, 10.0];
    tan tan_rte tan_rtp tanf on [-10.0, 10.0];
    asin asin_rte asin_rtp asinf on [-1.0, 1.0];
    acos acos_rte acos_rtp acosf on [-1.0, 1.0];
    atan atan_rte atan_rtp atanf on [-5.0, 5.0];
    sinh sinh_rte sinh_rtp sinhf on [-5.0, 5.0];
    cosh cosh_rte cosh_rtp coshf on [-5.0, 5.0];
    tanh tanh_rte tanh_rtp tanhf on [-5.0, 5.0];
    cbrt cbrt_rte cbrt_rtp cbrtf on [-100.0, 100.0];
};

fn each<T: Copy>(xs: &[T], out: &mut [T], function: impl Fn(T) -> T) {
    out.iter_mut().zip(xs).for_each(|(out, &x)| *out = function(x));
}

/// Enough arguments for some to need a later step.
fn spread<T: Primitive + Pod>([low, high]: [f64; 2]) -> Vec<T> {
    let [xs, ..] = inputs_of::<T>(1 << 17, low, high);
    xs.to_vec()
}

/// What one table compares.
struct Table<T> {
    heading: &'static str,
    arguments: fn(&Row) -> Vec<T>,
    sides: fn(&Row) -> [Slices<T>; 2],
    peer: &'static str,
    agreement: Agreement,
    /// The least speed of each row, and of their mean.
    limits: [f64; 2],
}

impl<T: Primitive + Pod> Table<T> {
    fn run(self, report: &mut Report, label: &str) {
        report.section(self.heading);
        let speeds = Vec::from_iter(ROWS.iter().filter_map(|row| {
            let (xs, [ours, theirs]) = ((self.arguments)(row), (self.sides)(row));
            report.race(
                &format!("rounded {}, {label}", row.name),
                [xs.len(); 2],
                &|out| ours(&xs, out),
                &[(self.peer, self.agreement, &|out| theirs(&xs, out))],
                Limit::Speed(self.limits[0]),
            )
        }));
        report.mean(&speeds, self.limits[1]);
    }
}

fn main() -> ExitCode {
    gentype_benches::run(tables)
}

fn tables(report: &mut Report) {
    let floats = |sides, agreement| Table::<f32> {
        heading: "correctly rounded floats",
        arguments: |row| spread(row.range),
        sides,
        peer: "CORE-MATH",
        agreement,
        limits: [1.0, 3.0],
    };
    let doubles = |sides, agreement| Table::<f64> {
        heading: "correctly rounded doubles",
        arguments: |row| spread(row.range),
        sides,
        peer: "CORE-MATH",
        agreement,
        limits: [1.0, 2.0],
    };
    floats(|row| [row.floats[0], row.floats[3]], Agreement::SameBits).run(report, "float, nearest");
    floats(|row| [row.floats[1], row.floats[3]], Agreement::Ulps(1)).run(report, "float, upward");
    doubles(|row| [row.doubles[0], row.doubles[3]], Agreement::SameBits)
        .run(report, "double, nearest");
    doubles(|row| [row.doubles[1], row.doubles[3]], Agreement::Ulps(1))
        .run(report, "double, upward");

    let plain = |sides| Table {
        peer: "our plain form",
        limits: [0.0, 0.33],
        ..floats(sides, Agreement::Ulps(5))
    };
    plain(|row| [row.floats[0], row.floats[2]]).run(report, "float, nearest, beside plain");
    plain(|row| [row.floats[1], row.floats[2]]).run(report, "float, upward, beside plain");

    let hard = floats(|row| [row.floats[0], row.floats[3]], Agreement::SameBits);
    let arguments = |row: &Row| hard::hard_floats(row.name)[..3].repeat(32);
    Table { arguments, limits: [0.0; 2], ..hard }.run(report, "hard floats");
    let hard = doubles(|row| [row.doubles[0], row.doubles[3]], Agreement::SameBits);
    Table { arguments: near_ties, limits: [0.0; 2], ..hard }.run(report, "hard doubles");
}

/// Arguments that all need the last step.
fn near_ties(row: &Row) -> Vec<f64> {
    let (cases, ties) = hard::hard_cases(row.name);
    cases[..ties].iter().copied().cycle().take(64).collect()
}
