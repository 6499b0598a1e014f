//! Loads and stores of vectors in slices of elements: `vloadN`, `vstoreN` and their forms for `f16` and `bf16`.
//!
//! The offset counts whole vectors, and the slice needs no special alignment. Three lanes touch
//! three elements. Their step is three too, except in `vloada_half3` and `vstorea_half3`, where it
//! is four and the fourth element is left alone.
//!
//! An access that does not fit panics with the offset and the length, and writes nothing.
//!
//! ```
//! use gentype::prelude::*;
//!
//! let triple = vload3(1, &[0.0, 1.0, 2.0, 3.0, 4.0, 65520.0f32]);
//! let mut halves = [f16::ZERO; 3];
//! vstore_half3_rtz(triple, 0, &mut halves);
//! assert_eq!(vload_half3(0, &halves), Float3::new(3.0, 4.0, 65504.0));
//!
//! let mut coarse = [bf16::ZERO; 3];
//! vstore_bfloat3_rtp(triple, 0, &mut coarse);
//! assert_eq!(vload_bfloat3(0, &coarse), Float3::new(3.0, 4.0, 65536.0));
//! ```

use core::ops::Range;

use super::bfloat::{bits, bits_mut, from_bfloat, to_bfloat};
use super::convert::rules::conversion;
use super::convert::{SameWidth, convert, convert_rounded};
use crate::types::mode::{Rte, Rtn, Rtp, Rtz, each_mode};
use crate::{FloatScalar, Primitive, Scalar, Vector, With, bf16, f16, for_each_type};

/// The elements of the vector at `offset`, where vectors are `step` elements apart.
#[inline(always)]
#[track_caller]
pub(crate) fn place(offset: usize, step: usize, lanes: usize, length: usize) -> Range<usize> {
    #[cold]
    #[track_caller]
    fn out_of_range(offset: usize, step: usize, lanes: usize, length: usize) -> ! {
        let end = offset as u128 * step as u128 + lanes as u128;
        panic!(
            "offset {offset} is out of range: it needs {end} elements, but the length is {length}"
        )
    }
    // In this form the bound does not depend on the offset, and nothing can overflow.
    if length < lanes || offset > (length - lanes) / step {
        out_of_range(offset, step, lanes, length);
    }
    offset * step..offset * step + lanes
}

#[inline(always)]
#[track_caller]
fn load<V: Primitive>(offset: usize, step: usize, from: &[V::Elem]) -> V {
    V::from_slice(&from[place(offset, step, V::LANES, from.len())])
}

#[inline(always)]
#[track_caller]
fn store<V: Primitive>(value: V, offset: usize, step: usize, to: &mut [V::Elem]) {
    let place = place(offset, step, V::LANES, to.len());
    value.copy_to_slice(&mut to[place]);
}

for_each_type! {
    types(f32), widths(vector);

    /// Reads $width elements, starting at element `offset * $width`.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn [<vload $width>]<T: Scalar>(offset: usize, from: &[T]) -> Vector<T, { Gen::LANES }> {
        load(offset, Gen::LANES, from)
    }

    /// Writes $width elements, starting at element `offset * $width`.
    #[inline(always)]
    #[track_caller]
    pub fn [<vstore $width>]<V>(value: V, offset: usize, to: &mut [V::Elem])
    where
        V: SameWidth<Gen>,
    {
        store(value.into_vector(), offset, Gen::LANES, to);
    }
}

macro_rules! half_forms {
    ($load:ident, $store:ident, widths($($widths:ident),*), $step:expr, $place:literal) => {
        for_each_type! {
            types(f32), widths($($widths),*);

            #[doc = concat!("Reads halves as a `$type`, ", $place, ".")]
            #[inline(always)]
            #[must_use]
            #[track_caller]
            pub fn [<$load $width>](offset: usize, from: &[f16]) -> Gen {
                convert(load::<Gen::With<f16>>(offset, $step, from))
            }

            half_store!(Gen::With<f16>, $step, $place; [<$store $width>], Rte, "to nearest, ties to even");
            each_mode!(
                half_store!(Gen::With<f16>, $step, $place);
                [<$store $width _rte>] [<$store $width _rtz>] [<$store $width _rtp>] [<$store $width _rtn>]
            );
        }
    };
}

macro_rules! half_store {
    ($halves:ty, $step:expr, $place:literal; $name:ident, $mode:ident, $how:literal) => {
        #[doc = concat!("Writes floats or doubles as halves, rounded once ", $how, ", ", $place, ".")]
        #[inline(always)]
        #[track_caller]
        pub fn $name(
            value: impl SameWidth<$halves, Elem: FloatScalar>,
            offset: usize,
            to: &mut [f16],
        ) {
            store(convert_rounded::<$halves>(value, $mode), offset, $step, to);
        }
    };
}

half_forms!(
    vload_half,
    vstore_half,
    widths(scalar, vector),
    Gen::LANES,
    "`offset` vectors into the slice"
);
half_forms!(
    vloada_half,
    vstorea_half,
    widths(vector),
    Gen::LANES.next_power_of_two(),
    "`offset` padded vectors into the slice"
);

macro_rules! bfloat_store {
    ($floats:ty; $name:ident, $mode:ident, $how:literal) => {
        #[doc = concat!("Writes floats or doubles as `bf16`, rounded once ", $how, ", `offset` vectors into the slice. A NaN stays a NaN.")]
        #[inline(always)]
        #[track_caller]
        pub fn $name<V: SameWidth<$floats, Elem: FloatScalar>>(value: V, offset: usize, to: &mut [bf16]) {
            let value = value.into_vector();
            // Each of these conversions is exact.
            let rounded = if const { size_of::<V::Elem>() == 8 } {
                to_bfloat::<With<$floats, f64>, $mode>(conversion::<_, _, _, false>(value, Rte))
            } else {
                to_bfloat::<$floats, $mode>(conversion::<_, _, _, false>(value, Rte))
            };
            store(rounded, offset, V::LANES, bits_mut(to));
        }
    };
}

for_each_type! {
    types(f32);

    /// Reads `bf16` values as a `$type`, `offset` vectors into the slice.
    #[inline(always)]
    #[must_use]
    #[track_caller]
    pub fn [<vload_bfloat $width>](offset: usize, from: &[bf16]) -> Gen {
        from_bfloat(load::<Gen::With<u16>>(offset, Gen::LANES, bits(from)))
    }

    bfloat_store!(Gen; [<vstore_bfloat $width>], Rte, "to nearest, ties to even");
    each_mode!(
        bfloat_store!(Gen);
        [<vstore_bfloat $width _rte>] [<vstore_bfloat $width _rtz>] [<vstore_bfloat $width _rtp>] [<vstore_bfloat $width _rtn>]
    );
}
