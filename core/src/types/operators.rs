//! The operator traits of vectors. The rules themselves are in `lane`.

use core::ops::{
    Add, AddAssign, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Div, DivAssign,
    Mul, MulAssign, Neg, Not, Rem, RemAssign, Shl, ShlAssign, Shr, ShrAssign, Sub, SubAssign,
};

use super::{Gentype, IntegerScalar, Lanes, Scalar, Vector, Width, lanewise};
use crate::for_each_type;

/// The right side of a shift of `N` lanes: an integer, or a vector of `N` integers.
pub trait ShiftCount<const N: usize>: Copy + sealed::Counts<N> {}

impl<C: Copy + sealed::Counts<N>, const N: usize> ShiftCount<N> for C {}

mod sealed {
    use super::{IntegerScalar, Lanes, Vector, Width, lanewise};
    use crate::overload;

    pub trait Counts<const N: usize> {
        fn __shift_left<T: IntegerScalar>(lanes: Vector<T, N>, by: Self) -> Vector<T, N>
        where
            Lanes<N>: Width;

        fn __shift_right<T: IntegerScalar>(lanes: Vector<T, N>, by: Self) -> Vector<T, N>
        where
            Lanes<N>: Width;
    }

    impl<C: IntegerScalar, const N: usize> Counts<N> for Vector<C, N>
    where
        Lanes<N>: Width,
    {
        #[inline(always)]
        fn __shift_left<T: IntegerScalar>(lanes: Vector<T, N>, by: Self) -> Vector<T, N> {
            lanewise::shl(lanes, by)
        }

        #[inline(always)]
        fn __shift_right<T: IntegerScalar>(lanes: Vector<T, N>, by: Self) -> Vector<T, N> {
            lanewise::shr(lanes, by)
        }
    }

    #[overload(types(integers, usize, isize), widths(scalar), any_width)]
    impl<const N: usize> Counts<N> for Gen {
        #[inline(always)]
        fn __shift_left<T: IntegerScalar>(lanes: Vector<T, N>, by: Self) -> Vector<T, N>
        where
            Lanes<N>: Width,
        {
            lanewise::shl_all(lanes, by as u32)
        }

        #[inline(always)]
        fn __shift_right<T: IntegerScalar>(lanes: Vector<T, N>, by: Self) -> Vector<T, N>
        where
            Lanes<N>: Width,
        {
            lanewise::shr_all(lanes, by as u32)
        }
    }
}

/// One operator and its assigning form, for one type of right side, with the left side by value
/// and by reference.
macro_rules! operator {
    (
        [$($param:tt)*] $bound:ident, $name:ident::$method:ident, $assign:ident::$assign_method:ident,
        |$right:ident: $right_type:ty| $function:path, $operand:expr
    ) => {
        operator!(@binary [$($param)*] $bound, $name::$method, Vector<T, N>, |$right: $right_type| $function, $operand);
        operator!(@binary [$($param)*] $bound, $name::$method, &Vector<T, N>, |$right: $right_type| $function, $operand);

        impl<$($param)* T: $bound, const N: usize> $assign<$right_type> for Vector<T, N>
        where
            Lanes<N>: Width,
        {
            #[inline(always)]
            fn $assign_method(&mut self, $right: $right_type) {
                *self = $function(*self, $operand);
            }
        }
    };
    (
        @binary [$($param:tt)*] $bound:ident, $name:ident::$method:ident, $left_type:ty,
        |$right:ident: $right_type:ty| $function:path, $operand:expr
    ) => {
        impl<$($param)* T: $bound, const N: usize> $name<$right_type> for $left_type
        where
            Lanes<N>: Width,
        {
            type Output = Vector<T, N>;

            #[inline(always)]
            fn $method(self, $right: $right_type) -> Vector<T, N> {
                $function(Vector::clone(&self), $operand)
            }
        }
    };
}

/// The orphan rule wants an impl for each scalar type.
macro_rules! scalar_on_the_left {
    ($set:ident, $name:ident::$method:ident) => {
        scalar_on_the_left!($set, $name::$method, right:);
        scalar_on_the_left!($set, $name::$method, right: &);
    };
    ($set:ident, $name:ident::$method:ident, right: $($borrow:tt)?) => {
        for_each_type! {
            types($set), widths(scalar);

            impl<const N: usize> $name<$($borrow)? Vector<Gen, N>> for Gen
            where
                Lanes<N>: Width,
            {
                type Output = Vector<Gen, N>;

                #[inline(always)]
                fn $method(self, right: $($borrow)? Vector<Gen, N>) -> Vector<Gen, N> {
                    lanewise::$method(<Self::Output as Gentype>::splat(self), Vector::clone(&right))
                }
            }
        }
    };
}

macro_rules! operators {
    ($set:ident, $bound:ident: $($name:ident::$method:ident, $assign:ident::$assign_method:ident;)*) => {$(
        operator!([] $bound, $name::$method, $assign::$assign_method, |right: Vector<T, N>| lanewise::$method, right);
        operator!([] $bound, $name::$method, $assign::$assign_method, |right: &Vector<T, N>| lanewise::$method, *right);
        operator!([] $bound, $name::$method, $assign::$assign_method, |right: T| lanewise::$method, Gentype::splat(right));
        operator!([] $bound, $name::$method, $assign::$assign_method, |right: &T| lanewise::$method, Gentype::splat(*right));
        scalar_on_the_left!($set, $name::$method);
    )*};
}

operators! {
    all, Scalar:
    Add::add, AddAssign::add_assign;
    Sub::sub, SubAssign::sub_assign;
    Mul::mul, MulAssign::mul_assign;
    Div::div, DivAssign::div_assign;
}

operators! {
    integers, IntegerScalar:
    Rem::rem, RemAssign::rem_assign;
    BitAnd::bitand, BitAndAssign::bitand_assign;
    BitOr::bitor, BitOrAssign::bitor_assign;
    BitXor::bitxor, BitXorAssign::bitxor_assign;
}

operator!([C: ShiftCount<N>,] IntegerScalar, Shl::shl, ShlAssign::shl_assign, |count: C| C::__shift_left, count);
operator!([C: ShiftCount<N>,] IntegerScalar, Shr::shr, ShrAssign::shr_assign, |count: C| C::__shift_right, count);
scalar_on_the_left!(integers, Shl::shl);
scalar_on_the_left!(integers, Shr::shr);

macro_rules! unary {
    ($($bound:ident, $name:ident::$method:ident for $operand:ty;)*) => {$(
        impl<T: $bound, const N: usize> $name for $operand
        where
            Lanes<N>: Width,
        {
            type Output = Vector<T, N>;

            #[inline(always)]
            fn $method(self) -> Vector<T, N> {
                lanewise::$method(Vector::clone(&self))
            }
        }
    )*};
}

unary! {
    Scalar, Neg::neg for Vector<T, N>;
    Scalar, Neg::neg for &Vector<T, N>;
    IntegerScalar, Not::not for Vector<T, N>;
    IntegerScalar, Not::not for &Vector<T, N>;
}
