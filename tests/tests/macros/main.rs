//! What the macros do, seen from a crate that uses them.

// Exact results are the point of these tests.
#![allow(clippy::float_cmp)]

mod alias;
mod attributes;
mod blocks;
mod colour;
mod declarations;
mod derive;
mod dispatch;
mod for_each_type;
mod habits;
mod hygiene;
mod interval;
mod literals;
mod operators;
mod overload;
mod selection;
mod signatures;
mod slices;
mod swizzle;
mod tour;
mod wrap;

/// Whether a type meets a bound, as a `bool`. An inherent constant wins where its bound holds.
macro_rules! implements {
    ($ty:ty: $($bound:tt)+) => {{
        struct Probe<T>(core::marker::PhantomData<T>);
        #[allow(dead_code)]
        trait Otherwise {
            const HOLDS: bool = false;
        }
        impl<T> Otherwise for Probe<T> {}
        #[allow(dead_code)]
        impl<T: $($bound)+> Probe<T> {
            const HOLDS: bool = true;
        }
        core::hint::black_box(<Probe<$ty>>::HOLDS)
    }};
}
use implements;

fn half(value: f32) -> gentype::f16 {
    gentype::f16::from_f32(value)
}
