//! The one conversion behind all the names. Its branches are on constants, so only one is compiled.

use crate::arch::{HAS_ONLY_SCALARS, SATURATES_TO_INTEGERS, accelerate, bulky};
use crate::soft::{directed, half, integral, odd};
use crate::types::cast::cast;
use crate::types::lane::{Kind, Lane};
use crate::types::lanewise::map;
use crate::types::layout::reinterpret;
use crate::types::mode::{Mode, Rounding};
use crate::{Primitive, Scalar, With, f16};

/// `S` and `T` have the same width.
#[inline(always)]
pub fn conversion<S: Primitive, T: Primitive, R: Rounding, const SATURATE: bool>(x: S, _: R) -> T {
    if const { S::Elem::LANE_KIND.is(T::Elem::LANE_KIND) } {
        reinterpret(x)
    } else if const { S::Elem::LANE_KIND.is(Kind::Half) } {
        from_wider::<With<S, f32>, T, R, SATURATE>(half_to_float(reinterpret::<S, With<S, f16>>(x)))
    } else {
        from_wider::<S, T, R, SATURATE>(x)
    }
}

/// Converts from anything but halves.
#[inline(always)]
fn from_wider<S: Primitive, T: Primitive, R: Rounding, const SATURATE: bool>(x: S) -> T {
    if const { (S::LANES > 1 || HAS_ONLY_SCALARS) && is_hard_rounding::<S::Elem, T::Elem>(R::MODE) }
    {
        accelerate!(return to_float(x, R::default()), |converted| converted);
    }
    if const { SATURATES_TO_INTEGERS && S::Elem::LANE_KIND.is_float() && !T::Elem::LANE_KIND.is_float() }
    {
        accelerate!(return to_integer(x, R::default()), |converted| converted);
    }
    if const { T::Elem::LANE_KIND.is(Kind::Half) } {
        reinterpret(float_to_half::<R, With<S, f32>>(map(x, float_on_the_way_to_half::<_, R>)))
    } else if const { T::Elem::LANE_KIND.is_float() && S::LANE_BITS < 32 && S::LANES > 1 } {
        map(widen::<S, With<S, i32>>(x), cast)
    } else if const { T::Elem::LANE_KIND.is_float() } {
        map(x, to_wide_float::<S::Elem, T::Elem, R>)
    } else if const { S::Elem::LANE_KIND.is_float() && !matches!(R::MODE, Mode::TowardZero) } {
        map(whole::<R, S>(x), cast)
    } else if const { !S::Elem::LANE_KIND.is_float() && SATURATE } {
        map(x, saturate)
    } else if const { !S::Elem::LANE_KIND.is_float() && S::LANE_BITS < T::LANE_BITS } {
        widen(x)
    } else if const { S::LANE_BITS == 16 && T::LANE_BITS == 8 } {
        accelerate!(low_bytes(x) else { map(x, cast) })
    } else {
        map(x, cast)
    }
}

/// Takes integers to wider ones.
#[inline(always)]
fn widen<S: Primitive, T: Primitive>(x: S) -> T {
    if const { size_of::<T>() >= 32 } {
        accelerate!(widen(x) else { map(x, cast) })
    } else {
        map(x, cast)
    }
}

/// Whether a conversion to a float takes many steps without an instruction that has the mode in it.
const fn is_hard_rounding<S: Scalar, T: Scalar>(mode: Mode) -> bool {
    match T::LANE_KIND {
        Kind::Half => S::LANE_KIND.is(Kind::Double),
        Kind::Float | Kind::Double => {
            !matches!(mode, Mode::NearestEven)
                && size_of::<S>() >= size_of::<T>()
                && !S::LANE_KIND.is(T::LANE_KIND)
        }
        _ => false,
    }
}

#[inline(always)]
fn half_to_float<V: Primitive<Elem = f16>>(x: V) -> With<V, f32> {
    accelerate!(half_to_float(x) else { bulky([x], |[x]| map(x, half::to_float)) })
}

#[inline(always)]
fn float_to_half<R: Rounding, V: Primitive<Elem = f32>>(x: V) -> With<V, f16> {
    accelerate!(float_to_half::<R>(x) else {
        bulky([x], |[x]| map(x, #[inline(always)] |x| directed::float_to_half(x, R::MODE)))
    })
}

/// A float that rounds to the same half as the lane does, in any mode. An integer that a float
/// cannot hold is far beyond any half.
#[inline(always)]
fn float_on_the_way_to_half<S: Scalar, R: Rounding>(lane: S) -> f32 {
    match (S::LANE_KIND, R::MODE) {
        (Kind::Double, Mode::NearestEven) => odd::narrow_normal(cast(lane)),
        (Kind::Double, _) => odd::narrow(cast(lane)),
        _ => cast(lane),
    }
}

/// Converts to `f32` or `f64`. Two roundings in one direction are as good as one.
#[inline(always)]
fn to_wide_float<S: Scalar, T: Scalar, R: Rounding>(lane: S) -> T {
    if const {
        matches!(R::MODE, Mode::NearestEven)
            || size_of::<S>() < size_of::<T>()
            || S::LANE_KIND.is(T::LANE_KIND)
    } {
        return cast(lane);
    }
    let double = if const { size_of::<S>() == 8 && !S::LANE_KIND.is_float() } {
        let bits: u64 = cast(lane);
        let high: S = cast(bits & !u64::from(u32::MAX));
        directed::join_to_double(cast(high), f64::from(bits as u32), R::MODE)
    } else {
        cast(lane)
    };
    if const { T::LANE_KIND.is(Kind::Float) } {
        cast(directed::double_to_float(double, R::MODE))
    } else {
        cast(double)
    }
}

/// Clamps in the source type, to whichever of the target's bounds that can hold.
#[inline(always)]
fn saturate<S: Scalar, T: Scalar>(lane: S) -> T {
    let low: S = cast(cast::<S, i64>(S::MIN).max(cast(T::MIN)));
    let high: S = cast(cast::<S, u64>(S::MAX).min(cast(T::MAX)));
    let raised = if lane < low { low } else { lane };
    cast(if raised > high { high } else { raised })
}

/// Rounds floats or doubles to whole numbers.
#[inline(always)]
pub fn whole<R: Rounding, V: Primitive>(x: V) -> V {
    accelerate!(whole::<R>(x) else {
        map(x, #[inline(always)] |lane| {
            if const { V::Elem::LANE_KIND.is(Kind::Float) } {
                cast(integral::float(cast(lane), R::MODE))
            } else {
                cast(integral::double(cast(lane), R::MODE))
            }
        })
    })
}
