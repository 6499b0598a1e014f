//! `cvt`, which has the mode in the instruction.

use super::{in_mode, instruction};
use crate::types::cast::cast;
use crate::types::lane::Kind;
use crate::types::mode::Mode;
use crate::{Scalar, f16};

/// A lane under the name that a test of its kind has shown it to have.
#[inline(always)]
pub fn same<A: Scalar, B: Scalar>(lane: A) -> B {
    assert!(A::LANE_KIND.is(B::LANE_KIND));
    // SAFETY: a kind has one type.
    unsafe { core::mem::transmute_copy(&lane) }
}

#[inline(always)]
pub fn widen(half: f16) -> f32 {
    instruction!("cvt.f32.f16 {0}, {1};", reg32; reg16 half.to_bits())
}

#[inline(always)]
pub fn narrow(float: f32, mode: Mode) -> f16 {
    f16::from_bits(in_mode!(mode, "cvt", ".f16.f32 {0}, {1};", reg16; reg32 float))
}

/// Takes a float or a double.
#[inline(always)]
pub fn whole<T: Scalar>(lane: T, mode: Mode) -> T {
    if T::LANE_KIND.is(Kind::Float) {
        same::<f32, T>(
            in_mode!(mode, "cvt", "i.f32.f32 {0}, {1};", reg32; reg32 same::<T, f32>(lane)),
        )
    } else {
        same::<f64, T>(
            in_mode!(mode, "cvt", "i.f64.f64 {0}, {1};", reg64; reg64 same::<T, f64>(lane)),
        )
    }
}

/// Takes the pairs of types that [`Backend::to_float`](crate::arch::Backend::to_float) does.
#[inline(always)]
pub fn to_float<S: Scalar, T: Scalar>(lane: S, mode: Mode) -> T {
    macro_rules! cvt {
        ($types:literal: $source:ty, $from:ident => $target:ty, $to:ident) => {{
            let source: $source = same(lane);
            let result: $target = in_mode!(mode, "cvt", concat!($types, " {0}, {1};"), $to; $from source);
            result
        }};
    }
    match (S::LANE_KIND, T::LANE_KIND) {
        (Kind::Double, Kind::Half) => {
            same(f16::from_bits(cvt!(".f16.f64": f64, reg64 => u16, reg16)))
        }
        (Kind::Double, Kind::Float) => same(cvt!(".f32.f64": f64, reg64 => f32, reg32)),
        (Kind::Int, Kind::Float) => same(cvt!(".f32.s32": i32, reg32 => f32, reg32)),
        (Kind::UInt, Kind::Float) => same(cvt!(".f32.u32": u32, reg32 => f32, reg32)),
        (Kind::Long, Kind::Float) => same(cvt!(".f32.s64": i64, reg64 => f32, reg32)),
        (Kind::ULong, Kind::Float) => same(cvt!(".f32.u64": u64, reg64 => f32, reg32)),
        (Kind::Long, Kind::Double) => same(cvt!(".f64.s64": i64, reg64 => f64, reg64)),
        (Kind::ULong, Kind::Double) => same(cvt!(".f64.u64": u64, reg64 => f64, reg64)),
        _ => unreachable!("the other conversions are exact"),
    }
}

/// Takes a float or a double to any integer, saturating. A NaN gives 0.
#[inline(always)]
pub fn to_integer<S: Scalar, T: Scalar>(lane: S, mode: Mode) -> T {
    macro_rules! cvt {
        ($target:ty, $name:literal, $class:ident) => {{
            let whole: $target = if S::LANE_KIND.is(Kind::Float) {
                in_mode!(mode, "cvt", concat!("i", $name, ".f32 {0}, {1};"), $class; reg32 same::<S, f32>(lane))
            } else {
                in_mode!(mode, "cvt", concat!("i", $name, ".f64 {0}, {1};"), $class; reg64 same::<S, f64>(lane))
            };
            whole
        }};
    }
    let whole: T = match T::LANE_KIND {
        Kind::Long => cast(cvt!(i64, ".s64", reg64)),
        Kind::ULong => cast(cvt!(u64, ".u64", reg64)),
        Kind::UInt => cast(cvt!(u32, ".u32", reg32)),
        _ => cast(cvt!(i32, ".s32", reg32).max(cast(T::MIN)).min(cast(T::MAX))),
    };
    // Where either side has 64 bits, the instruction turns a NaN into the top bit.
    let is_wide = size_of::<S>() == 8 || size_of::<T>() == 8;
    if is_wide && lane.partial_cmp(&lane).is_none() { T::ZERO } else { whole }
}
