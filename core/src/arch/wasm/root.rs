//! The square root of a scalar, which every WebAssembly has an instruction for.

use crate::Primitive;
use crate::types::cast::cast;
use crate::types::lanewise::map;

// SAFETY: these are C's signatures. Rust's runtime has both on these targets, with or without `std`,
// and LLVM turns a call of one into the instruction.
unsafe extern "C" {
    safe fn sqrtf(x: f32) -> f32;
    safe fn sqrt(x: f64) -> f64;
}

#[inline(always)]
pub fn by_lanes<V: Primitive>(x: V) -> V {
    map(x, |lane| {
        if const { V::LANE_BITS == 32 } { cast(sqrtf(cast(lane))) } else { cast(sqrt(cast(lane))) }
    })
}
