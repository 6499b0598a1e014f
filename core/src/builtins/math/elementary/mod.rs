//! The functions that are approximated with vector arithmetic.
//!
//! Each is written once for floats and doubles of any width, and a half goes through a float. A
//! scalar form has no branch, so LLVM can vectorise a loop of it, unless it reduces an angle in
//! radians. `#[kernel]` runs those across its items itself.

mod angles;
mod error_function;
mod exponential;
mod half_turns;
mod hyperbolic;
mod inverse_trigonometric;
mod logarithm;
mod numbers;
mod power;
mod relaxed;
mod roots;
mod series;
mod shortcut;
mod trigonometric;

/// What the correctly rounded functions share with these.
pub(crate) mod reductions {
    pub use super::angles::{HugeInTurns, huge_in_turns};
    pub use super::logarithm::{SplitFrom, split_from};
    pub use super::shortcut::{UnlessExtreme, unless_extreme};
}

pub use self::error_function::*;
pub use self::exponential::*;
pub use self::half_turns::*;
pub use self::hyperbolic::*;
pub use self::inverse_trigonometric::*;
pub use self::logarithm::{Log, Log1p, Log2, Log10, log, log1p, log2, log10};
pub(crate) use self::numbers::TWO_OVER_PI;
pub use self::power::*;
pub use self::relaxed::*;
pub use self::roots::*;
pub use self::trigonometric::*;
