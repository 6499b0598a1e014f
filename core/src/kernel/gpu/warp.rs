//! Moves and combines values within a sub-group, in the order of [`trees`](crate::kernel::trees).

use core::ptr::copy_nonoverlapping;

use crate::arch::target::threads::Members;
use crate::kernel::combinable::{Combinable, SubGroupScalar};
use crate::kernel::trees::operator::{Kind, Operator};
use crate::kernel::trees::{combine, identity};
use crate::kernel::{Element, SUB_GROUP_SIZE};
use crate::types::lane::{self, Lane};

pub const LANES: u32 = SUB_GROUP_SIZE as u32;

#[derive(Clone, Copy)]
pub struct Warp {
    pub members: Members,
    pub lane: u32,
    pub size: u32,
    /// Whether the members may be any of the card's lanes. They are then numbered by their rank.
    pub has_gaps: bool,
}

/// Replaces each 32 bits of a value.
#[inline(always)]
fn by_words<T: Element>(mut value: T, change: impl Fn(u32) -> u32) -> T {
    let mut at = 0;
    while at < size_of::<T>() {
        let (mut word, bytes) = (0u32, (size_of::<T>() - at).min(4));
        // SAFETY: the bytes are within both. An element has no padding, and any bits are one.
        unsafe {
            let place = (&raw mut value).cast::<u8>().add(at);
            copy_nonoverlapping(place, (&raw mut word).cast(), bytes);
            word = change(word);
            copy_nonoverlapping((&raw const word).cast(), place, bytes);
        }
        at += 4;
    }
    value
}

/// The value as its fixed-size twin.
#[inline(always)]
pub fn lane_of<T: SubGroupScalar>(value: &mut T) -> &mut T::Lane {
    &mut T::as_lanes(core::slice::from_mut(value))[0]
}

impl Warp {
    #[inline(always)]
    pub fn read<T: Element>(self, value: T, lane: u32) -> T {
        let lane = if self.has_gaps { self.members.of_rank(lane) } else { lane };
        by_words(value, |word| self.members.read(word, lane))
    }

    /// Where that lane is missing, it gives any bits.
    #[inline(always)]
    fn read_xor<T: Element>(self, value: T, mask: u32) -> T {
        if self.has_gaps {
            return self.read(value, (self.lane ^ mask).min(self.size - 1));
        }
        by_words(value, |word| self.members.read_xor(word, mask))
    }

    /// The value of the lane `delta` places before, or this one's own if there is none.
    #[inline(always)]
    pub fn read_before<T: Element>(self, value: T, delta: u32) -> T {
        if self.has_gaps {
            return self.read(value, self.lane.checked_sub(delta).unwrap_or(self.lane));
        }
        by_words(value, |word| self.members.read_before(word, delta))
    }

    /// The value of the lane before. The first lane gets `first`.
    #[inline(always)]
    pub fn moved_along<T: Element>(self, value: T, first: impl FnOnce() -> T) -> T {
        let earlier = self.read_before(value, 1);
        if self.lane == 0 { first() } else { earlier }
    }

    #[inline(always)]
    pub fn reduce<O: Operator, T: SubGroupScalar>(self, mut value: T) -> T {
        let lane = lane_of(&mut value);
        *lane = self.total::<O, _>(*lane);
        value
    }

    #[inline(always)]
    pub fn scan<O: Operator, const INCLUSIVE: bool, T: SubGroupScalar>(self, mut value: T) -> T {
        let lane = lane_of(&mut value);
        *lane = self.running_total::<O, _>(*lane);
        if !INCLUSIVE {
            *lane = self.moved_along(*lane, identity::<_, O>);
        }
        value
    }

    /// The reduction, in every lane.
    #[inline(always)]
    pub fn total<O: Operator, T: Combinable>(self, mut value: T) -> T {
        let is_signed = T::Elem::LANE_KIND.is(lane::Kind::Int);
        if (is_signed || T::Elem::LANE_KIND.is(lane::Kind::UInt)) && O::KIND != Kind::Mul {
            return by_words(value, |word| match O::KIND {
                Kind::Min if is_signed => self.members.signed_min(word),
                Kind::Max if is_signed => self.members.signed_max(word),
                Kind::Min => self.members.min(word),
                Kind::Max => self.members.max(word),
                Kind::And => self.members.and(word),
                Kind::Or => self.members.or(word),
                Kind::Xor => self.members.xor(word),
                Kind::Add | Kind::Mul => self.members.sum(word),
            });
        }
        // The operators commute, so in a full warp every lane builds the first one's tree.
        for reach in [16, 8, 4, 2, 1] {
            let other = self.read_xor(value, reach);
            if self.size == LANES || self.lane ^ reach < self.size {
                value = combine::<_, O>(value, other);
            }
        }
        if self.size == LANES { value } else { self.read(value, 0) }
    }

    /// The inclusive scan.
    #[inline(always)]
    pub fn running_total<O: Operator, T: Combinable>(self, mut value: T) -> T {
        for reach in [1, 2, 4, 8, 16] {
            let earlier = self.read_before(value, reach);
            if self.lane >= reach {
                value = combine::<_, O>(earlier, value);
            }
        }
        value
    }
}
