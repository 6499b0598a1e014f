//! Conversion between half and float.
//!
//! ```
//! use gentype::prelude::*;
//!
//! let halves = convert_half2(Float2::new(0.1, 65520.0));
//! assert_eq!(convert_float2(halves), Float2::new(0.099975586, f32::INFINITY));
//! ```

use crate::arch::accelerate;
use crate::types::lanewise::map;
use crate::{overload, soft};

/// Floats of the same value, at the argument's width.
#[must_use]
#[overload(types(f16, f32), any_width)]
pub fn to_float(x: Gen) -> Gen::With<f32> {
    match Gen {
        f16 => accelerate!(half_to_float(x) else { map(x, soft::half::to_float) }),
        f32 => x,
    }
}

/// The nearest halves, ties to even, at the argument's width.
#[must_use]
#[overload(types(f16, f32), any_width)]
pub fn to_half(x: Gen) -> Gen::With<f16> {
    match Gen {
        f16 => x,
        f32 => accelerate!(float_to_half(x) else { map(x, soft::half::from_float) }),
    }
}

/// OpenCL's names, one for each width.
pub mod named {
    use super::{ToFloat, ToHalf, to_float, to_half};
    use crate::Lanes;

    crate::for_each_type! {
        types(f32);
        /// Converts to `$type`.
        #[inline(always)]
        #[must_use]
        pub fn [<convert_ $name>](x: impl ToFloat<Shape = Lanes<{ <Gen as crate::Gentype>::LANES }>>) -> Gen {
            to_float(x)
        }
        /// Converts to half.
        #[inline(always)]
        #[must_use]
        pub fn [<convert_half $width>](x: impl ToHalf<Shape = Lanes<{ <Gen as crate::Gentype>::LANES }>>) -> Gen::With<f16> {
            to_half(x)
        }
    }
}
