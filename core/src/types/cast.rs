//! Casts of one lane to any element type, with the results of Rust's `as`.

use crate::{f16, for_each_type, soft};

/// Integers keep their low bits, floats are rounded once to nearest, and a float that becomes an
/// integer is truncated and saturated.
pub trait Cast: Copy {
    fn cast_i64(value: i64) -> Self;

    fn cast_u64(value: u64) -> Self;

    fn cast_f32(value: f32) -> Self;

    fn cast_f64(value: f64) -> Self;

    fn cast_to<T: Cast>(lane: Self) -> T;
}

#[inline(always)]
pub fn cast<S: Cast, T: Cast>(lane: S) -> T {
    S::cast_to(lane)
}

macro_rules! plain {
    ($($name:ident($source:ty)),*) => {$(
        #[inline(always)]
        fn $name(value: $source) -> Self {
            value as Self
        }
    )*};
}

/// `as`, in a form that LLVM vectorises.
macro_rules! saturating {
    ($($name:ident($source:ty)),*) => {$(
        #[inline(always)]
        fn $name(value: $source) -> Self {
            // Both bounds are zero or powers of two, so they are exact.
            let (lowest, beyond) = (Self::MIN as $source, (Self::MAX / 2 + 1) as $source * 2.0);
            // Where the lowest is zero, the next step takes a NaN there.
            let number = if lowest < 0.0 && value.is_nan() { 0.0 } else { value };
            let raised = if number > lowest { number } else { lowest };
            let highest = const { ((Self::MAX / 2 + 1) as $source * 2.0).next_down() };
            let bounded = if raised < highest { raised } else { highest };
            // SAFETY: `bounded` is no NaN, is at least `MIN`, and is below `MAX + 1`.
            let whole = unsafe { bounded.to_int_unchecked() };
            // A wide integer has values between `highest` and `beyond`.
            if Self::BITS > <$source>::MANTISSA_DIGITS && value >= beyond { Self::MAX } else { whole }
        }
    )*};
}

macro_rules! casts {
    ($set:ident, through $through:ident, $from_floats:ident) => {
        for_each_type! {
            types($set), widths(scalar);

            impl Cast for Gen {
                plain!(cast_i64(i64), cast_u64(u64));
                $from_floats!(cast_f32(f32), cast_f64(f64));

                #[inline(always)]
                fn cast_to<T: Cast>(lane: Self) -> T {
                    T::$through(lane as _)
                }
            }
        }
    };
}

casts!(signed, through cast_i64, saturating);
casts!(unsigned, through cast_u64, saturating);
casts!(f32, through cast_f32, plain);
casts!(f64, through cast_f64, plain);

/// An integer that a float must round is far beyond any half, so going through one rounds once.
impl Cast for f16 {
    #[inline(always)]
    fn cast_i64(value: i64) -> Self {
        Self::cast_f32(value as f32)
    }

    #[inline(always)]
    fn cast_u64(value: u64) -> Self {
        Self::cast_f32(value as f32)
    }

    #[inline(always)]
    fn cast_f32(value: f32) -> Self {
        soft::half::from_float(value)
    }

    #[inline(always)]
    fn cast_f64(value: f64) -> Self {
        Self::cast_f32(soft::odd::narrow_normal(value))
    }

    #[inline(always)]
    fn cast_to<T: Cast>(lane: Self) -> T {
        T::cast_f32(soft::half::to_float(lane))
    }
}
