//! The one list of math functions.

/// Calls `$each!(name, shape)` for each function that takes every float type. The shapes are those
/// of [`math_call!`](crate::math_call).
#[macro_export]
macro_rules! each_math_function {
    ($each:ident) => {
        $crate::each_listed! {
            $each;
            x: exp exp2 exp10 expm1 log log2 log10 log1p;
            xy: pow powr;
            xn: pown rootn;
            x: cbrt rsqrt;
            xy: hypot;
            x: sin cos;
            x_pair: sincos;
            x: tan sinpi cospi tanpi asin acos atan asinpi acospi atanpi;
            xy: atan2 atan2pi;
            x: sinh cosh tanh asinh acosh atanh erf erfc tgamma lgamma;
            x_pair: lgamma_r;
            x: degrees radians;
            x: ceil floor rint round trunc fabs sqrt logb ilogb;
            x_pair: fract modf frexp;
            xn: ldexp;
            xy: copysign fdim fmax fmin maxmag minmag nextafter fmod remainder;
            xy_pair: remquo;
            xyz: fma mad;
            code: nan;
        }
    };
}

/// The same for the `half_` forms, which take floats.
#[macro_export]
macro_rules! each_half_function {
    ($each:ident) => {
        $crate::each_listed! {
            $each;
            x: half_exp half_exp2 half_exp10 half_log half_log2 half_log10;
            x: half_sin half_cos half_tan half_sqrt half_rsqrt half_recip;
            xy: half_divide half_powr;
        }
    };
}

/// The same for the `native_` forms, which take floats.
#[macro_export]
macro_rules! each_native_function {
    ($each:ident) => {
        $crate::each_listed! {
            $each;
            x: native_exp native_exp2 native_exp10 native_log native_log2 native_log10;
            x: native_sin native_cos native_tan native_sqrt native_rsqrt native_recip;
            xy: native_divide native_powr;
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! each_listed {
    ($each:ident; $($shape:ident: $($name:ident)+;)+) => { $($($each!($name, $shape);)+)+ };
}
