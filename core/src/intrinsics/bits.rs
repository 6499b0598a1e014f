//! Operations on the bits of 32-bit words.

use crate::overload;
use crate::types::lanewise::map;

/// The low word of the pair `high:low`, shifted right by `shift` modulo 32.
///
/// ```
/// use gentype::intrinsics::bitalign;
///
/// assert_eq!(bitalign(0x1122_3344u32, 0x5566_7788, 8), 0x4455_6677);
/// ```
#[must_use]
#[overload(types(u32), any_width)]
pub fn bitalign(high: Gen, low: Gen, shift: Gen) -> Gen {
    // Two steps, because a single shift by 32 would count as one by 0.
    (high << 1u32) << !shift | low >> shift
}

/// The number of leading zeros, but -1 for zero.
///
/// ```
/// use gentype::intrinsics::firstbit;
/// use gentype::prelude::*;
///
/// assert_eq!(firstbit(UInt3::new(1, 1 << 31, 0)), Int3::new(31, 0, -1));
/// ```
#[must_use]
#[overload(types(u32), any_width)]
pub fn firstbit(x: Gen) -> Gen::Signed {
    map(x, |lane: u32| if lane == 0 { -1 } else { lane.leading_zeros() as i32 })
}
