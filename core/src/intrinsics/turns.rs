//! The sine and cosine of an angle in turns, which can be reduced exactly.

use crate::builtins::convert::convert;
use crate::builtins::math::{fma, polynomial, rint};
use crate::builtins::relational::select;
use crate::{dispatch, overload};

/// `sin(2πx)`, within 1 ulp for every finite `x`. An infinity gives a NaN.
///
/// Quarter turns are exact. `-0.0` gives `-0.0`, and every other zero result is `0.0`.
///
/// ```
/// use gentype::intrinsics::sin_turns;
/// use gentype::prelude::*;
///
/// assert_eq!(sin_turns(Float3::new(0.25, 0.5, 1000.75)), Float3::new(1.0, 0.0, -1.0));
/// ```
#[must_use]
#[overload(types(floats), any_width)]
#[dispatch]
pub fn sin_turns(x: Gen) -> Gen {
    let sine = match Gen {
        f16 => convert(sine_ahead(convert::<Gen::With<f32>>(x), 0)),
        _ => sine_ahead(x, 0),
    };
    select(sine, x, x.cmp_eq(0.0))
}

/// `cos(2πx)`, within 1 ulp for every finite `x`. An infinity gives a NaN.
///
/// Quarter turns are exact, and every zero result is `0.0`.
///
/// ```
/// use gentype::intrinsics::cos_turns;
///
/// assert_eq!([0.25, 0.5, f64::MAX].map(cos_turns), [0.0, -1.0, 1.0]);
/// ```
#[must_use]
#[overload(types(floats), any_width)]
#[dispatch]
pub fn cos_turns(x: Gen) -> Gen {
    match Gen {
        f16 => convert(sine_ahead(convert::<Gen::With<f32>>(x), 1)),
        _ => sine_ahead(x, 1),
    }
}

/// The sine of `x` turns and some more quarters.
#[overload(types(f32, f64), any_width)]
fn sine_ahead(x: Gen, quarters: u8) -> Gen {
    // Adding this rounds to a whole number, and leaves it in the low bits.
    const SHIFT: Gen::Elem = 1.5 / Gen::Elem::EPSILON;
    let angle = (x - rint(x)) * 4.0;
    let shifted = angle + SHIFT;
    let rest = angle - (shifted - SHIFT);
    let quadrant = shifted.as_unsigned() + Gen::Elem::Unsigned::from(quarters);
    let odd = quadrant << (Gen::LANE_BITS - 1);
    let sign = quadrant << (Gen::LANE_BITS - 2) & Gen::TOP_BIT;
    let unsigned = select(sin_quarters(rest), cos_quarters(rest), odd);
    // The sum turns -0 into +0.
    Gen::from_unsigned(unsigned.as_unsigned() ^ sign) + 0.0
}

/// `sin(x * π/2)` for `|x| <= 1/2`. The first coefficient is split over two floats.
#[overload(types(f32, f64), any_width)]
fn sin_quarters(x: Gen) -> Gen {
    let square = x * x;
    let series = match Gen {
        f32 => {
            polynomial!(square, -4.3718543e-8, -0.6459641, 7.969238e-2, -4.680011e-3, 1.5579218e-4)
        }
        f64 => polynomial!(
            square,
            5.60268422677285e-17,
            -0.6459640975062443,
            7.969262624604147e-2,
            -4.6817541323127465e-3,
            1.6044115051103773e-4,
            -3.598642493562543e-6,
            5.633815243761633e-8
        ),
    };
    fma(x, Gen::literal(core::f64::consts::FRAC_PI_2), x * series)
}

/// `cos(x * π/2)` for `|x| <= 1/2`. The rounding error of the first two terms is recovered.
#[overload(types(f32, f64), any_width)]
fn cos_quarters(x: Gen) -> Gen {
    let square = x * x;
    let (bend, series): (Gen::Elem, Gen) = match Gen {
        f32 => (
            -1.2337005,
            polynomial!(square, -2.8559255e-8, 0.25366923, -2.0860242e-2, 9.0396416e-4),
        ),
        f64 => (
            -1.2337005501361697,
            polynomial!(
                square,
                -6.581738973244115e-17,
                0.2536695079010468,
                -2.0863480763312677e-2,
                9.192602741939865e-4,
                -2.520203681135194e-5,
                4.710610450080863e-7,
                -6.321299646212379e-9
            ),
        ),
    };
    let head = fma(square, bend, 1.0);
    head + fma(square, series, fma(square, bend, Gen::ONE - head))
}
