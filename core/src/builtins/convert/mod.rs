//! Conversion between types of the same width.
//!
//! | From | To | Result |
//! |---|---|---|
//! | integer | integer | The low bits. With `_sat`, the nearest value in range. |
//! | float | integer | Rounded, by default toward zero, and then clamped. A NaN gives 0. `_sat` changes nothing. |
//! | any | float | Rounded once, by default to nearest. |
//!
//! OpenCL's 570 names, `convert_T[n][_sat][_rte|_rtz|_rtp|_rtn]`, are in [`named`] and in the
//! prelude. The functions here do the same for code that is generic over the type or the mode.
//!
//! ```
//! use gentype::prelude::*;
//!
//! let x = Float4::new(-1.5, 0.5, 2.5, 1e9);
//! assert_eq!(convert_uchar4_sat_rte(x), UChar4::new(0, 0, 2, 255));
//! assert_eq!(convert::<Int4>(x), Int4::new(-1, 0, 2, 1_000_000_000));
//! assert_eq!(convert_rounded::<f32>(16_777_217, Rtp), 16_777_218.0);
//! assert_eq!(convert_rtn::<f32>(16_777_219), 16_777_218.0);
//! ```

pub mod named;
pub(crate) mod rules;

use self::rules::conversion;
pub(crate) use self::rules::whole;
use crate::types::lane::Lane;
use crate::types::mode::{Rounding, Rte, Rtn, Rtp, Rtz, each_mode};
use crate::{Gentype, IntegerScalar};

/// A type with as many lanes as `T`.
#[diagnostic::on_unimplemented(
    message = "cannot convert `{Self}` to `{T}`",
    label = "this must be a scalar or vector with the same number of lanes"
)]
pub trait SameWidth<T>: Gentype + sealed::Sealed<T> {}

#[diagnostic::do_not_recommend]
impl<V: Gentype + sealed::Sealed<T>, T> SameWidth<T> for V {}

mod sealed {
    use crate::Gentype;
    use crate::types::layout::Is;

    pub trait Sealed<T> {}

    impl<V: Gentype<Shape: Is<T::Shape>>, T: Gentype> Sealed<T> for V {}
}

/// Converts with OpenCL's default rounding: toward zero to an integer, and to nearest to a float.
#[inline(always)]
#[must_use]
pub fn convert<T: Gentype>(x: impl SameWidth<T>) -> T {
    if const { T::Elem::LANE_KIND.is_float() } {
        convert_rounded(x, Rte)
    } else {
        convert_rounded(x, Rtz)
    }
}

/// Converts with the given rounding.
#[inline(always)]
#[must_use]
pub fn convert_rounded<T: Gentype>(x: impl SameWidth<T>, mode: impl Rounding) -> T {
    T::from_vector(conversion::<_, _, _, false>(x.into_vector(), mode))
}

/// Converts to integers, rounding toward zero and clamping to their range.
#[inline(always)]
#[must_use]
pub fn convert_sat<T: Gentype<Elem: IntegerScalar>>(x: impl SameWidth<T>) -> T {
    convert_sat_rounded(x, Rtz)
}

/// Converts to integers, with the given rounding and clamping to their range.
#[inline(always)]
#[must_use]
pub fn convert_sat_rounded<T: Gentype<Elem: IntegerScalar>>(
    x: impl SameWidth<T>,
    mode: impl Rounding,
) -> T {
    T::from_vector(conversion::<_, _, _, true>(x.into_vector(), mode))
}

macro_rules! in_mode {
    ($generic:ident $(, $integer:ident)?; $name:ident, $mode:ident, $how:literal) => {
        #[doc = concat!("[`", stringify!($generic), "`], rounding ", $how, ".")]
        #[inline(always)]
        #[must_use]
        pub fn $name<T: Gentype $(<Elem: $integer>)?>(x: impl SameWidth<T>) -> T {
            $generic(x, $mode)
        }
    };
}

each_mode!(in_mode!(convert_rounded); convert_rte convert_rtz convert_rtp convert_rtn);
each_mode!(in_mode!(convert_sat_rounded, IntegerScalar); convert_sat_rte convert_sat_rtz convert_sat_rtp convert_sat_rtn);
