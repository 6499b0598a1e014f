//! Integer functions, and those of the extensions for bit fields and dot products.

use gentype::prelude::*;
use gentype_proof::call::{Row, Signature};
use rug::Integer;

use crate::case::{Case, case, seeded};

fn saturated(case: Case) -> Case {
    let format = case.signature.results[0].format;
    let lowest = format.integer(format.top_bit()).min(0);
    case.judge(move |rows, results, lane| {
        let [a, b, c, _] = rows[lane].map(|bits| Integer::from(format.integer(bits)));
        let truth = (a * b + c).clamp(&lowest, &(lowest + i128::from(format.ones())));
        truth == format.integer(results[lane][0])
    })
}

pub fn arithmetic() -> Vec<Case> {
    let mut cases = Vec::new();
    for_each_type! {
        types(integers), widths(1, 8);
        cases.extend([
            case!(abs(a: Gen)),
            case!(clz(a: Gen)),
            case!(ctz(a: Gen)),
            case!(popcount(a: Gen)),
            case!(abs_diff(a: Gen, b: Gen)),
            case!(add_sat(a: Gen, b: Gen)),
            case!(sub_sat(a: Gen, b: Gen)),
            case!(hadd(a: Gen, b: Gen)),
            case!(rhadd(a: Gen, b: Gen)),
            case!(mul_hi(a: Gen, b: Gen)),
            case!(rotate(a: Gen, b: Gen)),
            case!(mad_hi(a: Gen, b: Gen, c: Gen)),
            saturated(case!(mad_sat(a: Gen, b: Gen, c: Gen))),
        ]);
    }
    for_each_type! {
        types(i8, u8, i16, u16, i32, u32), widths(1, 8);
        cases.push(case!(upsample(a: Gen, b: Gen::Unsigned)));
    }
    for_each_type! {
        types(i32, u32), widths(1, 8);
        cases.extend([case!(mul24(a: Gen, b: Gen)), case!(mad24(a: Gen, b: Gen, c: Gen))]);
    }
    cases
}

/// The last two operands are the offset and the length of a field. One that does not fit its lane
/// is undefined.
fn fields(signature: Signature) -> Vec<Row> {
    let (bits, mut offset) = (u64::from(signature.operands[0].format.bits()), 0);
    seeded(signature, |at, format, random| match signature.operands.len() - at {
        2 => {
            offset = random.below(bits + 1);
            offset
        }
        1 => random.below(bits - offset + 1),
        _ => random.bits() & format.ones(),
    })
}

pub fn bit_operations() -> Vec<Case> {
    let mut cases = Vec::new();
    for_each_type! {
        types(integers), widths(1, 4);
        cases.extend([
            case!(bit_reverse(a: Gen)),
            case!(bitfield_insert(a: Gen, b: Gen, c: u32, d: u32)).inputs(fields),
            case!(bitfield_extract_signed(a: Gen, b: u32, c: u32)).inputs(fields),
            case!(bitfield_extract_unsigned(a: Gen, b: u32, c: u32)).inputs(fields),
        ]);
    }
    cases.into_iter().map(|case| case.needing("cl_khr_extended_bit_ops")).collect()
}

pub fn dot_products() -> Vec<Case> {
    let cases = [
        case!(dot(a: UChar4, b: UChar4)),
        case!(dot(a: Char4, b: Char4)),
        case!(dot(a: UChar4, b: Char4)),
        case!(dot(a: Char4, b: UChar4)),
        case!(dot_acc_sat(a: UChar4, b: UChar4, c: u32)),
        case!(dot_acc_sat(a: Char4, b: Char4, c: i32)),
        case!(dot_acc_sat(a: UChar4, b: Char4, c: i32)),
        case!(dot_acc_sat(a: Char4, b: UChar4, c: i32)),
        case!(dot_4x8packed_uu_uint(a: u32, b: u32)),
        case!(dot_4x8packed_ss_int(a: u32, b: u32)),
        case!(dot_4x8packed_us_int(a: u32, b: u32)),
        case!(dot_4x8packed_su_int(a: u32, b: u32)),
        case!(dot_acc_sat_4x8packed_uu_uint(a: u32, b: u32, c: u32)),
        case!(dot_acc_sat_4x8packed_ss_int(a: u32, b: u32, c: i32)),
        case!(dot_acc_sat_4x8packed_us_int(a: u32, b: u32, c: i32)),
        case!(dot_acc_sat_4x8packed_su_int(a: u32, b: u32, c: i32)),
    ];
    cases.map(|case| case.needing("cl_khr_integer_dot_product")).into()
}
