//! Units of angle.

use core::f64::consts::PI;

use crate::builtins::convert::convert;
use crate::overload;

const DEGREES_PER_RADIAN: f64 = 180.0 / PI;
const RADIANS_PER_DEGREE: f64 = PI / 180.0;

/// An angle in radians as degrees, within 2 ulp.
#[must_use]
#[overload(types(floats), any_width)]
pub fn degrees(radians: Gen) -> Gen {
    match Gen {
        f16 => convert(degrees(convert::<Gen::With<f32>>(radians))),
        _ => radians * DEGREES_PER_RADIAN as Gen::Elem,
    }
}

/// An angle in degrees as radians, within 2 ulp.
#[must_use]
#[overload(types(floats), any_width)]
pub fn radians(degrees: Gen) -> Gen {
    match Gen {
        f16 => convert(radians(convert::<Gen::With<f32>>(degrees))),
        _ => degrees * RADIANS_PER_DEGREE as Gen::Elem,
    }
}
