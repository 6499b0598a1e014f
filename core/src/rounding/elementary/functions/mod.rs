//! Each function's steps. The files that end in `_parts` have what a family shares.

mod angle_parts;
mod cube_root;
mod exponential;
mod exponential_parts;
mod hyperbolic;
mod inverse_trigonometric;
mod logarithm;
mod trigonometric;

pub use self::cube_root::Cbrt;
pub use self::exponential::{Exp, Exp2, Exp10, Expm1};
pub use self::hyperbolic::{Cosh, Sinh, Tanh};
pub use self::inverse_trigonometric::{Acos, Asin, Atan};
pub use self::logarithm::{Log, Log1p, Log2, Log10};
pub use self::trigonometric::{Cos, Sin, Tan};

/// What each of these files needs.
mod steps {
    pub use super::super::big::Big;
    pub use super::super::bracket::Bracket;
    pub use super::super::doubles::{Doubles, look_up, nearest_whole, polynomial, two_to};
    pub use super::super::estimate::Estimate;
    pub use super::super::numbers::*;
    pub use super::super::pair::Pair;
    pub use super::super::{Domain, Function};
    pub use crate::Gentype;
    pub use crate::builtins::math::format::{Format, at_least, at_most, flip_sign};
    pub use crate::builtins::math::{fabs, fma};
    pub use crate::builtins::relational::select;
    pub use crate::types::lanewise::{add, sub};

    /// Below this size, `x³/2` is under a quarter of the last place of `x`.
    pub const CUBE_VANISHES: f64 = two_to(-27);
    /// Below this size, `x²` is under a quarter of the last place of `x`, and `x` under a half of that of one.
    pub const SQUARE_VANISHES: f64 = two_to(-55);
}
