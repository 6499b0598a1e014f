//! The functions that are approximated with vector arithmetic.

mod exponential;
mod logarithm;
mod polynomial;
mod reciprocal_root;

pub use self::exponential::*;
pub use self::logarithm::*;
pub(crate) use self::polynomial::polynomial;
pub use self::reciprocal_root::*;
