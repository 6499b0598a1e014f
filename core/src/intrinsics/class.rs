//! The ten classes of floating-point values.

use core::fmt;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::arch::accelerate;
use crate::builtins::math::fabs;
use crate::builtins::relational::{isnan, select};
use crate::overload;

/// A set of classes of floating-point values, for [`class`].
///
/// ```
/// use gentype::intrinsics::Class;
///
/// assert_eq!(Class::from_bits_truncate(0x204), Class::NEGATIVE_INFINITY | Class::POSITIVE_INFINITY);
/// assert_eq!(!(Class::NAN | Class::INFINITE), Class::FINITE);
/// assert_eq!(format!("{:?}", Class::NAN), "Class(SIGNALING_NAN | QUIET_NAN)");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Class(u16);

macro_rules! single_classes {
    ($($name:ident = $bit:literal, $doc:literal;)*) => {
        $(
            #[doc = concat!("Bit ", $bit, ": ", $doc, ".")]
            pub const $name: Self = Self(1 << $bit);
        )*
        const NAMED: &[(Self, &str)] = &[$((Self::$name, stringify!($name))),*];
    };
}

impl Class {
    single_classes! {
        SIGNALING_NAN = 0, "a signalling NaN of either sign";
        QUIET_NAN = 1, "a quiet NaN of either sign";
        NEGATIVE_INFINITY = 2, "negative infinity";
        NEGATIVE_NORMAL = 3, "a normal number below zero";
        NEGATIVE_SUBNORMAL = 4, "a subnormal number below zero";
        NEGATIVE_ZERO = 5, "`-0.0`";
        POSITIVE_ZERO = 6, "`0.0`";
        POSITIVE_SUBNORMAL = 7, "a subnormal number above zero";
        POSITIVE_NORMAL = 8, "a normal number above zero";
        POSITIVE_INFINITY = 9, "positive infinity";
    }

    /// No class.
    pub const NONE: Self = Self(0);
    /// Any NaN.
    pub const NAN: Self = Self::SIGNALING_NAN.union(Self::QUIET_NAN);
    /// Either infinity.
    pub const INFINITE: Self = Self::NEGATIVE_INFINITY.union(Self::POSITIVE_INFINITY);
    /// A normal number of either sign.
    pub const NORMAL: Self = Self::NEGATIVE_NORMAL.union(Self::POSITIVE_NORMAL);
    /// A subnormal number of either sign.
    pub const SUBNORMAL: Self = Self::NEGATIVE_SUBNORMAL.union(Self::POSITIVE_SUBNORMAL);
    /// Either zero.
    pub const ZERO: Self = Self::NEGATIVE_ZERO.union(Self::POSITIVE_ZERO);
    /// Anything but an infinity or a NaN.
    pub const FINITE: Self = Self::NORMAL.union(Self::SUBNORMAL).union(Self::ZERO);
    /// Every class.
    pub const ALL: Self = Self::FINITE.union(Self::INFINITE).union(Self::NAN);

    /// The set for the hardware's mask. Bits above the ten are ignored.
    #[inline]
    #[must_use]
    pub const fn from_bits_truncate(bits: u32) -> Self {
        Self(bits as u16 & Self::ALL.0)
    }

    /// The hardware's mask for the set.
    #[inline]
    #[must_use]
    pub const fn bits(self) -> u32 {
        self.0 as u32
    }

    /// `self | other`, for constants.
    #[inline]
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether every class of `other` is in the set.
    #[inline]
    #[must_use]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Class {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.union(other)
    }
}

impl BitOrAssign for Class {
    #[inline]
    fn bitor_assign(&mut self, other: Self) {
        *self = self.union(other);
    }
}

impl BitAndAssign for Class {
    #[inline]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl BitAnd for Class {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Not for Class {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }
}

impl fmt::Debug for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = Self::NAMED.iter().filter(|(class, _)| self.contains(*class));
        write!(f, "Class({}", names.next().map_or("NONE", |(_, name)| name))?;
        names.try_for_each(|(_, name)| write!(f, " | {name}"))?;
        f.write_str(")")
    }
}

/// Which lanes belong to one of the given classes.
///
/// ```
/// use gentype::intrinsics::{Class, class};
///
/// assert!(class(-1e-40f32, Class::NEGATIVE_SUBNORMAL | Class::ZERO));
/// assert!(!class(-1e-40f64, Class::SUBNORMAL));
/// ```
#[must_use]
#[overload(types(floats), trait = HasClass, any_width)]
pub fn class(x: Gen, classes: Class) -> Gen::Mask {
    if const { Gen::LANES > 1 && Gen::LANE_BITS > 16 } {
        accelerate!(return classify(x, classes.0), |found| found.cmp_lt(0));
    }
    let (negative, magnitude) = (x.as_signed().cmp_lt(0), fabs(x).as_signed());
    let wanted = |class: Class| Gen::Signed::splat(classes.contains(class).into());
    let by_sign = |pair: Class| {
        let below_zero = Class(Class::POSITIVE_ZERO.0 - 1);
        select(wanted(pair & !below_zero), wanted(pair & below_zero), negative)
    };
    let infinity = Gen::Elem::INFINITY.as_signed();
    let normal = Gen::Elem::MIN_POSITIVE.as_signed();

    // The classes follow each other in the order of the magnitude's bits.
    let found = select(by_sign(Class::ZERO), by_sign(Class::SUBNORMAL), magnitude.cmp_gt(0));
    let found = select(found, by_sign(Class::NORMAL), magnitude.cmp_ge(normal));
    let found = select(found, by_sign(Class::INFINITE), magnitude.cmp_ge(infinity));
    let found = select(found, wanted(Class::SIGNALING_NAN), magnitude.cmp_gt(infinity));
    select(found, wanted(Class::QUIET_NAN), magnitude.cmp_ge(infinity | normal >> 1)).cmp_gt(0)
}

/// Sets the quiet bit of a NaN. Every other bit, and every other value, is kept.
///
/// ```
/// use gentype::intrinsics::canonicalize;
///
/// assert_eq!(canonicalize(f32::from_bits(0x7F80_0001)).to_bits(), 0x7FC0_0001);
/// ```
#[must_use]
#[overload(types(floats), any_width)]
pub fn canonicalize(x: Gen) -> Gen {
    let quiet_bit = Gen::Elem::MIN_POSITIVE.to_bits() >> 1;
    select(x, Gen::from_unsigned(x.as_unsigned() | quiet_bit), isnan(x))
}
