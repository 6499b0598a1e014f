//! Advanced SIMD, which the whole build assumes, so its operations inline anywhere.
//!
//! LLVM cannot vectorise a loop that has assembly or a vector in it. So a scalar takes only what
//! LLVM sees as plain arithmetic on one value.

mod float;
mod half;
mod lanes;
pub mod table;
mod to_integer;

use super::fpcr;
use crate::arch::Backend;
use crate::types::lane::{Kind, Lane};
use crate::types::mode::{Mode, Operation, Rounding};
use crate::{Primitive, Scalar, With, f16};

#[derive(Clone, Copy)]
pub struct Neon;

/// Calls a function that needs no feature but NEON.
macro_rules! neon {
    ($function:ident $(:: $rest:ident)* $(::<$($generic:ty),*>)? ($($argument:ident),*)) => {
        // SAFETY: this module is compiled only for targets with NEON.
        unsafe { $function $(:: $rest)* $(::<$($generic),*>)? ($($argument),*) }
    };
}

impl Backend for Neon {
    #[inline(always)]
    fn slide<V: Primitive>(self, previous: V, current: V, lanes: usize) -> Option<V> {
        let bytes = lanes * size_of::<V::Elem>();
        let fits = size_of::<V>() >= 16 && bytes > 1 && bytes.is_power_of_two();
        if fits { Some(neon!(lanes::slide(previous, current, bytes))) } else { None }
    }

    #[inline(always)]
    fn permute<T: Primitive, I: Primitive, R: Primitive>(self, table: T, indices: I) -> Option<R> {
        // With two lanes to a register, a load for each is as short.
        if const { I::LANES > 2 && T::LANE_BITS < 64 } {
            Some(neon!(lanes::permute(table, indices)))
        } else {
            None
        }
    }

    #[inline(always)]
    fn rounded<R: Rounding, V: Primitive>(
        self,
        operation: Operation,
        [a, b, c]: [V; 3],
    ) -> Option<V> {
        let (is_fma, mode) = (operation == Operation::Fma, R::MODE);
        if const { matches!(R::MODE, Mode::NearestEven) } {
            if const { V::Elem::LANE_KIND.is(Kind::Half) } {
                Some(neon!(half::nearest(operation, a, b, c)))
            } else {
                if is_fma { Some(neon!(float::fma(a, b, c))) } else { None }
            }
        } else if const { V::LANES == 1 && V::LANE_BITS < 64 } || !is_fma {
            None
        } else if const { V::Elem::LANE_KIND.is(Kind::Half) } {
            Some(neon!(half::directed_fma(mode, a, b, c)))
        } else {
            Some(float::directed_fma(mode, a, b, c))
        }
    }

    #[inline(always)]
    fn sqrt<V: Primitive>(self, x: V) -> Option<V> {
        Some(neon!(float::sqrt(x)))
    }

    #[inline(always)]
    fn whole<R: Rounding, V: Primitive>(self, x: V) -> Option<V> {
        Some(neon!(float::whole::<R, V>(x)))
    }

    #[inline(always)]
    fn rounded_slices<R: Rounding, T: Scalar>(
        self,
        operation: Operation,
        inputs: &[&[T]],
        out: &mut [T],
    ) -> Option<()> {
        // To nearest, the loop of vectors is the same instructions and sets no mode.
        if const { T::LANE_KIND.is(Kind::Half) || matches!(R::MODE, Mode::NearestEven) } {
            return None;
        }
        fpcr::slices(inputs, out, |inputs, out| {
            if const { T::LANE_KIND.is(Kind::Float) } {
                fpcr::steps_of_floats(R::MODE, operation, inputs, out);
            } else {
                fpcr::steps_of_doubles(R::MODE, operation, inputs, out);
            }
        });
        Some(())
    }

    #[inline(always)]
    fn half_to_float<V: Primitive<Elem = f16>>(self, halves: V) -> Option<With<V, f32>> {
        Some(neon!(half::to_float(halves)))
    }

    #[inline(always)]
    fn float_to_half<R: Rounding, V: Primitive<Elem = f32>>(
        self,
        floats: V,
    ) -> Option<With<V, f16>> {
        let mode = R::MODE;
        Some(neon!(half::from_float(mode, floats)))
    }

    #[inline(always)]
    fn to_float<S: Primitive, T: Primitive>(self, x: S, mode: impl Rounding) -> Option<T> {
        if const { T::Elem::LANE_KIND.is(Kind::Half) } {
            Some(neon!(half::from_double(mode, x)))
        } else {
            None
        }
    }

    #[inline(always)]
    fn to_integer<S: Primitive, T: Primitive>(self, x: S, mode: impl Rounding) -> Option<T> {
        Some(to_integer::convert(x, mode))
    }
}
