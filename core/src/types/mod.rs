//! The 66 types: 11 scalars, and a [`Vector`] of each at widths 2, 3, 4, 8 and 16.

pub(crate) mod aliases;
pub(crate) mod cast;
mod collections;
mod compare;
mod gentype;
mod join;
pub(crate) mod lane;
pub(crate) mod lanewise;
pub(crate) mod layout;
#[cfg(feature = "mint")]
mod mint;
pub(crate) mod mode;
mod operators;
mod scalar;
#[cfg(feature = "serde")]
mod serde;
mod shape;
mod swizzle;
mod vector;

pub use self::aliases::*;
pub use self::compare::Mask;
pub use self::gentype::{Arg, Gentype, IntegerType, Primitive};
pub use self::join::Part;
pub use self::operators::ShiftCount;
pub use self::scalar::{FloatScalar, IntegerScalar, Scalar};
pub use self::shape::{HasLane, Lanes, Shape, Width, With};
pub use self::swizzle::{Xy, Xyz, Xyzw};
pub use self::vector::Vector;
