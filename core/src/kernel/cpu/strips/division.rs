//! Division of integers, for which SIMD has no instruction.

use super::varying::convert;
use super::{Class, Mask, Plane, Target, Value};
use crate::builtins::lanes::mask_bits;
use crate::types::cast::cast;
use crate::types::compare::choose;
use crate::types::lanewise::{add, bitand, div, neg, shr_all};
use crate::{Gentype, Primitive, Scalar};

/// Panics as Rust does, if the division fails in a live lane.
#[inline(always)]
#[track_caller]
pub(super) fn check_divisor<A: Value>(
    on: impl Target,
    dividend: A,
    divisor: impl Value,
    live: Mask,
    is_remainder: bool,
) {
    let [by_zero, overflows] = on!(on => {
        let (dividend, divisor) = (dividend.widen(on).component(0), convert(divisor.widen(on).component(0)));
        let in_live_lane = |lanes| Mask::from_plane(on, lanes).and(on, live).any();
        let overflows = dividend.cmp_eq(Plane::MIN) & neg::<Plane<_>>(divisor).cmp_eq(Plane::ONE);
        [in_live_lane(divisor.cmp_eq(Plane::<<A::Class as Class>::Elem>::ZERO)), A::Class::KIND.is_signed() && in_live_lane(overflows)]
    });
    if by_zero | overflows {
        refuse(is_remainder, by_zero);
    }
}

#[cold]
#[track_caller]
fn refuse(is_remainder: bool, by_zero: bool) -> ! {
    match (is_remainder, by_zero) {
        (false, true) => panic!("attempt to divide by zero"),
        (false, false) => panic!("attempt to divide with overflow"),
        (true, true) => panic!("attempt to calculate the remainder with a divisor of zero"),
        (true, false) => panic!("attempt to calculate the remainder with overflow"),
    }
}

/// The quotient in each live lane, by the rules for vectors: `x / 0` is 0, and `MIN / -1` is `MIN`.
#[inline(always)]
pub(super) fn quotient<E: Scalar>(
    on: impl Target,
    dividend: Plane<E>,
    divisor: Plane<E>,
    is_uniform: bool,
    live: Mask,
) -> Plane<E> {
    let first: u64 = cast(divisor[0]);
    if is_uniform && divisor[0] > E::ZERO && first.is_power_of_two() {
        if const { !E::LANE_KIND.is_signed() } {
            return Plane::from_unsigned(shr_all(dividend.as_unsigned(), first.trailing_zeros()));
        }
        // A shift rounds downward, so a negative dividend is raised first.
        let raise =
            bitand(shr_all(dividend.as_signed(), E::LANE_BITS - 1), Plane::literal(first - 1));
        return Plane::from_signed(shr_all(
            add(dividend.as_signed(), raise),
            first.trailing_zeros(),
        ));
    }
    if const { E::LANE_BITS <= 32 } {
        return on!(on => by_doubles(dividend, divisor));
    }
    let (dividend, divisor) =
        (live.select(on, dividend, Plane::ZERO), live.select(on, divisor, Plane::ONE));
    on!(on => {
        if mask_bits(shr_all(dividend.as_unsigned() | divisor.as_unsigned(), 32).cmp_ne(Plane::ZERO)) != 0 {
            return div(dividend, divisor);
        }
        convert(by_doubles::<u32>(convert(dividend), convert(divisor)))
    })
}

/// A quotient of 32-bit integers is at least `2^-32` of itself from the next whole number, so a
/// double's is rounded to the same side of that.
#[inline(always)]
fn by_doubles<E: Scalar>(dividend: Plane<E>, divisor: Plane<E>) -> Plane<E> {
    /// Adding this leaves a whole number of either sign in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let whole =
        crate::builtins::math::trunc(convert::<E, f64>(dividend) / convert::<E, f64>(divisor));
    choose(convert((whole + ROUNDER).as_unsigned()), Plane::ZERO, divisor.cmp_eq(Plane::ZERO))
}
