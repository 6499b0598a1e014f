//! The constants that OpenCL C has as macros.
//!
//! A mathematical constant is the nearest double, or with `_F` the nearest float and with `_H` the
//! nearest half. The limits of an integer type have that type, and counts and exponents are `i32`.
//!
//! ```
//! use gentype::prelude::*;
//!
//! assert_eq!(Float2::new(1.0, 0.5) * M_PI_F, Float2::new(M_PI_F, M_PI_2_F));
//! assert_eq!(nextafter(1.0, 2.0), 1.0 + DBL_EPSILON);
//! assert_eq!(add_sat(SHRT_MAX, 1), SHRT_MAX);
//! ```

use crate::f16;

macro_rules! mathematical {
    ($($double:ident $float:ident $half:ident = $value:ident, $what:literal;)*) => {$(
        #[doc = concat!($what, ", as a double.")]
        pub const $double: f64 = core::f64::consts::$value;
        #[doc = concat!($what, ", as a float.")]
        pub const $float: f32 = core::f32::consts::$value;
        #[doc = concat!($what, ", as a half.")]
        pub const $half: f16 = f16::$value;
    )*};
}

mathematical! {
    M_E M_E_F M_E_H = E, "e";
    M_LOG2E M_LOG2E_F M_LOG2E_H = LOG2_E, "log₂ e";
    M_LOG10E M_LOG10E_F M_LOG10E_H = LOG10_E, "log₁₀ e";
    M_LN2 M_LN2_F M_LN2_H = LN_2, "ln 2";
    M_LN10 M_LN10_F M_LN10_H = LN_10, "ln 10";
    M_PI M_PI_F M_PI_H = PI, "π";
    M_PI_2 M_PI_2_F M_PI_2_H = FRAC_PI_2, "π / 2";
    M_PI_4 M_PI_4_F M_PI_4_H = FRAC_PI_4, "π / 4";
    M_1_PI M_1_PI_F M_1_PI_H = FRAC_1_PI, "1 / π";
    M_2_PI M_2_PI_F M_2_PI_H = FRAC_2_PI, "2 / π";
    M_2_SQRTPI M_2_SQRTPI_F M_2_SQRTPI_H = FRAC_2_SQRT_PI, "2 / √π";
    M_SQRT2 M_SQRT2_F M_SQRT2_H = SQRT_2, "√2";
    M_SQRT1_2 M_SQRT1_2_F M_SQRT1_2_H = FRAC_1_SQRT_2, "1 / √2";
}

/// A limit has the type of its format unless another is given.
macro_rules! float_limits {
    ($($double:ident $float:ident $half:ident = $value:ident $(as $ty:ty)?, $what:literal;)*) => {$(
        float_limits!(@one $double, f64, $value, $what, $($ty,)? f64);
        float_limits!(@one $float, f32, $value, $what, $($ty,)? f32);
        float_limits!(@one $half, f16, $value, $what, $($ty,)? f16);
    )*};
    (@one $name:ident, $format:ident, $value:ident, $what:literal, $ty:ty $(, $unused:ty)?) => {
        #[doc = concat!($what, " `", stringify!($format), "`.")]
        pub const $name: $ty = $format::$value as $ty;
    };
}

float_limits! {
    DBL_MAX FLT_MAX HALF_MAX = MAX, "The largest finite";
    DBL_MIN FLT_MIN HALF_MIN = MIN_POSITIVE, "The smallest positive normal";
    DBL_EPSILON FLT_EPSILON HALF_EPSILON = EPSILON, "The step from 1 to the next larger";
    DBL_RADIX FLT_RADIX HALF_RADIX = RADIX as i32, "The base of the exponent of an";
    DBL_DIG FLT_DIG HALF_DIG = DIGITS as i32, "How many decimal digits survive a trip through";
    DBL_MANT_DIG FLT_MANT_DIG HALF_MANT_DIG = MANTISSA_DIGITS as i32, "The significant bits of an";
    DBL_MAX_EXP FLT_MAX_EXP HALF_MAX_EXP = MAX_EXP as i32, "The `frexp` exponent of the largest";
    DBL_MIN_EXP FLT_MIN_EXP HALF_MIN_EXP = MIN_EXP as i32, "The `frexp` exponent of the least normal";
    DBL_MAX_10_EXP FLT_MAX_10_EXP HALF_MAX_10_EXP = MAX_10_EXP as i32, "The last n with 10ⁿ a finite";
    DBL_MIN_10_EXP FLT_MIN_10_EXP HALF_MIN_10_EXP = MIN_10_EXP as i32, "The first n with 10ⁿ a normal";
}

macro_rules! integer_limits {
    ($($($name:ident)+ = $ty:ident::$value:ident;)*) => {$($(
        #[doc = concat!("`", stringify!($ty), "::", stringify!($value), "`.")]
        pub const $name: $ty = $ty::$value;
    )+)*};
}

integer_limits! {
    CHAR_MIN SCHAR_MIN = i8::MIN;
    CHAR_MAX SCHAR_MAX = i8::MAX;
    UCHAR_MAX = u8::MAX;
    SHRT_MIN = i16::MIN;
    SHRT_MAX = i16::MAX;
    USHRT_MAX = u16::MAX;
    INT_MIN = i32::MIN;
    INT_MAX = i32::MAX;
    UINT_MAX = u32::MAX;
    LONG_MIN = i64::MIN;
    LONG_MAX = i64::MAX;
    ULONG_MAX = u64::MAX;
}

/// The number of bits in a byte.
pub const CHAR_BIT: i32 = 8;
/// The largest finite float.
pub const MAXFLOAT: f32 = f32::MAX;
/// Positive infinity, as a float.
pub const INFINITY: f32 = f32::INFINITY;
/// Positive infinity, as a float.
pub const HUGE_VALF: f32 = f32::INFINITY;
/// Positive infinity, as a double.
pub const HUGE_VAL: f64 = f64::INFINITY;
/// A quiet NaN, as a float.
pub const NAN: f32 = f32::NAN;
/// What [`ilogb`](super::math::ilogb()) gives for a zero.
pub const FP_ILOGB0: i32 = i32::MIN;
/// What [`ilogb`](super::math::ilogb()) gives for a NaN.
pub const FP_ILOGBNAN: i32 = i32::MAX;
