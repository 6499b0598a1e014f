//! The operators of an `#[overload]` body, where scalars follow the rules of vectors.
//!
//! These functions see operands of any type. They act on the integers and on `f16`, where Rust's
//! rules are not ours, and leave the rest to Rust. Which is which folds away at compile time.

use core::mem::transmute_copy;
use core::ops::Neg;

use crate::types::lanewise;
use crate::{IntegerScalar, Primitive, f16, for_each_type};

pub mod with_lone_integers;

pub trait Rule: Copy {
    const OPERATOR: Operator;

    fn on_integers<T: IntegerScalar, R>(left: T, right: &R) -> Option<T>;

    #[inline(always)]
    fn on_halves<R>(_left: f16, _right: &R) -> Option<f16> {
        None
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Negate,
}

macro_rules! rules {
    ($($name:ident: $operation:ident($right:ident) $(, $halves:ident)?;)*) => {$(
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Rule for $name {
            const OPERATOR: Operator = Operator::$name;

            #[inline(always)]
            fn on_integers<T: IntegerScalar, R>(left: T, right: &R) -> Option<T> {
                Some(lanewise::$operation(left, $right(right)?))
            }

            $(#[inline(always)]
            fn $halves<R>(left: f16, right: &R) -> Option<f16> {
                Some(lanewise::$operation(left, read(right)?))
            })?
        }
    )*};
}

rules! {
    Add: add(read), on_halves;
    Sub: sub(read), on_halves;
    Mul: mul(read), on_halves;
    Div: div(read), on_halves;
    Rem: rem(read);
    Shl: shl(read_count);
    Shr: shr(read_count);
}

#[derive(Clone, Copy)]
struct Negate;

impl Rule for Negate {
    const OPERATOR: Operator = Operator::Negate;

    #[inline(always)]
    fn on_integers<T: IntegerScalar, R>(left: T, _: &R) -> Option<T> {
        Some(lanewise::neg(left))
    }
}

/// Whether two types are the same but for lifetimes.
#[inline(always)]
fn same<A, B>() -> bool {
    typeid::of::<A>() == typeid::of::<B>()
}

/// The operand's value, if it is a `T` or a reference to one.
#[inline(always)]
fn read<T: Copy + 'static, X>(operand: &X) -> Option<T> {
    if const { size_of::<X>() == size_of::<T>() } && same::<X, T>() {
        // SAFETY: `X` is `T`, which is `Copy`.
        Some(unsafe { transmute_copy::<X, T>(operand) })
    } else if const { size_of::<X>() == size_of::<&T>() } && same::<X, &T>() {
        // SAFETY: `X` is `&T` of some lifetime, and that outlasts this call.
        Some(*unsafe { transmute_copy::<X, &T>(operand) })
    } else {
        None
    }
}

/// The low bits of a shift count of any integer type.
#[inline(always)]
fn read_count<X>(operand: &X) -> Option<u8> {
    for_each_type! {
        types(integers, usize, isize, u128, i128), widths(scalar);
        if let Some(count) = read::<Gen, X>(operand) {
            #[allow(clippy::unnecessary_cast, reason = "for one of the types")]
            return Some(count as u8);
        }
    }
    None
}

/// The value as an `O`, given that `O` is `T`.
#[inline(always)]
fn deliver<T: Copy + 'static, O>(value: Option<T>) -> Option<O> {
    assert!(same::<T, O>());
    // SAFETY: `O` is `T`, which has no lifetimes and is `Copy`.
    Some(unsafe { transmute_copy::<T, O>(&value?) })
}

/// The operator's result under the vector rules, or `None` where Rust's own operator should run.
#[cfg_attr(debug_assertions, inline)]
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn binary<Op: Rule, L, R, O>(_: Op, left: &L, right: &R) -> Option<O> {
    for_each_type! {
        types(integers), widths(scalar);
        if const { size_of::<O>() == size_of::<Gen>() } && same::<O, Gen>() {
            return deliver(Op::on_integers::<Gen, R>(read(left)?, right));
        }
    }
    if const { size_of::<O>() == size_of::<f16>() } && same::<O, f16>() {
        return deliver(Op::on_halves(read(left)?, right));
    }
    None
}

/// The assigning form of [`binary`]. Returns whether it has done the work.
#[inline(always)]
pub fn assign<Op: Rule, L, R>(rule: Op, left: &mut L, right: &R) -> bool {
    match binary(rule, left, right) {
        Some(result) => {
            *left = result;
            true
        }
        None => false,
    }
}

/// The operand of unary `-`. Rust has no such operator for unsigned scalars, so this cannot sit
/// beside Rust's own as the others do. Instead the inherent method is found first where it applies.
pub struct Negation<T>(pub T);

/// A result, which the user's own `-` then only unwraps.
pub struct Negated<T>(T);

impl<T> Neg for Negated<T> {
    type Output = T;

    #[inline(always)]
    fn neg(self) -> T {
        self.0
    }
}

impl<T: Primitive> Negation<T> {
    #[inline(always)]
    pub fn __negate(self) -> Negated<T> {
        Negated(lanewise::neg(self.0))
    }
}

pub trait NegateAny {
    type Output;

    fn __negate(self) -> Self::Output;
}

impl<T: Neg> NegateAny for Negation<T> {
    type Output = Negated<T::Output>;

    #[inline(always)]
    fn __negate(self) -> Self::Output {
        Negated(binary(Negate, &self.0, &()).unwrap_or_else(|| -self.0))
    }
}

/// This is found last, for a type with no `-`, so that the error is Rust's own about that type.
impl<T> NegateAny for &Negation<T> {
    type Output = T;

    fn __negate(self) -> T {
        unreachable!("its negation does not compile")
    }
}
