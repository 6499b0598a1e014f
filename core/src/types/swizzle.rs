//! Reading and writing lanes by name.

use core::ops::{Deref, DerefMut};

use super::{HasLane, Lanes, Primitive, Scalar, Shape, Vector, Width};

/// The scalar or vector of half as many lanes.
type Halved<T, const N: usize> = <<Lanes<N> as Width>::Halved as Shape>::Of<T>;

/// A selection of lanes, with its getter, its setter and its builder.
macro_rules! selections {
    ($($get:ident, $set:ident, $with:ident: $value:ty = $lanes:expr, $what:literal $(, lane $highest:literal)?;)*) => {$(
        #[doc = concat!("Reads ", $what, ".")]
        #[inline(always)]
        #[must_use]
        pub fn $get(self) -> $value $(where Lanes<N>: HasLane<$highest>)? {
            self.read($lanes)
        }

        #[doc = concat!("Writes ", $what, ".")]
        #[inline(always)]
        pub fn $set(&mut self, value: $value) $(where Lanes<N>: HasLane<$highest>)? {
            self.write($lanes, value);
        }

        #[doc = concat!("A copy with ", $what, " replaced.")]
        #[inline(always)]
        #[must_use]
        pub fn $with(mut self, value: $value) -> Self $(where Lanes<N>: HasLane<$highest>)? {
            self.$set(value);
            self
        }
    )*};
}

macro_rules! single_lanes {
    ($($get:ident, $set:ident, $with:ident: $lane:literal;)*) => {
        selections!($($get, $set, $with: T = |_| $lane, "this lane", lane $lane;)*);
    };
}

/// # Swizzles
///
/// Naming a lane that the vector lacks is a compile error. For any other selection, use
/// [`swizzle!`](crate::swizzle). Vectors of up to four lanes also have the fields `x`, `y`, `z` and
/// `w`.
///
/// For `lo`, `hi`, `even` and `odd`, three lanes count as four. The fourth reads as zero, and
/// writing it does nothing.
impl<T: Scalar, const N: usize> Vector<T, N>
where
    Lanes<N>: Width,
{
    selections! {
        xy, set_xy, with_xy: Vector<T, 2> = |lane| lane, "the first two lanes";
        xyz, set_xyz, with_xyz: Vector<T, 3> = |lane| lane, "the first three lanes", lane 2;
        lo, set_lo, with_lo: Halved<T, N> = |lane| lane, "the lower half";
        hi, set_hi, with_hi: Halved<T, N> = |lane| lane + N.div_ceil(2), "the upper half";
        even, set_even, with_even: Halved<T, N> = |lane| 2 * lane, "the even lanes";
        odd, set_odd, with_odd: Halved<T, N> = |lane| 2 * lane + 1, "the odd lanes";
    }

    single_lanes! {
        x, set_x, with_x: 0;
        y, set_y, with_y: 1;
        z, set_z, with_z: 2;
        w, set_w, with_w: 3;
        s0, set_s0, with_s0: 0;
        s1, set_s1, with_s1: 1;
        s2, set_s2, with_s2: 2;
        s3, set_s3, with_s3: 3;
        s4, set_s4, with_s4: 4;
        s5, set_s5, with_s5: 5;
        s6, set_s6, with_s6: 6;
        s7, set_s7, with_s7: 7;
        s8, set_s8, with_s8: 8;
        s9, set_s9, with_s9: 9;
        sa, set_sa, with_sa: 10;
        sb, set_sb, with_sb: 11;
        sc, set_sc, with_sc: 12;
        sd, set_sd, with_sd: 13;
        se, set_se, with_se: 14;
        sf, set_sf, with_sf: 15;
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn __gather<const HIGHEST: usize, const M: usize>(
        self,
        lanes: [usize; M],
    ) -> <Lanes<M> as Shape>::Of<T>
    where
        Lanes<N>: HasLane<HIGHEST>,
        Lanes<M>: Shape,
    {
        self.read(
            #[inline(always)]
            |lane| lanes[lane],
        )
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn __scatter<const HIGHEST: usize, const M: usize>(
        &mut self,
        lanes: [usize; M],
        value: <Lanes<M> as Shape>::Of<T>,
    ) where
        Lanes<N>: HasLane<HIGHEST>,
        Lanes<M>: Shape,
    {
        self.write(
            #[inline(always)]
            |lane| lanes[lane],
            value,
        );
    }

    #[inline(always)]
    fn read<P: Primitive<Elem = T>>(self, source: impl Fn(usize) -> usize) -> P {
        P::from_fn(
            #[inline(always)]
            |lane| self.lanes().get(source(lane)).copied().unwrap_or(T::ZERO),
        )
    }

    #[inline(always)]
    fn write<P: Primitive<Elem = T>>(&mut self, target: impl Fn(usize) -> usize, part: P) {
        for lane in 0..P::LANES {
            if let Some(slot) = self.lanes_mut().get_mut(target(lane)) {
                *slot = part.lane(lane);
            }
        }
    }
}

macro_rules! fields {
    ($($name:ident, $lanes:literal: $($field:ident)*;)*) => {$(
        #[doc = concat!("The fields that a vector of ", $lanes, " lanes dereferences to.")]
        #[allow(missing_docs, reason = "the fields are the lanes, in order")]
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[repr(C)]
        pub struct $name<T> {
            $(pub $field: T,)*
        }

        impl<T: Scalar> Deref for Vector<T, $lanes> {
            type Target = $name<T>;

            #[inline(always)]
            fn deref(&self) -> &$name<T> {
                // SAFETY: a `repr(C)` struct of like fields has the layout of an array of them.
                unsafe { &*(&raw const *self.as_array()).cast() }
            }
        }

        impl<T: Scalar> DerefMut for Vector<T, $lanes> {
            #[inline(always)]
            fn deref_mut(&mut self) -> &mut $name<T> {
                // SAFETY: as in `deref`.
                unsafe { &mut *(&raw mut *self.as_mut_array()).cast() }
            }
        }
    )*};
}

fields! {
    Xy, 2: x y;
    Xyz, 3: x y z;
    Xyzw, 4: x y z w;
}
