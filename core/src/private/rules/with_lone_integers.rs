//! The same rules, for a body whose `Gen` is `usize`, `isize`, `u128` or `i128`. There those four follow them too.

use core::ops::Neg;

pub use super::{Add, Div, Mul, Rem, Shl, Shr, Sub};
use super::{Negate, NegateAny, Negated, Operator, Rule, deliver, read, read_count, same};
use crate::for_each_type;

/// The constants of `Primitive` that such a type lacks.
pub trait LoneInteger: Copy {
    const ZERO: Self;
    const ONE: Self;
    const LANE_BITS: u32;

    fn __apply<R>(operator: Operator, left: Self, right: &R) -> Option<Self>;
}

for_each_type! {
    types(usize, isize, u128, i128);

    impl LoneInteger for Gen {
        const ZERO: Self = 0;
        const ONE: Self = 1;
        const LANE_BITS: u32 = Self::BITS;

        #[inline(always)]
        fn __apply<R>(operator: Operator, left: Self, right: &R) -> Option<Self> {
            let divisor = || read(right).map(|divisor: Self| Some(divisor).filter(|&it| it != 0));
            Some(match operator {
                Operator::Add => left.wrapping_add(read(right)?),
                Operator::Sub => left.wrapping_sub(read(right)?),
                Operator::Mul => left.wrapping_mul(read(right)?),
                Operator::Div => divisor()?.map_or(0, |it| left.wrapping_div(it)),
                Operator::Rem => divisor()?.map_or(left, |it| left.wrapping_rem(it)),
                Operator::Shl => left.wrapping_shl(read_count(right)?.into()),
                Operator::Shr => left.wrapping_shr(read_count(right)?.into()),
                Operator::Negate => left.wrapping_neg(),
            })
        }
    }
}

#[inline(always)]
pub fn binary<Op: Rule, L, R, O>(rule: Op, left: &L, right: &R) -> Option<O> {
    for_each_type! {
        types(usize, isize, u128, i128);
        if same::<O, Gen>() {
            return deliver(Gen::__apply(Op::OPERATOR, read(left)?, right));
        }
    }
    super::binary(rule, left, right)
}

#[inline(always)]
pub fn assign<Op: Rule, L, R>(rule: Op, left: &mut L, right: &R) -> bool {
    binary(rule, left, right).map(|result| *left = result).is_some()
}

pub struct Negation<T>(pub T);

impl<T: LoneInteger> Negation<T> {
    #[inline(always)]
    pub fn __negate(self) -> Negated<T> {
        Negated(T::__apply(Operator::Negate, self.0, &()).unwrap_or(self.0))
    }
}

impl<T: Neg> NegateAny for Negation<T> {
    type Output = Negated<T::Output>;

    #[inline(always)]
    fn __negate(self) -> Self::Output {
        Negated(binary(Negate, &self.0, &()).unwrap_or_else(|| -self.0))
    }
}

/// An unsigned lane.
impl<T: crate::Primitive> NegateAny for &Negation<T> {
    type Output = Negated<T>;

    #[inline(always)]
    fn __negate(self) -> Negated<T> {
        super::Negation(self.0).__negate()
    }
}
