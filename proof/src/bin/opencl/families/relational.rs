//! Tests, and the functions that only move bits.

use gentype::prelude::*;

use crate::case::{Case, case};

/// Holds the runtime to our very bits, those of a NaN too.
fn bit_for_bit(case: Case) -> Case {
    Case { nan_format: None, ..case }
}

pub fn tests_and_choices() -> Vec<Case> {
    let mut cases = Vec::new();
    for_each_type! {
        types(floats), widths(1, 3);
        cases.extend([
            case!(isequal(a: Gen, b: Gen)),
            case!(isnotequal(a: Gen, b: Gen)),
            case!(isgreater(a: Gen, b: Gen)),
            case!(isgreaterequal(a: Gen, b: Gen)),
            case!(isless(a: Gen, b: Gen)),
            case!(islessequal(a: Gen, b: Gen)),
            case!(islessgreater(a: Gen, b: Gen)),
            case!(isordered(a: Gen, b: Gen)),
            case!(isunordered(a: Gen, b: Gen)),
            case!(isfinite(a: Gen)),
            case!(isinf(a: Gen)),
            case!(isnan(a: Gen)),
            case!(isnormal(a: Gen)),
            case!(signbit(a: Gen)),
        ].map(Case::truth));
    }
    for_each_type! {
        types(signed), widths(1, 3);
        cases.extend([case!(any(a: Gen)), case!(all(a: Gen))].map(Case::truth));
    }
    for_each_type! {
        types(all), widths(1, 3);
        cases.extend([
            case!(bitselect(a: Gen, b: Gen, c: Gen)),
            case!(select(a: Gen, b: Gen, c: Gen::Signed)),
            case!(select(a: Gen, b: Gen, c: Gen::Unsigned)),
        ].map(bit_for_bit));
    }
    cases
}

/// The last operand indexes the lanes of the others, laid end to end.
fn picking(case: Case) -> Case {
    let (sources, width) = (case.signature.operands.len() - 1, case.signature.operands[0].width);
    case.judge(move |rows, results, lane| {
        let index = rows[lane][sources] as usize % (sources * width);
        results[lane][0] == rows[index % width][index / width]
    })
}

pub fn shuffles() -> Vec<Case> {
    let mut cases = Vec::new();
    for_each_type! {
        types(all), widths(scalar);
        cases.extend([
            case!(shuffle(a: Vector<Gen, 4>, b: Vector<Gen::Unsigned, 8>)),
            case!(shuffle(a: Vector<Gen, 16>, b: Vector<Gen::Unsigned, 2>)),
            case!(shuffle2(a: Vector<Gen, 2>, b: Vector<Gen, 2>, c: Vector<Gen::Unsigned, 16>)),
            case!(shuffle2(a: Vector<Gen, 8>, b: Vector<Gen, 8>, c: Vector<Gen::Unsigned, 4>)),
        ].map(bit_for_bit).map(picking));
    }
    cases
}
