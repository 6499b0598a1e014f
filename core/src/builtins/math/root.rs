//! Roots.

use crate::arch::accelerate;
use crate::builtins::convert::convert;
use crate::types::lanewise::map;
use crate::types::mode::{Operation, Rte};
use crate::{overload, soft};

/// The square root, correctly rounded. That of `-0.0` is `-0.0`.
#[must_use]
#[overload(types(floats), any_width)]
pub fn sqrt(x: Gen) -> Gen {
    match Gen {
        f16 => accelerate!(rounded::<Rte>(Operation::Sqrt, [x; 3]) else {
            convert(sqrt(convert::<Gen::With<f32>>(x)))
        }),
        _ => accelerate!(sqrt(x) else { map(x, |x| soft::sqrt::double(x.into()) as Gen::Elem) }),
    }
}
