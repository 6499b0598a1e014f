//! Every conversion, in each mode, with the reference of the conformance tests as the judge.

use gentype::prelude::*;
use gentype_proof::call::{Row, Signature};
use gentype_proof::oracle::with_fourth;
use gentype_tests::check::Expected;
use gentype_tests::format::Format;
use gentype_tests::inputs;
use gentype_tests::reference::{self, Mode};

use crate::case::{Case, case};

/// The mode that a name ends in.
pub fn named_mode(name: &str) -> Option<Mode> {
    let mut modes = ["_rte", "_rtz", "_rtp", "_rtn"].into_iter().zip(Mode::ALL);
    modes.find(|(suffix, _)| name.ends_with(suffix)).map(|(_, mode)| mode)
}

pub fn convertibles(signature: Signature) -> Vec<Row> {
    inputs::convertibles(signature.operands[0].format).into_iter().map(with_fourth).collect()
}

fn judged(case: Case) -> Case {
    let (from, to) = (case.signature.operands[0].format, case.signature.results[0].format);
    let default = if let Format::Float(_) = to { Mode::NearestEven } else { Mode::TowardZero };
    let (mode, saturate) = (named_mode(&case.name).unwrap_or(default), case.name.contains("_sat"));
    case.inputs(convertibles).judge(move |rows, results, lane| {
        let expected = reference::convert(from, to, rows[lane][0], mode, saturate);
        // A conversion to the same type is a copy, so a signalling NaN stays one.
        let is_copy = from == to && results[lane][0] == rows[lane][0];
        is_copy || Expected::Value(expected).admits(to, results[lane][0])
    })
}

/// The conversions with these names, from each element type at the width of `$To`.
macro_rules! from_each {
    ($cases:ident, $To:ty: $($name:ident)+) => {$(
        from_each!($cases, $To, $name: i8 u8 i16 u16 i32 u32 i64 u64 f16 f32 f64);
    )+};
    ($cases:ident, $To:ty, $name:ident: $($From:ident)+) => {
        $cases.extend([$(judged(case!($name(a: gentype::With<$To, $From>)))),+])
    };
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for_each_type! {
        types(all), widths(1, 4);
        from_each!(cases, Gen: [<convert_ $name>] [<convert_ $name _rte>] [<convert_ $name _rtz>]);
        from_each!(cases, Gen: [<convert_ $name _rtp>] [<convert_ $name _rtn>]);
    }
    for_each_type! {
        types(integers), widths(1, 4);
        from_each!(cases, Gen: [<convert_ $name _sat>] [<convert_ $name _sat_rte>]);
        from_each!(cases, Gen: [<convert_ $name _sat_rtz>] [<convert_ $name _sat_rtp>]);
        from_each!(cases, Gen: [<convert_ $name _sat_rtn>]);
    }
    cases
}
