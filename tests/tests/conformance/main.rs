//! Every overload against an independent reference, on every instruction set.

mod approximations;
mod bfloat;
mod common;
mod constants;
mod convert;
mod exact_math;
mod fma;
mod geometric;
mod integer;
mod intrinsics;
mod isa;
mod lanes;
mod load_store;
mod operators;
mod overloads;
mod relational;
mod rounding;
mod shuffle;
mod slice_folds;
mod slice_math;
mod slices;
mod sweeps;
mod vectors;
mod widths;

/// One test for each of the element types, in which `$T` is that type and `$format` its format.
macro_rules! per_element {
    ($test:ident, types($($set:ident),*), |$T:ident, $format:ident| $body:block) => {
        gentype::for_each_type! {
            types($($set),*), widths(scalar);
            #[test]
            fn [<$test _ $name>]() {
                type $T = Gen;
                let $format = <$T as gentype_tests::format::Raw>::FORMAT;
                $body
            }
        }
    };
}
use per_element;

/// Repeats a statement with `$V` as each width of the element `$T`.
macro_rules! each_width {
    ($V:ident of $T:ty => $body:expr) => {{
        { type $V = $T; $body; }
        crate::each_vector!($V of $T => $body);
    }};
}
use each_width;

macro_rules! each_vector {
    ($V:ident of $T:ty => $body:expr) => { crate::each_vector!($V of $T => $body; 2 3 4 8 16) };
    ($V:ident of $T:ty => $body:expr; $($lanes:literal)*) => {{
        $({ type $V = gentype::Vector<$T, $lanes>; $body; })*
    }};
}
use each_vector;

#[test]
fn every_other_instruction_set() {
    gentype_tests::check::rerun_on_other_instruction_sets();
}
