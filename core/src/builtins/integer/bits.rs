//! Counting and moving the bits of a lane.

use crate::overload;
use crate::types::lanewise::{map, zip};

/// The number of leading zeros. For zero, that is the lane's size in bits.
#[must_use]
#[overload(types(integers), any_width)]
pub fn clz(x: Gen) -> Gen {
    map(x, |x| x.leading_zeros() as Gen::Elem)
}

/// The number of trailing zeros. For zero, that is the lane's size in bits.
#[must_use]
#[overload(types(integers), any_width)]
pub fn ctz(x: Gen) -> Gen {
    map(x, |x| x.trailing_zeros() as Gen::Elem)
}

/// The number of ones.
#[must_use]
#[overload(types(integers), any_width)]
pub fn popcount(x: Gen) -> Gen {
    map(x, |x| x.count_ones() as Gen::Elem)
}

/// `x` rotated to the left by `count`, modulo the lane's size. A negative count rotates right.
#[must_use]
#[overload(types(integers), any_width)]
pub fn rotate(x: Gen, count: Gen) -> Gen {
    zip(x, count, |x, count| x.rotate_left(count as u32))
}

/// The bits of each lane in reverse order.
#[must_use]
#[overload(types(integers), any_width)]
pub fn bit_reverse(x: Gen) -> Gen {
    map(x, Gen::Elem::reverse_bits)
}
