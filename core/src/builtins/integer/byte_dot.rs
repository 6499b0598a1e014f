//! Dot products of four bytes.

use super::{AddSat, add_sat};
use crate::types::cast::cast;
use crate::types::{Char4, UChar4};
use crate::{Gentype, IntegerScalar, Lanes};

/// `i8` or `u8`, as a factor of a product with a `B`, which is one of those too.
pub trait ByteFactor<B>: IntegerScalar {
    /// The type of a dot product: `u32` if both factors are unsigned, and otherwise `i32`.
    type Sum: IntegerScalar + AddSat;
}

macro_rules! byte_factors {
    ($($a:ty, $b:ty => $sum:ty;)*) => {$(
        impl ByteFactor<$b> for $a {
            type Sum = $sum;
        }
    )*};
}

byte_factors! {
    u8, u8 => u32;
    i8, i8 => i32;
    u8, i8 => i32;
    i8, u8 => i32;
}

/// The pairs of types that [`dot_acc_sat()`] takes, as a bound for generic code. Only this crate implements it.
#[diagnostic::on_unimplemented(
    message = "`dot_acc_sat` does not take `{Self}` with `{B}`",
    note = "each factor is a `Char4` or a `UChar4`"
)]
pub trait DotAccSat<B = Self> {
    /// `u32` if both factors are unsigned, and otherwise `i32`.
    type Sum: IntegerScalar + AddSat;

    #[doc(hidden)]
    fn __dot(a: Self, b: B) -> Self::Sum;
}

#[diagnostic::do_not_recommend]
impl<A, B> DotAccSat<B> for A
where
    A: Gentype<Shape = Lanes<4>, Elem: ByteFactor<B::Elem>>,
    B: Gentype<Shape = Lanes<4>>,
{
    type Sum = <A::Elem as ByteFactor<B::Elem>>::Sum;

    #[inline(always)]
    fn __dot(a: A, b: B) -> Self::Sum {
        let mut sum = 0;
        for lane in 0..4 {
            sum += cast::<_, i32>(a.lane(lane)) * cast::<_, i32>(b.lane(lane));
        }
        cast(sum)
    }
}

/// The exact `dot(a, b) + accumulator`, clamped to the accumulator's range.
///
/// **Types:** `Char4` or `UChar4` for each factor. The accumulator is a `u32` if both are
/// unsigned, and otherwise an `i32`.
#[inline(always)]
#[must_use]
pub fn dot_acc_sat<A: DotAccSat<B>, B>(a: A, b: B, accumulator: A::Sum) -> A::Sum {
    add_sat(A::__dot(a, b), accumulator)
}

/// The bytes of a word, lowest first.
#[inline(always)]
fn unpack<V: Gentype>(word: u32) -> V {
    V::from_fn(
        #[inline(always)]
        |lane| cast(word >> (8 * lane)),
    )
}

macro_rules! packed {
    ($($dot:ident, $accumulating:ident: $a:ident, $b:ident => $sum:ty;)*) => {$(
        #[doc = concat!("The dot product of the bytes of `a` as a `", stringify!($a), "`,")]
        #[doc = concat!("and those of `b` as a `", stringify!($b), "`.")]
        #[inline(always)]
        #[must_use]
        pub fn $dot(a: u32, b: u32) -> $sum {
            DotAccSat::__dot(unpack::<$a>(a), unpack::<$b>(b))
        }

        #[doc = concat!("[`", stringify!($dot), "`] plus `accumulator`, clamped to its range.")]
        #[inline(always)]
        #[must_use]
        pub fn $accumulating(a: u32, b: u32, accumulator: $sum) -> $sum {
            add_sat($dot(a, b), accumulator)
        }
    )*};
}

packed! {
    dot_4x8packed_uu_uint, dot_acc_sat_4x8packed_uu_uint: UChar4, UChar4 => u32;
    dot_4x8packed_ss_int, dot_acc_sat_4x8packed_ss_int: Char4, Char4 => i32;
    dot_4x8packed_us_int, dot_acc_sat_4x8packed_us_int: UChar4, Char4 => i32;
    dot_4x8packed_su_int, dot_acc_sat_4x8packed_su_int: Char4, UChar4 => i32;
}
