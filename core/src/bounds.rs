//! One bound for each family of types, for generic code.

use core::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Div, DivAssign,
    Mul, MulAssign, Neg, Not, Rem, RemAssign, Shl, ShlAssign, Shr, ShrAssign, Sub, SubAssign,
};

use crate::builtins::common::*;
use crate::builtins::geometric::{Distance, Dot, Length, Normalize};
use crate::builtins::integer::*;
use crate::builtins::math::*;
use crate::builtins::relational::*;
use crate::rounding::named::EveryRounding;
use crate::rounding::{
    AddRounded, DivRounded, Elementary, FmaRounded, MulRounded, SqrtRounded, SubRounded,
};
use crate::{Arg, FloatScalar, Gentype, IntegerScalar};

/// A trait that is nothing but its supertraits.
macro_rules! bound {
    ($(#[$attribute:meta])* $name:ident: $($bounds:tt)*) => {
        $(#[$attribute])*
        pub trait $name: $($bounds)* {}

        #[diagnostic::do_not_recommend]
        impl<V> $name for V where V: $($bounds)* {}
    };
}

bound! {
    /// What scalars and vectors of any element can do.
    NumberBuiltins: Gentype<Mask: Any + All>
        + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
        + AddAssign + SubAssign + MulAssign + DivAssign
        + Select<<Self as Gentype>::Mask>
        + Select<<Self as Gentype>::Signed>
        + Select<<Self as Gentype>::Unsigned>
        + Bitselect + Min + Max + Clamp
}

bound! {
    /// What scalars and vectors of floats can do.
    FloatBuiltins: NumberBuiltins + Gentype<Elem: FloatScalar> + Neg<Output = Self>
        + Ceil + Copysign + Fabs + Floor + Fma + Mad + Rint + Sqrt + Trunc
        + Exp2 + Frexp + Ldexp + Log2 + Rsqrt + Isfinite + Isinf + Isnan
        + Fdim + Fmax + Fmin + Fract + Ilogb + Logb + Maxmag + Minmag + Modf + Nextafter + Round
        + Exp + Exp10 + Expm1 + Log + Log10 + Log1p + Pow + Pown + Powr + Rootn + Cbrt + Hypot
        + Sin + Cos + Sincos + Tan + Sinpi + Cospi + Tanpi + Sinh + Cosh + Tanh + Erf
        + Asin + Acos + Atan + Atan2 + Asinpi + Acospi + Atanpi + Atan2pi + Asinh + Acosh + Atanh
        + Fmod + Remainder + Remquo + Erfc + Lgamma + LgammaR + Tgamma
        + Degrees + Mix + Radians + Sign + Smoothstep + Step + Distance + Dot + Length + Normalize
        + Isequal + Isnotequal + Isgreater + Isgreaterequal + Isless + Islessequal + Islessgreater
        + Isordered + Isunordered + Isnormal + Signbit
        + AddRounded + SubRounded + MulRounded + DivRounded + SqrtRounded + FmaRounded + EveryRounding
        + Elementary
}

bound! {
    /// What scalars and vectors of integers can do.
    IntegerBuiltins: NumberBuiltins + Gentype<Elem: IntegerScalar>
        + Not<Output = Self> + Rem<Output = Self> + RemAssign
        + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
        + BitAndAssign + BitOrAssign + BitXorAssign
        + Shl<u32, Output = Self> + Shr<u32, Output = Self> + ShlAssign<u32> + ShrAssign<u32>
        + Shl<Output = Self> + Shr<Output = Self> + ShlAssign + ShrAssign
        + Abs + AbsDiff + AddSat + SubSat + Hadd + Rhadd + MadHi + MadSat + MulHi
        + BitReverse + Clz + Ctz + Popcount + Rotate
        + BitfieldExtractSigned + BitfieldExtractUnsigned + BitfieldInsert
}

bound! {
    /// Any scalar or vector, with the operators and built-ins that all of them have.
    ///
    /// An operator on a scalar in generic code is Rust's own. Where integers
    /// must wrap at width 1 too, write the function with [`overload`](crate::overload).
    #[diagnostic::on_unimplemented(message = "`{Self}` is not a scalar or a vector")]
    GenNumber: NumberBuiltins
        + Gentype<Elem: NumberBuiltins + Arg<Self>, Signed: IntegerBuiltins, Unsigned: IntegerBuiltins>
        + Add<<Self as Gentype>::Elem, Output = Self> + AddAssign<<Self as Gentype>::Elem>
        + Sub<<Self as Gentype>::Elem, Output = Self> + SubAssign<<Self as Gentype>::Elem>
        + Mul<<Self as Gentype>::Elem, Output = Self> + MulAssign<<Self as Gentype>::Elem>
        + Div<<Self as Gentype>::Elem, Output = Self> + DivAssign<<Self as Gentype>::Elem>
}

bound! {
    /// A scalar or vector of `f16`, `f32` or `f64`, with the float built-ins.
    ///
    /// Those that only some floats have are bounds of their own: `cross`, and the `half_`, `native_`
    /// and `fast_` forms.
    ///
    /// ```
    /// use gentype::prelude::*;
    ///
    /// fn smooth<V: GenFloat>(x: V) -> V {
    ///     let t = clamp(x, V::literal(0), V::literal(1));
    ///     t * t * fma(t, V::literal(-2), V::literal(3))
    /// }
    ///
    /// assert_eq!(smooth(0.5f32), 0.5);
    /// assert_eq!(smooth(Double2::new(-1.0, 0.25)), Double2::new(0.0, 0.15625));
    /// ```
    ///
    /// A [derived](derive@crate::Gentype) struct qualifies too, and it need only be `Copy`. Add
    /// [`Primitive`](crate::Primitive), which leaves such structs out, to get `ZERO`, `as_signed`,
    /// `==`, `Debug`, `Send`, `Sync` and the functions of [`slice`](mod@crate::slice).
    ///
    /// ```
    /// # use gentype::prelude::*;
    /// fn square_up<V: GenFloat + Primitive>(x: V) -> V {
    ///     let mut square = [V::ZERO];
    ///     gentype::slice::mul_rtp(&[x], &[x], &mut square);
    ///     assert_eq!(square[0].as_signed(), mul_rtp(x, x).as_signed());
    ///     square[0]
    /// }
    /// assert_eq!(square_up(Float2::splat(3.0)), Float2::splat(9.0));
    /// ```
    #[diagnostic::on_unimplemented(message = "`{Self}` is not a scalar or vector of `f16`, `f32` or `f64`")]
    GenFloat: GenNumber + FloatBuiltins + Gentype<Elem: FloatBuiltins>
}

bound! {
    /// A scalar or vector of integers, with the integer built-ins.
    ///
    /// Those that only some integers have are bounds of their own: `upsample`, `mul24` and `mad24`.
    ///
    /// The right side of an operator is `Self` or an element, and that of a shift is `Self` or a
    /// `u32`. Derived structs qualify, as they do for [`GenFloat`].
    #[diagnostic::on_unimplemented(message = "`{Self}` is not a scalar or vector of integers")]
    GenInteger: GenNumber + IntegerBuiltins + Gentype<Elem: IntegerBuiltins>
        + Rem<<Self as Gentype>::Elem, Output = Self> + RemAssign<<Self as Gentype>::Elem>
        + BitAnd<<Self as Gentype>::Elem, Output = Self> + BitAndAssign<<Self as Gentype>::Elem>
        + BitOr<<Self as Gentype>::Elem, Output = Self> + BitOrAssign<<Self as Gentype>::Elem>
        + BitXor<<Self as Gentype>::Elem, Output = Self> + BitXorAssign<<Self as Gentype>::Elem>
}
