//! The six operations, each one instruction with the mode in it.

use super::convert::{narrow, same, widen};
use super::{in_mode, instruction};
use crate::Scalar;
use crate::types::cast::cast;
use crate::types::lane::Kind;
use crate::types::mode::{Mode, Operation};

macro_rules! operations {
    ($($name:ident: $float:ty, $suffix:literal, $class:ident;)*) => {$(
        #[inline(always)]
        fn $name(operation: Operation, mode: Mode, [a, b, c]: [$float; 3]) -> $float {
            macro_rules! binary {
                ($instruction:literal) => {
                    in_mode!(mode, $instruction, concat!($suffix, " {0}, {1}, {2};"), $class; $class a, $class b)
                };
            }
            match operation {
                Operation::Add => binary!("add"),
                Operation::Sub => binary!("sub"),
                Operation::Mul => binary!("mul"),
                Operation::Div => binary!("div"),
                Operation::Sqrt => in_mode!(mode, "sqrt", concat!($suffix, " {0}, {1};"), $class; $class a),
                Operation::Fma => in_mode!(
                    mode, "fma", concat!($suffix, " {0}, {1}, {2}, {3};"), $class; $class a, $class b, $class c
                ),
            }
        }
    )*};
}

operations! {
    float: f32, ".f32", reg32;
    double: f64, ".f64", reg64;
}

/// Takes any float. Halves go through floats: two roundings in one direction are as good as one,
/// and to nearest that holds for all but `fma`.
#[inline(always)]
pub fn lane<T: Scalar>(operation: Operation, mode: Mode, [a, b, c]: [T; 3]) -> T {
    match T::LANE_KIND {
        Kind::Half if operation == Operation::Fma && mode == Mode::NearestEven => {
            same(super::half::single(same(a), same(b), same(c), operation))
        }
        Kind::Half => {
            let floats = [widen(same(a)), widen(same(b)), widen(same(c))];
            same(narrow(float(operation, mode, floats), mode))
        }
        Kind::Float => cast(float(operation, mode, [cast(a), cast(b), cast(c)])),
        _ => cast(double(operation, mode, [cast(a), cast(b), cast(c)])),
    }
}
