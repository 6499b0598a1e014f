//! Comparisons, and the masks they give.

use core::fmt::Debug;
use core::hint::select_unpredictable;
use core::ops::{BitAnd, BitOr, BitXor, Not};

use super::lane::{Lane, LaneRules};
use super::layout::{Is, reinterpret};
use super::{Gentype, IntegerScalar, Lanes, Primitive, Vector, Width};
use crate::arch::instructions::{Equal, Less, LessOrEqual, Select};
use crate::arch::{simd, target};

#[derive(Clone, Copy)]
pub enum Relation {
    Equal,
    Less,
    LessOrEqual,
}

impl Relation {
    #[inline(always)]
    pub fn holds<T: PartialOrd>(self, a: T, b: T) -> bool {
        match self {
            Self::Equal => a == b,
            Self::Less => a < b,
            Self::LessOrEqual => a <= b,
        }
    }
}

macro_rules! comparisons {
    ($($name:ident: $relation:ident),*) => {$(
        #[inline(always)]
        fn $name<V: Primitive>(a: V, b: V) -> V::Mask {
            if const { V::LANES == 1 } {
                let holds = V::Elem::relates(reinterpret(a), Relation::$relation, reinterpret(b));
                return MaskSlots::__from_truth(holds);
            }
            MaskSlots::__from_slots::<V::Signed>(simd($relation, [a, b], #[inline(always)] |a, b, _| {
                MaskSlots::__to_slots(V::Elem::relates(a, Relation::$relation, b))
            }))
        }
    )*};
}

comparisons!(is_equal: Equal, is_less: Less, is_at_most: LessOrEqual);

#[inline(always)]
pub fn equal<V: Gentype>(a: V, b: V) -> V::Mask {
    is_equal(a.into_vector(), b.into_vector())
}

#[inline(always)]
pub fn less<V: Gentype>(a: V, b: V) -> V::Mask {
    is_less(a.into_vector(), b.into_vector())
}

#[inline(always)]
pub fn less_or_equal<V: Gentype>(a: V, b: V) -> V::Mask {
    if const { V::Elem::LANE_KIND.is_float() } {
        is_at_most(a.into_vector(), b.into_vector())
    } else {
        !less(b, a)
    }
}

/// `b` in the lanes whose mask holds, and `a` in the others. The mask's lanes have their size.
#[inline(always)]
pub fn choose<V: Primitive>(a: V, b: V, mask: impl Mask) -> V {
    if const { V::LANES == 1 } {
        // Whoever writes `select` wants no branch.
        return select_unpredictable(MaskSlots::__has_top_bit(mask), b, a);
    }
    simd(
        Select,
        [a, b, MaskSlots::__to_slots(mask)],
        #[inline(always)]
        |a, b, mask| if mask.as_signed() < Primitive::ZERO { b } else { a },
    )
}

/// The result of a comparison: `bool` for a scalar, and lanes of -1 and 0 for a vector.
///
/// Combine masks with `&`, `|`, `^` and `!`, and use them with
/// [`select`](crate::builtins::relational::select), [`any`](crate::builtins::relational::any) and
/// [`all`](crate::builtins::relational::all).
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a mask",
    label = "this must be the result of a comparison, such as `x.cmp_gt(0.0)`"
)]
pub trait Mask:
    MaskSlots
    + Debug
    + Eq
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
}

/// A [`Mask`] with as many lanes as `V`, of any size.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a mask for `{V}`",
    label = "this must be a comparison's result with the same number of lanes"
)]
pub trait MaskOf<V: Gentype>: Mask + MaskSlots<MaskShape: Is<V::Shape>> {}

#[diagnostic::do_not_recommend]
impl<V: Gentype, M: Mask + MaskSlots<MaskShape: Is<V::Shape>>> MaskOf<V> for M {}

/// Seals [`Mask`]. Generic code sees these too, so their names must not clash with a user's.
pub trait MaskSlots: Copy {
    /// The mask's width.
    type MaskShape;

    /// The same in every lane.
    fn __from_truth(holds: bool) -> Self;

    /// From lanes of this mask's number and size.
    fn __from_slots<V: Primitive>(slots: V) -> Self;

    /// To lanes of this mask's number and size.
    fn __to_slots<V: Primitive>(mask: Self) -> V;

    /// A bit for each lane that holds, from bit 0 up.
    fn __top_bits(mask: Self) -> u32;

    /// Whether any lane holds.
    #[inline(always)]
    fn __has_top_bit(mask: Self) -> bool {
        Self::__top_bits(mask) != 0
    }
}

impl Mask for bool {}

impl MaskSlots for bool {
    type MaskShape = Lanes<1>;

    #[inline(always)]
    fn __from_truth(holds: bool) -> Self {
        holds
    }

    #[inline(always)]
    fn __from_slots<V: Primitive>(slots: V) -> Self {
        slots.as_signed().lane(0) < Primitive::ZERO
    }

    #[inline(always)]
    fn __to_slots<V: Primitive>(mask: Self) -> V {
        V::from_signed(Gentype::literal(-i8::from(mask)))
    }

    #[inline(always)]
    fn __top_bits(mask: Self) -> u32 {
        mask.into()
    }
}

#[diagnostic::do_not_recommend]
impl<T: IntegerScalar, const N: usize> Mask for Vector<T, N> where Lanes<N>: Width {}

impl<T: IntegerScalar, const N: usize> MaskSlots for Vector<T, N>
where
    Lanes<N>: Width,
{
    type MaskShape = Lanes<N>;

    #[inline(always)]
    fn __from_truth(holds: bool) -> Self {
        Self::splat(MaskSlots::__to_slots(holds))
    }

    #[inline(always)]
    fn __from_slots<V: Primitive>(slots: V) -> Self {
        reinterpret(slots)
    }

    #[inline(always)]
    fn __to_slots<V: Primitive>(mask: Self) -> V {
        reinterpret(mask)
    }

    #[inline(always)]
    fn __top_bits(mask: Self) -> u32 {
        let bits = target::top_bits::<_, false>(mask).unwrap_or_else(|| {
            let lanes = mask.as_signed().to_array().into_iter().rev();
            lanes.fold(0, |bits, lane| bits << 1 | u32::from(lane < Primitive::ZERO))
        });
        if const { N == 3 } { bits & 0b111 } else { bits }
    }

    #[inline(always)]
    fn __has_top_bit(mask: Self) -> bool {
        let merged = if const { N == 3 } { None } else { target::top_bits::<_, true>(mask) };
        merged.unwrap_or_else(|| Self::__top_bits(mask)) != 0
    }
}
