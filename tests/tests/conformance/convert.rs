//! Conversions.

use gentype::prelude::*;
use gentype::rounding::{Rte, Rtn, Rtp, Rtz};
use gentype_tests::check::{Case, Expected, computed, moved};
use gentype_tests::format::{FLOAT, Format, Raw};
use gentype_tests::reference::{self, Mode};
use gentype_tests::{check, inputs};

use crate::per_element;

/// The cases for each mode. A type converts to itself with every bit kept.
fn cases(from: Format, to: Format, saturate: bool) -> [Vec<Case>; 4] {
    let inputs = inputs::convertibles(from);
    Mode::ALL.map(|mode| {
        if from == to {
            moved(&inputs, |[a, ..]| a)
        } else {
            computed(&inputs, |[a, ..]| reference::convert(from, to, a, mode, saturate))
        }
    })
}

// All 570 names, from floats: each must reach its own width, mode and range.
macro_rules! names {
    ($test:ident, $set:ident, $default:ident, [$($sat:ident)?]) => {
        for_each_type! {
            types($set);
            #[test]
            fn [<$test $name>]() {
                let [rte, rtz, rtp, rtn] = cases(FLOAT, Gen::Elem::FORMAT, true);
                let default = [&rte, &rtz][Mode::$default as usize];
                check!(default[..], |x: Gen::With<f32>| [<convert_ $name $($sat)?>](x));
                check!(rte, |x: Gen::With<f32>| [<convert_ $name $($sat)? _rte>](x));
                check!(rtz, |x: Gen::With<f32>| [<convert_ $name $($sat)? _rtz>](x));
                check!(rtp, |x: Gen::With<f32>| [<convert_ $name $($sat)? _rtp>](x));
                check!(rtn, |x: Gen::With<f32>| [<convert_ $name $($sat)? _rtn>](x));
            }
        }
    };
}

names!(named_, floats, NearestEven, []);
names!(named_, integers, TowardZero, []);
names!(saturating_, integers, TowardZero, [_sat]);

/// Checks one pair of element types in each mode, as scalars and at the given widths.
macro_rules! rounded {
    ($S:ty => $T:ty, $($lanes:literal)*) => {{
        let cases = cases(<$S>::FORMAT, <$T>::FORMAT, false);
        rounded!(@modes cases, $S => $T);
        $(rounded!(@modes cases, Vector<$S, $lanes> => Vector<$T, $lanes>);)*
    }};
    (@modes $cases:ident, $S:ty => $T:ty) => {
        check!($cases[0], |x: $S| convert_rounded::<$T>(x, Rte));
        check!($cases[1], |x: $S| convert_rounded::<$T>(x, Rtz));
        check!($cases[2], |x: $S| convert_rounded::<$T>(x, Rtp));
        check!($cases[3], |x: $S| convert_rounded::<$T>(x, Rtn));
    };
}

per_element!(between_floats, types(f16, f64), |S, _format| {
    rounded!(S => f16, 2 3 4 8 16);
    rounded!(S => f32, 2 3 4 8 16);
    rounded!(S => f64, 2 3 4 8 16);
});

// These go lane by lane, so each pair takes one vector width, and the widths take turns.
per_element!(between_integers_and_floats, types(integers), |I, _format| {
    rounded!(I => f16, 16);
    rounded!(I => f32, 8);
    rounded!(I => f64, 3);
    rounded!(f16 => I, 2);
    rounded!(f64 => I, 4);
});

macro_rules! between_integers {
    ($S:ident, $($T:ident $lanes:literal),*) => {$(
        let [wrapped, ..] = cases($S::FORMAT, $T::FORMAT, false);
        let [clamped, ..] = cases($S::FORMAT, $T::FORMAT, true);
        check!(wrapped, |x: $S| convert_rounded::<$T>(x, Rtp));
        check!(wrapped, |x: Vector<$S, $lanes>| convert::<Vector<$T, $lanes>>(x));
        check!(clamped, |x: $S| convert_sat_rounded::<$T>(x, Rtn));
        check!(clamped, |x: Vector<$S, $lanes>| convert_sat::<Vector<$T, $lanes>>(x));
    )*};
}

per_element!(between_integers, types(integers), |S, _format| {
    between_integers!(S, i8 16, i16 8, i32 4, i64 2, u8 3, u16 16, u32 8, u64 4);
});

#[test]
fn a_saturating_name_clamps_integers_and_a_plain_one_wraps() {
    let x = Int2::new(-1, 300);
    let clamping = [
        convert_uchar2_sat,
        convert_uchar2_sat_rte,
        convert_uchar2_sat_rtz,
        convert_uchar2_sat_rtp,
        convert_uchar2_sat_rtn,
    ];
    assert_eq!(clamping.map(|name| name(x)), [UChar2::new(0, 255); 5]);
    let wrapping = [
        convert_uchar2,
        convert_uchar2_rte,
        convert_uchar2_rtz,
        convert_uchar2_rtp,
        convert_uchar2_rtn,
    ];
    assert_eq!(wrapping.map(|name| name(x)), [UChar2::new(255, 44); 5]);
}

/// Checks one case on a constant, which the optimiser can fold, and on an opaque operand.
macro_rules! known {
    ($name:ident($S:ty: $value:expr) => $bits:expr) => {
        let value: $S = $value;
        assert_eq!($name(value).to_raw(), $bits);
        check!([([value.to_raw(), 0, 0], Expected::Bits($bits))], |x: $S| $name(x));
    };
}

#[test]
fn what_other_implementations_got_wrong() {
    known!(convert_half(f64: 1.0 + 2f64.powi(-11) + 2f64.powi(-30)) => 0x3C01);
    known!(convert_half(f64: f64::from_bits(0x3E60_0000_0000_0001)) => 0x0001);
    known!(convert_half(f64: f64::from_bits(0x3FF0_0200_0000_0001)) => 0x3C01);
    known!(convert_long_sat(f32: f32::NAN) => 0);
    known!(convert_int_sat(f32: 2_147_483_648.0) => 2_147_483_647);
    known!(convert_int_sat(f32: 2_147_483_520.0) => 2_147_483_520);
    known!(convert_half_rtz(i16: 32767) => 0x77FF);
    known!(convert_float_rte(i32: i32::MAX) => 0x4F00_0000);
    known!(convert_float_rtz(i32: i32::MAX) => 0x4EFF_FFFF);
}
