//! Joining scalars and smaller vectors, as OpenCL's `(float4)(xy, z, w)` does.

use super::{Lanes, Primitive, Scalar, Vector, Width};

/// A scalar or vector that can be part of a larger vector of `T`.
///
/// A tuple of 2 to 16 parts converts to the vector of all their lanes. If their number is wrong,
/// the program does not build.
///
/// ```
/// # use gentype::prelude::*;
/// let xy = Float2::new(1.0, 2.0);
/// assert_eq!(Float4::from((0.0, xy, 3.0)), Float4::new(0.0, 1.0, 2.0, 3.0));
/// ```
///
/// ```compile_fail,E0080
/// # use gentype::prelude::*;
/// let _ = Float4::from((Float2::splat(1.0), 2.0));
/// ```
pub trait Part<T>: Primitive<Elem = T> {}

impl<T: Scalar> Part<T> for T {}

impl<T: Scalar, const N: usize> Part<T> for Vector<T, N> where Lanes<N>: Width {}

macro_rules! join {
    ($last:ident $last_value:ident) => {};
    ($first:ident $first_value:ident $($part:ident $value:ident)+) => {
        join!(@tuple $first $first_value $($part $value)+);
        join!($($part $value)+);
    };
    (@tuple $($part:ident $value:ident)+) => {
        impl<T: Scalar, const N: usize, $($part: Part<T>),+> From<($($part),+)> for Vector<T, N>
        where
            Lanes<N>: Width,
        {
            #[inline(always)]
            fn from(($($value),+): ($($part),+)) -> Self {
                const {
                    assert!(0 $(+ $part::LANES)+ == N, "the parts must have as many lanes as the vector");
                }
                let mut joined = Self::ZERO;
                let mut start = 0;
                for lanes in [$($value.lanes()),+] {
                    joined[start..start + lanes.len()].copy_from_slice(lanes);
                    start += lanes.len();
                }
                crate::arch::in_registers(joined)
            }
        }
    };
}

join!(A a B b C c D d E e F f G g H h I i J j K k L l M m O o P p Q q);
