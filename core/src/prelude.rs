//! The types, built-ins and macros, for one glob import.
//!
//! It clashes with neither the standard prelude nor rayon's, and a name that you import or declare
//! yourself takes precedence. Only another glob with one of its names is ambiguous, such as
//! `std::cmp::*` with `min`. Then import that name from the one that you mean.
//!
//! ```
//! use gentype::prelude::*;
//! use std::cmp::max;
//!
//! assert_eq!(max("a", "b"), "b");
//! assert_eq!(min(Int2::new(1, 5), 3), Int2::new(1, 3));
//! ```

/// Generated code finds the library by this name, whatever the dependency is called.
#[doc(hidden)]
pub use crate as gentype;
#[doc(no_inline)]
pub use crate::builtins::{
    common::{clamp, degrees, max, min, mix, radians, sign, smoothstep, step},
    constants::*,
    convert::{
        SameWidth, convert, convert_rounded, convert_rte, convert_rtn, convert_rtp, convert_rtz,
        convert_sat, convert_sat_rounded, convert_sat_rte, convert_sat_rtn, convert_sat_rtp,
        convert_sat_rtz, named::*,
    },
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
    lanes::{
        compress, gather, load_interleaved, mask_bits, masked_gather, masked_load, masked_scatter,
        masked_store, reduce_add, reduce_and, reduce_max, reduce_min, reduce_mul, reduce_or,
        reduce_xor, scatter, store_interleaved,
    },
    load_store::*,
    math::{
        acos, acosh, acospi, asin, asinh, asinpi, atan, atan2, atan2pi, atanh, atanpi, cbrt, ceil,
        copysign, cos, cosh, cospi, erf, erfc, exp, exp2, exp10, expm1, fabs, fdim, floor, fma,
        fmax, fmin, fmod, fract, frexp, half_cos, half_divide, half_exp, half_exp2, half_exp10,
        half_log, half_log2, half_log10, half_powr, half_recip, half_rsqrt, half_sin, half_sqrt,
        half_tan, hypot, ilogb, ldexp, lgamma, lgamma_r, log, log1p, log2, log10, logb, mad,
        maxmag, minmag, modf, nan, native_cos, native_divide, native_exp, native_exp2,
        native_exp10, native_log, native_log2, native_log10, native_powr, native_recip,
        native_rsqrt, native_sin, native_sqrt, native_tan, nextafter, pow, pown, powr, remainder,
        remquo, rint, rootn, round, rsqrt, sin, sincos, sinh, sinpi, sqrt, tan, tanh, tanpi,
        tgamma, trunc,
    },
    reinterpret::named::*,
    relational::{
        all, any, bitselect, isequal, isfinite, isgreater, isgreaterequal, isinf, isless,
        islessequal, islessgreater, isnan, isnormal, isnotequal, isordered, isunordered, select,
        signbit,
    },
    shuffle::{shuffle, shuffle2, vec_step},
};
#[cfg(all(feature = "std", not(target_arch = "nvptx64")))]
#[doc(no_inline)]
pub use crate::kernel::LaunchError;
#[doc(no_inline)]
pub use crate::rounding::{Rte, Rtn, Rtp, Rtz, functions::suffixed::*, named::functions::*};
#[doc(no_inline)]
pub use crate::types::aliases::*;
#[cfg(feature = "std")]
#[doc(no_inline)]
pub use crate::{
    Element,
    kernel::builtins::{
        atomic::functions::*,
        collective::{Collective, IntegerCollective, functions::*},
        copy::{Event, functions::*},
        non_uniform::*,
        sub_group::*,
        sync::*,
        work_item::*,
    },
    kernel::{Element, Global, Local, Memory, NdRange, PerGroup},
    local,
    macros::kernel,
};
#[doc(no_inline)]
pub use crate::{
    GenFloat, GenInteger, GenNumber, Gentype, Isa, Primitive, Vector, bf16, dispatch, f16,
    for_each_type, overload, swizzle, wrap,
};
