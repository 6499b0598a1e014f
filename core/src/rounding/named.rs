//! The functions that have the mode in their name.

use super::arithmetic::*;
use crate::overload;
use crate::types::mode::{Rte, Rtn, Rtp, Rtz, each_mode};

macro_rules! named {
    ($($generic:ident $operands:tt, $what:literal: $($name:ident $bound:ident),*;)*) => {
        $(each_mode!(named!(@one $generic $operands, $what); $($name)*);)*

        /// For the prelude, which leaves out the traits.
        pub mod functions {
            pub use super::{$($($name),*),*};
        }

        pub mod traits {
            pub use super::{$($($bound),*),*};
        }

        /// All the operations of this module, in all modes.
        pub trait EveryRounding: $($($bound +)*)* {}

        impl<V: $($($bound +)*)*> EveryRounding for V {}
    };
    (@one $generic:ident($($operand:ident),*), $what:literal; $name:ident, $mode:ident, $how:literal) => {
        #[doc = concat!($what, ", rounded once ", $how, ".")]
        #[must_use]
        #[overload(types(floats), any_width)]
        pub fn $name($($operand: Gen),*) -> Gen {
            $generic($($operand,)* $mode)
        }
    };
}

named! {
    add_rounded(a, b), "`a + b`": add_rte AddRte, add_rtz AddRtz, add_rtp AddRtp, add_rtn AddRtn;
    sub_rounded(a, b), "`a - b`": sub_rte SubRte, sub_rtz SubRtz, sub_rtp SubRtp, sub_rtn SubRtn;
    mul_rounded(a, b), "`a * b`": mul_rte MulRte, mul_rtz MulRtz, mul_rtp MulRtp, mul_rtn MulRtn;
    div_rounded(a, b), "`a / b`": div_rte DivRte, div_rtz DivRtz, div_rtp DivRtp, div_rtn DivRtn;
    sqrt_rounded(a), "The square root": sqrt_rte SqrtRte, sqrt_rtz SqrtRtz, sqrt_rtp SqrtRtp, sqrt_rtn SqrtRtn;
    fma_rounded(a, b, c), "`a * b + c`": fma_rte FmaRte, fma_rtz FmaRtz, fma_rtp FmaRtp, fma_rtn FmaRtn;
}
