//! Loads and stores, at an offset into sixteen elements. Halves travel as `ushort`, because a
//! runtime has these functions even if it has no arithmetic on halves.

use gentype::prelude::*;
use gentype_proof::call;
use gentype_proof::call::{Row, Signature};
use gentype_tests::format::HALF;
use gentype_tests::inputs;

use super::conversions::convertibles;
use crate::case::{Case, SEEDED, type_name};

const OFFSET: usize = 1;

/// A load of `a`, whose elements the runtime sees as `element`.
fn load(case: Case, element: &str) -> Case {
    let body = format!("r = {}({OFFSET}, (global {element} *)&a_buffer[i]);", case.name);
    case.body(body)
}

/// A store of `a` over a copy of `b`.
fn store(case: Case, element: &str) -> Case {
    let name = &case.name;
    let body = format!("{name}(a, {OFFSET}, (global {element} *)&b_buffer[i]); r = b_buffer[i];");
    case.body(body)
}

/// Enough rows that each input comes to every lane of a call.
fn in_every_lane(rows: Vec<Row>) -> Vec<Row> {
    let odd = rows.len() - 1 + rows.len() % 2;
    rows[..odd].repeat(16)
}

fn halves(_: Signature) -> Vec<Row> {
    let singles = inputs::sampled_singles(HALF, SEEDED / 8).into_iter();
    in_every_lane(singles.map(|[a, ..]| [a, 0, 0, 0]).collect())
}

fn narrowed(signature: Signature) -> Vec<Row> {
    let numbered = convertibles(signature).into_iter().zip(0..);
    in_every_lane(numbered.map(|([a, ..], b)| [a, b, 0, 0]).collect())
}

/// Gives the stored halves their type back, so that any NaN matches another.
fn holding_halves(case: Case) -> Case {
    Case { nan_format: Some(HALF), ..case }
}

macro_rules! half_forms {
    ($cases:ident, $V:ty, $load:ident: $($store:ident)+) => {
        let call = call!(outside, |a: UShort16| ($load(OFFSET, as_half16(a).lanes()),));
        $cases.push(load(Case::of(stringify!($load), call), "half").inputs(halves));
        $(
            half_forms!($cases, $store, $V);
            half_forms!($cases, $store, gentype::With<$V, f64>);
        )+
    };
    ($cases:ident, $store:ident, $V:ty) => {
        let call = call!(outside, |a: $V, b: UShort16| {
            let mut memory = as_half16(b);
            $store(a, OFFSET, memory.lanes_mut());
            (as_ushort16(memory),)
        });
        let case = store(Case::of(stringify!($store), call), "half");
        $cases.push(holding_halves(case).inputs(narrowed));
    };
}

pub fn cases() -> Vec<Case> {
    let mut cases = Vec::new();
    for_each_type! {
        types(all), widths(3, 8);
        let element = type_name(call::Type::of::<Gen::Elem>());
        let call = call!(outside, |a: Vector<Gen::Elem, 16>| ([<vload $width>](OFFSET, a.lanes()),));
        cases.push(load(Case::of("vload$width", call), &element));
        let call = call!(outside, |a: Gen, b: Vector<Gen::Elem, 16>| {
            let mut memory = b;
            [<vstore $width>](a, OFFSET, memory.lanes_mut());
            (memory,)
        });
        cases.push(store(Case::of("vstore$width", call), &element));
    }
    for_each_type! {
        types(f32), widths(1, 3, 8);
        half_forms!(cases, Gen, [<vload_half $width>]: [<vstore_half $width>]
            [<vstore_half $width _rte>] [<vstore_half $width _rtz>]
            [<vstore_half $width _rtp>] [<vstore_half $width _rtn>]);
    }
    for_each_type! {
        types(f32), widths(3, 8);
        half_forms!(cases, Gen, [<vloada_half $width>]: [<vstorea_half $width>]
            [<vstorea_half $width _rte>] [<vstorea_half $width _rtz>]
            [<vstorea_half $width _rtp>] [<vstorea_half $width _rtn>]);
    }
    cases
}
