//! Geometric functions, with MPFR as the judge.

use gentype::prelude::*;
use gentype_proof::call::{Row, Signature};
use gentype_proof::contract::operand_values;
use gentype_proof::oracle::number::{exact, precise};
use gentype_tests::format::{FLOAT, Format, HALF};
use gentype_tests::inputs::{self, Random};
use gentype_tests::reference::intrinsics::value;
use rug::Float;

use crate::case::{Case, SEEDED, case};

/// Vectors whose lanes are of like size. Products and the `fast_` forms are undefined once a square
/// leaves the range. The others must survive that, and get edge values too.
fn vectors(signature: Signature, whole_range: bool) -> Vec<Row> {
    let (format, mut random, mut rows) = (signature.operands[0].format, Random(22), Vec::new());
    let (edges, bias) = (inputs::edges(format), format.bias() as u32);
    while rows.len() < SEEDED {
        let reach = if whole_range { bias + format.fraction_bits() } else { bias / 4 };
        let (size, has_edges) = (random.offset(reach), whole_range && random.below(4) == 0);
        let mut lane = || match random.below(2 * edges.len() as u64) as usize {
            choice if has_edges && choice < edges.len() => edges[choice],
            _ => {
                let exponent = size + random.offset(2);
                random.float_near(format, exponent)
            }
        };
        rows.extend((0..signature.width()).map(|_| [lane(), lane(), 0, 0]));
    }
    rows
}

/// In ulp, for `n` lanes.
fn limit(name: &str, format: Format, n: f64) -> f64 {
    match (name, format) {
        ("length", HALF) => 0.25 + n / 2.0,
        ("length", FLOAT) => 2.75 + n / 2.0,
        ("length", _) => 5.5 + n,
        ("distance", HALF) => 2.0 * n,
        ("distance", FLOAT) => 2.5 + 2.0 * n,
        ("distance", _) => 5.5 + 2.0 * n,
        ("normalize", HALF) => 1.0 + n,
        ("normalize", FLOAT) => 2.0 + n,
        ("normalize", _) => 4.5 + n,
        ("fast_length", _) => 8191.5 + n,
        ("fast_distance", _) => 8191.5 + 2.0 * n,
        _ => 8192.0 + n,
    }
}

fn norm(lanes: impl Iterator<Item = Float>) -> Float {
    lanes.fold(exact(0.0), |sum, lane| sum + lane.square()).sqrt()
}

fn direction(lanes: &[f64], lane: usize) -> Float {
    let is_unbounded = lanes.iter().any(|x| x.is_infinite());
    let tamed = |&x: &f64| match x {
        _ if !is_unbounded => exact(x),
        _ if x.is_infinite() => exact(x.signum()),
        _ => exact(0.0 * x),
    };
    let length = norm(lanes.iter().map(tamed));
    if length.is_zero() { exact(lanes[lane]) } else { tamed(&lanes[lane]) / length }
}

/// For lengths, distances and directions.
fn relative(case: Case) -> Case {
    let (name, signature) = (case.name.clone(), case.signature);
    let (format, whole_range) = (signature.operands[0].format, !name.starts_with("fast_"));
    case.inputs(move |signature| vectors(signature, whole_range)).judge(
        move |rows, results, lane| {
            let pairs = Vec::from_iter(rows.iter().map(|&row| operand_values(signature, row)));
            let offsets = || pairs.iter().map(|&[a, b]| exact(a) - b);
            let truth = match name.trim_start_matches("fast_") {
                "normalize" => direction(&Vec::from_iter(pairs.iter().map(|pair| pair[0])), lane),
                // `hypot` would let the infinity win, and the formula the NaN.
                _ if offsets().any(|x| x.is_infinite()) && results[0][0] == format.infinity() => {
                    return true;
                }
                _ => norm(offsets()),
            };
            precise(&truth).error(format, results[lane][0])
                <= limit(&name, format, rows.len() as f64)
        },
    )
}

/// For `dot` and `cross`, whose limits are in epsilons of the largest operand's square.
fn absolute(case: Case) -> Case {
    let (is_dot, signature) = (case.name == "dot", case.signature);
    let format = signature.operands[0].format;
    case.inputs(|signature| vectors(signature, false)).judge(move |rows, results, lane| {
        let pairs = Vec::from_iter(rows.iter().map(|&row| operand_values::<2>(signature, row)));
        let product = |i: usize, j: usize| exact(pairs[i][0]) * pairs[j][1];
        let (next, last) = ((lane + 1) % 3, (lane + 2) % 3);
        let (truth, epsilons) = match lane {
            _ if is_dot => {
                ((0..rows.len()).fold(exact(0.0), |sum, i| sum + product(i, i)), 2 * rows.len() - 1)
            }
            3 => (exact(0.0), 0),
            _ => (product(next, last) - product(last, next), 3),
        };
        let largest = pairs.as_flattened().iter().fold(0.0, |largest, x| x.abs().max(largest));
        let limit = (exact(largest).square() * epsilons) >> format.fraction_bits();
        (truth - value(format, results[lane][0])).abs() <= limit
    })
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for_each_type! {
        types(floats), widths(1, 2, 3, 4);
        cases.extend([
            absolute(case!(dot(a: Gen, b: Gen))),
            relative(case!(length(a: Gen))),
            relative(case!(distance(a: Gen, b: Gen))),
            relative(case!(normalize(a: Gen))),
        ]);
    }
    for_each_type! {
        types(floats), widths(3, 4);
        cases.push(absolute(case!(cross(a: Gen, b: Gen))));
    }
    for_each_type! {
        types(f32), widths(1, 2, 3, 4);
        cases.extend([
            relative(case!(fast_length(a: Gen))),
            relative(case!(fast_distance(a: Gen, b: Gen))),
            relative(case!(fast_normalize(a: Gen))),
        ]);
    }
    cases
}
