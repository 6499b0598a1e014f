//! How `#[wrap]` moves lanes and pairs of lanes in and out of vectors.

use crate::{IntegerScalar, Primitive, Vector};

/// What a scalar function takes or gives for a lane of `T`: the lane, or `bool` for a mask's.
pub trait LaneValue<T> {
    fn from_lane(lane: T) -> Self;

    fn into_lane(self) -> T;
}

impl<T: crate::Scalar> LaneValue<T> for T {
    #[inline(always)]
    fn from_lane(lane: T) -> T {
        lane
    }

    #[inline(always)]
    fn into_lane(self) -> T {
        self
    }
}

impl<T: IntegerScalar> LaneValue<T> for bool {
    #[inline(always)]
    fn from_lane(lane: T) -> bool {
        lane < T::ZERO
    }

    #[inline(always)]
    fn into_lane(self) -> T {
        if self { !T::ZERO } else { T::ZERO }
    }
}

#[inline(always)]
pub fn lane<V: Primitive, L: LaneValue<V::Elem>>(vector: &V, index: usize) -> L {
    L::from_lane(vector.lanes()[index])
}

#[inline(always)]
pub fn set_lane<V: Primitive>(vector: &mut V, index: usize, value: impl LaneValue<V::Elem>) {
    vector.lanes_mut()[index] = value.into_lane();
}

#[inline(always)]
pub fn pair<V: Primitive>(vector: &V, index: usize) -> Vector<V::Elem, 2> {
    Vector::from_slice(&vector.lanes()[index..])
}

#[inline(always)]
pub fn set_pair<V: Primitive>(vector: &mut V, index: usize, pair: Vector<V::Elem, 2>) {
    pair.copy_to_slice(&mut vector.lanes_mut()[index..]);
}
