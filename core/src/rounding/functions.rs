//! The elementary functions, with the mode as an argument and in the name.

use super::elementary::{Evaluate, evaluate, functions};
use crate::types::mode::{Rounding, Rte, Rtn, Rtp, Rtz, each_mode};

/// The types that [`exp_rtp`] and the other correctly rounded functions take, as a bound for generic
/// code. [`GenFloat`](crate::GenFloat) includes it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a scalar or vector of `f16`, `f32` or `f64`",
    label = "no overload matches",
    note = "for a vector of a generic `T`, add a bound such as `where Vector<T, 16>: GenFloat<Elem = T>`"
)]
pub trait Elementary: Evaluate {}

#[diagnostic::do_not_recommend]
impl<V: Evaluate> Elementary for V {}

/// Calls a macro with each function's steps, description and five names.
macro_rules! each_function {
    ($define:ident) => {
        $define! {
            Exp "`e^x`": exp_rounded, exp_rte exp_rtz exp_rtp exp_rtn;
            Exp2 "`2^x`": exp2_rounded, exp2_rte exp2_rtz exp2_rtp exp2_rtn;
            Exp10 "`10^x`": exp10_rounded, exp10_rte exp10_rtz exp10_rtp exp10_rtn;
            Expm1 "`e^x - 1`": expm1_rounded, expm1_rte expm1_rtz expm1_rtp expm1_rtn;
            Log "`ln x`": log_rounded, log_rte log_rtz log_rtp log_rtn;
            Log2 "`log2 x`": log2_rounded, log2_rte log2_rtz log2_rtp log2_rtn;
            Log10 "`log10 x`": log10_rounded, log10_rte log10_rtz log10_rtp log10_rtn;
            Log1p "`ln(1 + x)`": log1p_rounded, log1p_rte log1p_rtz log1p_rtp log1p_rtn;
            Sin "`sin x`": sin_rounded, sin_rte sin_rtz sin_rtp sin_rtn;
            Cos "`cos x`": cos_rounded, cos_rte cos_rtz cos_rtp cos_rtn;
            Tan "`tan x`": tan_rounded, tan_rte tan_rtz tan_rtp tan_rtn;
            Asin "`asin x`": asin_rounded, asin_rte asin_rtz asin_rtp asin_rtn;
            Acos "`acos x`": acos_rounded, acos_rte acos_rtz acos_rtp acos_rtn;
            Atan "`atan x`": atan_rounded, atan_rte atan_rtz atan_rtp atan_rtn;
            Sinh "`sinh x`": sinh_rounded, sinh_rte sinh_rtz sinh_rtp sinh_rtn;
            Cosh "`cosh x`": cosh_rounded, cosh_rte cosh_rtz cosh_rtp cosh_rtn;
            Tanh "`tanh x`": tanh_rounded, tanh_rte tanh_rtz tanh_rtp tanh_rtn;
            Cbrt "`∛x`": cbrt_rounded, cbrt_rte cbrt_rtz cbrt_rtp cbrt_rtn;
        }
    };
}
pub(crate) use each_function;

macro_rules! define {
    ($($steps:ident $what:literal: $generic:ident, $($name:ident)*;)*) => {
        $(
            #[doc = concat!($what, ", rounded once in the given mode.")]
            #[inline(always)]
            #[must_use]
            pub fn $generic<V: Elementary, R: Rounding>(x: V, mode: R) -> V {
                evaluate::<V, functions::$steps, R>(x, mode)
            }
            each_mode!(define!(@named $generic $what); $($name)*);
        )*

        /// For the prelude, which leaves out those that take a mode.
        pub(crate) mod suffixed {
            pub use super::{$($($name),*),*};
        }
    };
    (@named $generic:ident $what:literal; $name:ident, $mode:ident, $how:literal) => {
        #[doc = concat!($what, ", rounded once ", $how, ".")]
        #[inline(always)]
        #[must_use]
        pub fn $name<V: Elementary>(x: V) -> V {
            $generic(x, $mode)
        }
    };
}

each_function!(define);
