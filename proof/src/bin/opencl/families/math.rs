//! Math functions, on the operands of the `mpfr` program and with MPFR as the judge.

use gentype::prelude::*;
use gentype_proof::call::Call;
use gentype_proof::oracle::Oracle;
use gentype_proof::{
    call, each_half_function, each_math_function, each_native_function, math_call,
};

use crate::case::{Case, SEEDED};

fn judged(name: &'static str, call: Call) -> Case {
    let oracle = Oracle::new(name, call.signature);
    let inputs = move |_| {
        let rows = oracle.fixed_rows().into_iter().chain(oracle.seeded_rows(0, SEEDED));
        rows.filter(|&row| oracle.covers(row)).collect()
    };
    Case::of(name, call)
        .inputs(inputs)
        .judge(move |rows, results, lane| oracle.error(rows[lane], results[lane]) <= oracle.limit())
}

macro_rules! push {
    ($cases:ident, $name:ident, $shape:ident, $($V:ty),+) => {
        $cases.extend([$(judged(stringify!($name), math_call!(outside, $name, $V, $shape))),+])
    };
}

pub fn full() -> Vec<Case> {
    let mut cases = Vec::new();
    macro_rules! every_type {
        ($name:ident, $shape:ident) => {
            push!(cases, $name, $shape, f16, f32, f64, Half4, Float4, Double4)
        };
    }
    each_math_function!(every_type);
    for_each_type! {
        types(floats), widths(4);
        cases.extend([
            judged("fmin", call!(outside, |x: Gen, y: Gen::Elem| (fmin(x, y),))),
            judged("fmax", call!(outside, |x: Gen, y: Gen::Elem| (fmax(x, y),))),
            judged("ldexp", call!(outside, |x: Gen, n: i32| (ldexp(x, n),))),
        ]);
    }
    cases
}

macro_rules! float_family {
    ($family:ident, $each:ident) => {
        pub fn $family() -> Vec<Case> {
            let mut cases = Vec::new();
            macro_rules! floats {
                ($name:ident, $shape:ident) => {
                    push!(cases, $name, $shape, f32, Float4)
                };
            }
            $each!(floats);
            cases
        }
    };
}

float_family!(half, each_half_function);
float_family!(native, each_native_function);
