//! The types, built-ins and macros, for one glob import.

/// Generated code finds the library by this name, whatever the dependency is called.
#[doc(hidden)]
pub use crate as gentype;
#[doc(no_inline)]
pub use crate::builtins::{
    common::{clamp, max, min},
    convert::{convert, convert_rounded, convert_sat, convert_sat_rounded, named::*},
    integer::mul_hi,
    load_store::*,
    math::{
        ceil, copysign, exp2, fabs, floor, fma, frexp, ldexp, log2, mad, rint, rsqrt, sqrt, trunc,
    },
    reinterpret::named::*,
    relational::{all, any, bitselect, isfinite, isinf, isnan, select},
};
#[doc(no_inline)]
pub use crate::rounding::named::functions::*;
#[doc(no_inline)]
pub use crate::types::aliases::*;
#[cfg(feature = "std")]
#[doc(no_inline)]
pub use crate::{
    Element, kernel,
    kernel::builtins::{
        atomic::functions::*,
        collective::functions::*,
        copy::{Event, functions::*},
        sub_group::*,
        sync::*,
        work_item::*,
    },
    kernel::{Element, Global, Local, Memory, NdRange, PerGroup},
    local,
};
#[doc(no_inline)]
pub use crate::{
    GenFloat, GenInteger, GenNumber, Gentype, Isa, Primitive, Vector, dispatch, f16, for_each_type,
    overload, swizzle, wrap,
};
