//! Using masks.

use crate::overload;
use crate::types::compare::{MaskSlots, choose};

/// `if_true` where the mask holds, and `if_false` elsewhere. Every bit of the chosen value is kept.
///
/// A scalar mask holds if it is `true` or not zero. A lane of a vector holds if its top bit is set.
#[must_use]
#[overload(
    types(all),
    any_width,
    note = "the mask comes last, as in `select(if_false, if_true, mask)`"
)]
pub fn select<M: OneOf<Gen::Mask, Gen::Signed, Gen::Unsigned>>(
    if_false: Gen,
    if_true: Gen,
    mask: M,
) -> Gen {
    match Gen {
        scalar => choose(if_false, if_true, mask != M::default()),
        vector => choose(if_false, if_true, mask),
    }
}

/// Each bit from `b` where `c` has a one, and from `a` where it has a zero.
#[must_use]
#[overload(types(signed, floats), alias(unsigned), any_width)]
pub fn bitselect(a: Gen, b: Gen, c: Gen) -> Gen {
    let (a, b, c) = (a.as_signed(), b.as_signed(), c.as_signed());
    Gen::from_signed(a & !c | b & c)
}

/// Whether the top bit of any lane is set. A `bool` is returned as it is.
#[must_use]
#[overload(types(signed, bool), any_width)]
pub fn any(mask: Gen) -> bool {
    match Gen {
        bool => mask,
        scalar => mask < 0,
        vector => MaskSlots::__has_top_bit(mask),
    }
}

/// Whether the top bit of every lane is set. A `bool` is returned as it is.
#[must_use]
#[overload(types(signed, bool), any_width)]
pub fn all(mask: Gen) -> bool {
    !any(!mask)
}
