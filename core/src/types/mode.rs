//! The four rounding modes.

use core::fmt::Debug;

/// A rounding mode, as a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    /// To the nearest value, and from a tie to the one whose last digit is even.
    NearestEven,
    /// Toward zero.
    TowardZero,
    /// Toward positive infinity.
    Upward,
    /// Toward negative infinity.
    Downward,
}

/// A rounding mode, as a type: [`Rte`], [`Rtz`], [`Rtp`] or [`Rtn`]. This trait is sealed.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a rounding mode",
    label = "write `Rte`, `Rtz`, `Rtp` or `Rtn`, from `gentype::rounding`"
)]
pub trait Rounding: Copy + Debug + Default + Send + Sync + sealed::Sealed + 'static {
    /// The mode.
    const MODE: Mode;
}

mod sealed {
    pub trait Sealed {}
}

macro_rules! modes {
    ($($name:ident: $mode:ident, $doc:literal;)*) => {$(
        #[doc = $doc]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct $name;

        impl sealed::Sealed for $name {}

        impl Rounding for $name {
            const MODE: Mode = Mode::$mode;
        }
    )*};
}

modes! {
    Rte: NearestEven, "Round to nearest, ties to even.";
    Rtz: TowardZero, "Round toward zero.";
    Rtp: Upward, "Round toward positive infinity.";
    Rtn: Downward, "Round toward negative infinity.";
}

#[inline(always)]
#[allow(dead_code, reason = "a target may have no backend")]
pub fn mode_of<R: Rounding>(_: R) -> Mode {
    R::MODE
}

/// An operation whose rounding can be chosen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operation {
    Add,
    Sub,
    Mul,
    Div,
    Sqrt,
    Fma,
}

/// Calls a macro once for each of four names, with the mode and its description added.
macro_rules! each_mode {
    ($define:ident!($($fixed:tt)*); $rte:ident $rtz:ident $rtp:ident $rtn:ident) => {
        $define!($($fixed)*; $rte, Rte, "to nearest, ties to even");
        $define!($($fixed)*; $rtz, Rtz, "toward zero");
        $define!($($fixed)*; $rtp, Rtp, "upward");
        $define!($($fixed)*; $rtn, Rtn, "downward");
    };
}
pub(crate) use each_mode;
