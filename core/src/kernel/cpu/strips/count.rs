//! The counter of a loop over a range. It works on bits, which serves signed and unsigned alike.

use core::marker::PhantomData;
use core::mem::transmute_copy;

use super::varying::convert;
use super::{Class, Mask, Plane, Target, Value, Varying};
use crate::builtins::convert::rules::conversion;
use crate::types::lanewise::{add, sub};
use crate::types::mode::Rtz;
use crate::{Gentype, Primitive};

#[inline(always)]
#[track_caller]
pub fn step(step: usize) -> usize {
    assert!(step != 0);
    step
}

/// Evaluates the expression with `$Bits` as the unsigned integer that has the size of `$T`.
macro_rules! on_bits {
    ($T:ty, |$Bits:ident| $body:expr) => { on_bits!($T, $Bits, $body; u8 u16 u32 u64) };
    ($T:ty, $Bits:ident, $body:expr; $($bits:ty)*) => {
        $(if const { size_of::<$T>() == size_of::<$bits>() } {
            type $Bits = $bits;
            // SAFETY: a rule has found that the counter is an integer.
            unsafe { $body }
        } else)* {
            unreachable!("no other integer has lanes")
        }
    };
}

#[inline(always)]
pub unsafe fn advance<const IS_DOWN: bool, T>(counter: T, step: usize) -> T {
    let step = if IS_DOWN { step.wrapping_neg() } else { step };
    on_bits!(T, |Bits| transmute_copy(
        &transmute_copy::<T, Bits>(&counter).wrapping_add(step as isize as Bits)
    ))
}

/// Whether a step from `low`, which is not above `high`, stays below that, or at it if that is included.
#[inline(always)]
#[allow(clippy::useless_conversion, reason = "for one of the sizes")]
pub unsafe fn fits<const IS_INCLUSIVE: bool, T>(low: T, high: T, step: usize) -> bool {
    on_bits!(T, |Bits| u64::from(
        transmute_copy::<T, Bits>(&high).wrapping_sub(transmute_copy(&low))
    )) > (step - usize::from(IS_INCLUSIVE)) as u64
}

#[inline(always)]
pub fn advance_lanes<const IS_DOWN: bool, C: Class>(
    on: impl Target,
    _: PhantomData<C>,
    counter: impl Value,
    step: impl Value,
    _: Mask,
) -> Varying<C> {
    on!(on => Varying::from_components(#[inline(always)] |_| {
        let (counter, step) = (convert(counter.widen(on).component(0)), convert(step.widen(on).component(0)));
        if IS_DOWN { sub(counter, step) } else { add(counter, step) }
    }))
}

#[inline(always)]
pub fn fits_lanes<const IS_INCLUSIVE: bool, C: Class>(
    on: impl Target,
    _: PhantomData<C>,
    low: impl Value,
    high: impl Value,
    step: impl Value,
    _: Mask,
) -> Varying<C> {
    on!(on => {
        let low = low.widen(on).component(0);
        let distance = sub(convert(high.widen(on).component(0)), low).as_unsigned();
        let gap = convert::<_, u64>(step.widen(on).component(0)) - u64::from(IS_INCLUSIVE);
        Varying::from_mask(Mask::from_plane(on, saturated(gap, distance).cmp_lt(distance)))
    })
}

/// The gap in the type of the distance, or the most that has.
#[inline(always)]
fn saturated<V: Primitive>(gap: Plane<u64>, _: V) -> V {
    conversion::<_, V, _, true>(gap, Rtz)
}
