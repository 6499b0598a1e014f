//! The width at which each element type runs.

use gentype::builtins::integer::{Mad24, Mul24, Upsample};
use gentype::intrinsics::{
    Bitalign, Canonicalize, CosTurns, Divide, Firstbit, Fraction, HasClass, HasExponent, Med3, Rcp,
    SinTurns, TrigPreop,
};
use gentype::prelude::*;

use crate::families::operators::{Arithmetic, IntegerOperators};
use crate::families::{self, Family};

/// The families, at one choice of widths.
pub struct Suite {
    /// Which widths.
    pub widths: &'static str,
    /// The families.
    pub families: &'static [Family],
}

pub trait Integer: GenInteger + Primitive + IntegerOperators {}

impl<V: GenInteger + Primitive + IntegerOperators> Integer for V {}

pub trait Float: GenFloat + Primitive<Elem: HasExponent> + Arithmetic + Intrinsics {}

impl<V: GenFloat + Primitive<Elem: HasExponent> + Arithmetic + Intrinsics> Float for V {}

pub trait Intrinsics:
    Canonicalize + CosTurns + Divide + Fraction + HasClass + Med3 + Rcp + SinTurns
{
}

impl<V> Intrinsics for V where
    V: Canonicalize + CosTurns + Divide + Fraction + HasClass + Med3 + Rcp + SinTurns
{
}

/// A scalar or vector type for each element type.
pub trait Widths {
    type Char: Integer + Upsample;
    type UChar: Integer + Upsample;
    type Short: Integer + Upsample;
    type UShort: Integer + Upsample;
    type Int: Integer + Upsample + Mul24 + Mad24;
    type UInt: Integer + Upsample + Mul24 + Mad24 + Bitalign + Firstbit;
    type Long: Integer;
    type ULong: Integer;
    type Half: Float;
    type Float: Float;
    type Double: Float + TrigPreop;
}

/// Each function gets a scalar and a vector. Every further vector type is costly to compile, but
/// halves are computed as floats, so those two share most of their code.
struct Mixed;

impl Widths for Mixed {
    type Char = Char8;
    type UChar = u8;
    type Short = i16;
    type UShort = u16;
    type Int = i32;
    type UInt = UInt8;
    type Long = i64;
    type ULong = u64;
    type Half = Half8;
    type Float = Float8;
    type Double = f64;
}

// A type stands for its width.
#[cfg(feature = "every-width")]
for_each_type! {
    types(u8);
    impl Widths for Gen {
        type Char = Gen::With<i8>;
        type UChar = Gen;
        type Short = Gen::With<i16>;
        type UShort = Gen::With<u16>;
        type Int = Gen::With<i32>;
        type UInt = Gen::With<u32>;
        type Long = Gen::With<i64>;
        type ULong = Gen::With<u64>;
        type Half = Gen::With<f16>;
        type Float = Gen::With<f32>;
        type Double = Gen::With<f64>;
    }
}

macro_rules! suites {
    ($($name:literal: $widths:ty),*) => {
        &[
            $(Suite { widths: $name, families: &families::all::<$widths>() },)*
            #[cfg(all(feature = "std", not(target_arch = "nvptx64")))]
            Suite { widths: "fixed", families: &crate::groups::families::<crate::groups::Cpu>() },
        ]
    };
}

/// Mixed widths, and with the feature `every-width` each of the six. Last come the families of
/// `groups`, where those can be launched.
pub static SUITES: &[Suite] = {
    #[cfg(not(feature = "every-width"))]
    let suites = suites!("mixed": Mixed);
    #[cfg(feature = "every-width")]
    let suites = suites!(
        "mixed": Mixed, "1": u8, "2": UChar2, "3": UChar3, "4": UChar4, "8": UChar8, "16": UChar16
    );
    suites
};

/// `each!(function(recorder), W: floats)` calls a generic function with each type of a set.
macro_rules! each {
    ($function:ident($recorder:ident), $W:ident: integers) => {
        each!($function($recorder), $W: Char UChar Short UShort Int UInt Long ULong)
    };
    ($function:ident($recorder:ident), $W:ident: floats) => {
        each!($function($recorder), $W: Half Float Double)
    };
    ($function:ident($recorder:ident), $W:ident: $($element:ident)+) => {{
        $($function::<$W::$element>($recorder);)+
    }};
}
pub(crate) use each;
