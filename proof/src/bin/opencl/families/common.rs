//! Common functions. `degrees` and `radians` are with the math functions.

use gentype::prelude::*;
use gentype_proof::call::{Row, Signature};
use gentype_proof::contract::operand_values;
use gentype_proof::oracle::number::exact;
use gentype_tests::format::{FLOAT, Format};
use gentype_tests::reference::intrinsics::{nearest, value};
use rug::Float;

use crate::case::{Case, case, seeded};

/// Operands spread evenly over their ranges, since the limits are absolute.
fn spread(signature: Signature, ranges: [(f64, f64); 3]) -> Vec<Row> {
    seeded(signature, |at, format, random| {
        let (low, high) = ranges[at];
        nearest(format, low + (high - low) * (random.bits() as f64 / u64::MAX as f64))
    })
}

/// Only float has a limit. The others get 8 of their own epsilons.
fn within(case: Case, float_limit: f64, truth: fn([Float; 3]) -> Float) -> Case {
    let (signature, format): (_, Format) = (case.signature, case.signature.results[0].format);
    let epsilon = 0.5f64.powi(format.fraction_bits() as i32);
    let limit = if format == FLOAT { float_limit } else { 8.0 * epsilon };
    case.judge(move |rows, results, lane| {
        let truth = truth(operand_values(signature, rows[lane]).map(exact));
        (truth - value(format, results[lane][0])).abs() <= limit
    })
}

/// It is undefined for a weight outside 0 to 1.
fn blend(case: Case) -> Case {
    let case = case.inputs(|signature| spread(signature, [(-1.0, 1.0), (-1.0, 1.0), (0.0, 1.0)]));
    within(case, 1e-3, |[x, y, weight]| (y - &x) * weight + x)
}

/// It is undefined for a NaN, and for edges out of order.
fn ramp(case: Case) -> Case {
    let case = case.inputs(|signature| spread(signature, [(-4.0, 0.9), (1.0, 4.0), (-5.0, 5.0)]));
    within(case, 1e-5, |[low, high, x]| {
        let ratio = ((x - &low) / (high - low)).clamp(&0, &1);
        ratio.clone().square() * (3.0 - ratio * 2.0)
    })
}

fn threshold(case: Case) -> Case {
    let (signature, format) = (case.signature, case.signature.results[0].format);
    case.judge(move |rows, results, lane| {
        let [edge, x] = operand_values(signature, rows[lane]);
        results[lane][0] == nearest(format, if x < edge { 0.0 } else { 1.0 })
    })
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for_each_type! {
        types(all), widths(1, 3);
        cases.extend([
            case!(min(a: Gen, b: Gen)),
            case!(max(a: Gen, b: Gen)),
            case!(clamp(a: Gen, b: Gen, c: Gen)),
        ]);
    }
    for_each_type! {
        types(all), widths(3);
        cases.extend([
            case!(min(a: Gen, b: Gen::Elem)),
            case!(max(a: Gen, b: Gen::Elem)),
            case!(clamp(a: Gen, b: Gen::Elem, c: Gen::Elem)),
        ]);
    }
    for_each_type! {
        types(floats), widths(1, 3);
        cases.extend([
            case!(sign(a: Gen)),
            threshold(case!(step(a: Gen, b: Gen))),
            blend(case!(mix(a: Gen, b: Gen, c: Gen))),
            ramp(case!(smoothstep(a: Gen, b: Gen, c: Gen))),
        ]);
    }
    for_each_type! {
        types(floats), widths(3);
        cases.extend([
            threshold(case!(step(a: Gen::Elem, b: Gen))),
            blend(case!(mix(a: Gen, b: Gen, c: Gen::Elem))),
            ramp(case!(smoothstep(a: Gen::Elem, b: Gen::Elem, c: Gen))),
        ]);
    }
    cases
}
