//! Which lanes of a strip are live, and the `bool`s that decide it.

use core::marker::PhantomData;

use super::varying::convert;
use super::{Class, LANES, Plane, Runner, Target, Uniform, Value, Varying};
use crate::builtins::lanes::mask_bits;
use crate::kernel::calls::Truth;
use crate::types::compare::choose;
use crate::{Gentype, Primitive, Scalar};

/// The live lanes, in two forms. LLVM removes the work for any that is not used.
#[derive(Clone, Copy)]
pub struct Mask {
    /// All ones in each, to blend with.
    lanes: Plane<i32>,
    /// A bit for each, to branch on.
    bits: u16,
}

macro_rules! bitwise {
    ($($name:ident: |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[inline(always)]
        pub fn $name(self, on: impl Target, other: Self) -> Self {
            let bits = { let ($a, $b) = (self.bits, other.bits); $result };
            let ($a, $b) = (self.lanes, other.lanes);
            Self { lanes: on!(on => $result), bits }
        }
    )*};
}

impl Mask {
    pub const NONE: Self = Self { lanes: Plane::ZERO, bits: 0 };

    bitwise! {
        and: |a, b| a & b;
        or: |a, b| a | b;
        xor: |a, b| a ^ b;
        without: |a, b| a & !b;
    }

    #[inline(always)]
    pub fn not(self, on: impl Target) -> Self {
        self.xor(on, Self::splat(on, true))
    }

    #[inline(always)]
    pub fn splat(on: impl Target, holds: bool) -> Self {
        Self {
            lanes: on!(on => Plane::splat(-i32::from(holds))),
            bits: u16::from(holds).wrapping_neg(),
        }
    }

    #[inline(always)]
    pub fn from_bits(on: impl Target, bits: u16) -> Self {
        const EACH: Plane<i32> = Plane::from_array([
            1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 32768,
        ]);
        let lanes = on!(on => match on.runner().spread(bits) {
            Some(lanes) => lanes,
            None => (EACH & i32::from(bits)).cmp_eq(EACH),
        });
        Self { lanes, bits }
    }

    /// From the result of a comparison.
    #[inline(always)]
    pub(super) fn from_plane<T: Target, E: Scalar>(on: T, plane: Plane<E>) -> Self {
        let bits = mask_bits(plane.as_signed()) as u16;
        if const { T::Runner::HAS_MASK_REGISTERS && E::LANE_BITS != 32 } {
            Self::from_bits(on, bits)
        } else {
            Self { lanes: convert(plane.as_signed()), bits }
        }
    }

    #[inline(always)]
    pub fn bits(&self) -> u16 {
        self.bits
    }

    #[inline(always)]
    pub fn any(&self) -> bool {
        self.bits != 0
    }

    #[inline(always)]
    pub(super) fn has(&self, lane: usize) -> bool {
        self.bits >> (lane % LANES) & 1 == 1
    }

    /// `live` in the live lanes, and `dead` in the others.
    #[inline(always)]
    pub(super) fn select<T: Target, E: Scalar>(
        self,
        on: T,
        live: Plane<E>,
        dead: Plane<E>,
    ) -> Plane<E> {
        if const { E::LANE_BITS != 32 }
            && let Some(lanes) = on.runner().spread::<Plane<E::SignedLane>>(self.bits)
        {
            return choose(dead, live, lanes);
        }
        choose(dead, live, convert::<_, E::SignedLane>(self.lanes))
    }
}

/// The value of a uniform condition.
#[inline(always)]
pub unsafe fn holds<C: Class>(condition: Uniform<C>) -> bool {
    // SAFETY: a condition is a `bool`.
    unsafe { condition.read() }
}

/// The live lanes for which a condition holds, and the other live ones.
#[inline(always)]
pub fn split<T: Target>(on: T, condition: impl Value, live: Mask) -> [Mask; 2] {
    let condition = condition.widen(on).mask();
    [live.and(on, condition), live.without(on, condition)]
}

/// Completes `&&`, or else `||`. `live` has the lanes that the first operand has left open.
#[inline(always)]
pub fn short_circuit<const IS_OR: bool, C: Class>(
    on: impl Target,
    first: Varying<C>,
    second: impl Value,
    live: Mask,
) -> Varying<C> {
    let second = second.widen(on).mask().and(on, live);
    Varying::from_mask(if IS_OR { first.mask().or(on, second) } else { second })
}

/// A predicate as one or zero.
#[inline(always)]
pub fn to_bit<C: Class, V: Value>(
    on: impl Target,
    _: PhantomData<C>,
    _: &Truth<<V::Class as Class>::Type>,
    predicate: V,
    _: Mask,
) -> Varying<C> {
    on!(on => Varying::from_components(#[inline(always)] |_| predicate.widen(on).truth(on).select(on, Plane::ONE, Plane::ZERO)))
}

/// The reverse, from the lowest bit, as a `bool` or an `i32`.
#[inline(always)]
pub fn from_bit<C: Class, V: Value>(
    on: impl Target,
    _: PhantomData<C>,
    bits: V,
    _: Mask,
) -> Varying<C> {
    on!(on => {
        let bit = convert::<_, u32>(bits.widen(on).component(0)) & 1;
        if const { C::FORM.is_bool() } { Varying::from_mask(Mask::from_plane(on, bit.cmp_ne(0))) } else { Varying::from_components(#[inline(always)] |_| convert(bit)) }
    })
}
