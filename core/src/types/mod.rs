//! The 66 types: 11 scalars, and a [`Vector`] of each at widths 2, 3, 4, 8 and 16.
//!
//! ```
//! use gentype::types::{Float4, Vector};
//!
//! let v: Vector<f32, 4> = Float4::new(1.0, 2.0, 3.0, 4.0);
//! assert_eq!((v * 2.0).to_array(), [2.0, 4.0, 6.0, 8.0]);
//! ```

pub(crate) mod aliases;
pub(crate) mod cast;
mod collections;
pub(crate) mod compare;
pub(crate) mod extremes;
mod gentype;
mod habits;
mod intrinsic;
mod join;
pub(crate) mod lane;
pub(crate) mod lanewise;
pub(crate) mod layout;
pub(crate) mod masked;
#[cfg(feature = "mint")]
mod mint;
pub(crate) mod mode;
mod operators;
mod scalar;
#[cfg(feature = "serde")]
mod serde;
mod shape;
mod signature;
pub(crate) mod slices;
mod swizzle;
mod vector;

pub use self::aliases::*;
pub use self::compare::Mask;
pub use self::gentype::{Arg, Gentype, IntegerType, Primitive};
pub use self::join::Part;
pub use self::operators::ShiftCount;
pub use self::scalar::{FloatScalar, IntegerScalar, Scalar};
pub use self::shape::{HasLane, Lanes, Shape, Width, With};
pub use self::slices::LoadStore;
// Generated code names these two. Their errors show the path, which should not be a private one.
pub use self::swizzle::{Xy, Xyz, Xyzw};
pub use self::vector::Vector;
#[doc(hidden)]
pub use self::{habits::NegatedMask, signature::Fits};
