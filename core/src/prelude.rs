//! The types, built-ins and macros, for one glob import.

/// Generated code finds the library by this name, whatever the dependency is called.
#[doc(hidden)]
pub use crate as gentype;
#[doc(no_inline)]
pub use crate::builtins::{
    common::{clamp, degrees, max, min, mix, radians, sign, smoothstep, step},
    constants::*,
    convert::{convert, convert_rounded, convert_sat, convert_sat_rounded, named::*},
    geometric::{
        cross, distance, dot, fast_distance, fast_length, fast_normalize, length, normalize,
    },
    integer::{
        abs, abs_diff, add_sat, bit_reverse, bitfield_extract_signed, bitfield_extract_unsigned,
        bitfield_insert, clz, ctz, dot_4x8packed_ss_int, dot_4x8packed_su_int,
        dot_4x8packed_us_int, dot_4x8packed_uu_uint, dot_acc_sat, dot_acc_sat_4x8packed_ss_int,
        dot_acc_sat_4x8packed_su_int, dot_acc_sat_4x8packed_us_int, dot_acc_sat_4x8packed_uu_uint,
        hadd, mad_hi, mad_sat, mad24, mul_hi, mul24, popcount, rhadd, rotate, sub_sat, upsample,
    },
    load_store::*,
    math::{
        ceil, copysign, erfc, exp2, fabs, fdim, floor, fma, fmax, fmin, fmod, fract, frexp, ilogb,
        ldexp, lgamma, lgamma_r, log2, logb, mad, maxmag, minmag, modf, nan, nextafter, remainder,
        remquo, rint, round, rsqrt, sqrt, tgamma, trunc,
    },
    reinterpret::named::*,
    relational::{
        all, any, bitselect, isequal, isfinite, isgreater, isgreaterequal, isinf, isless,
        islessequal, islessgreater, isnan, isnormal, isnotequal, isordered, isunordered, select,
        signbit,
    },
    shuffle::{shuffle, shuffle2, vec_step},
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
