//! Questions about types, for the dead code before the strips. Each answer is the type of a `PhantomData`.
//!
//! A probe's method is declared on a chain of types, each of which dereferences to the next. Rust
//! takes the first whose bounds hold.

use core::marker::PhantomData;
use core::ops::Deref;

use super::addresses::{Container, NoContainer};
use super::class::{Data, Known, Numeric, Unknown};
use super::verdict::{Either, No, Yes};
use crate::arch::inline_late;
use crate::kernel::Memory;
use crate::kernel::cpu::{Argument, Chunks, Private};
use crate::kernel::subscripts::never;
use crate::{Lanes, Scalar, Vector, Width, f16};

pub fn any<T>() -> T {
    never()
}

pub fn any_of<T>(_: PhantomData<T>) -> T {
    never()
}

pub fn tap<T>(_: PhantomData<T>, value: T) -> T {
    value
}

#[inline(always)]
pub fn tap_place<T: ?Sized>(_: PhantomData<T>, place: &T) -> &T {
    place
}

#[inline(always)]
pub fn tap_slot<T>(_: PhantomData<T>, _: &Private<T>) {}

pub fn tap_argument<T>(_: PhantomData<T>, _: &Argument<'_, T>) {}

pub fn tap_buffer<T>(_: PhantomData<T>, _: &Chunks<'_, T>) {}

/// The first of a chain. `T` is what the question is about, and `Q` anything else that it needs.
pub struct Probe<Q, T: ?Sized, const STEP: u8>(PhantomData<Q>, PhantomData<T>);

macro_rules! chain {
    ($($step:literal)*) => {$(
        impl<Q, T: ?Sized> Deref for Probe<Q, T, $step> {
            type Target = Probe<Q, T, { $step + 1 }>;

            fn deref(&self) -> &Self::Target {
                never()
            }
        }
    )*};
}

chain!(0 1 2 3);

macro_rules! answers {
    ($($method:ident: $(impl[$($generics:tt)*] <$question:ty, $subject:ty, $step:literal> $(where [$($bounds:tt)*])? => $answer:ty),*;)*) => {$($(
        impl<$($generics)*> Probe<$question, $subject, $step> $(where $($bounds)*)? {
            pub fn $method(&self) -> PhantomData<$answer> {
                PhantomData
            }
        }
    )*)*};
}

pub struct Classifying;
pub struct Indexing;
pub struct Fields;
pub struct Path;
pub struct Among<F>(F);
pub struct Equal<U: ?Sized>(PhantomData<U>);

answers! {
    __class:
        impl[T: Numeric] <Classifying, T, 0> => Known<T>,
        impl[T: Copy] <Classifying, T, 1> => Data<T>,
        impl[T] <Classifying, T, 2> => Unknown<T>,
        impl[T: ?Sized + 'static] <Classifying, T, 3> => Unknown<&'static T>;
    __container:
        impl[T: Container] <Indexing, T, 0> => T,
        impl[T: ?Sized] <Indexing, T, 1> => NoContainer;
    __answer:
        impl[T: Scalar, const N: usize] <Fields, Vector<T, N>, 0> where [Lanes<N>: Width] => Yes,
        impl[T: ?Sized + Deref] <Fields, T, 1> => No,
        impl[T: ?Sized] <Fields, T, 2> => Yes,
        impl[T: Scalar, const N: usize] <Path, Vector<T, N>, 0> where [Lanes<N>: Width] => Yes,
        impl[T: Scalar, const N: usize] <Path, &Vector<T, N>, 0> where [Lanes<N>: Width] => Yes,
        impl[T: ?Sized + Deref] <Path, &T, 1> => No,
        impl[T: ?Sized] <Path, &T, 2> => Yes,
        impl[T: ?Sized + Deref] <Path, T, 3> => No,
        impl[T: ?Sized] <Path, T, 4> => Yes,
        impl[F, T: ?Sized + Member<F>] <Among<F>, T, 0> => Yes,
        impl[F, T: ?Sized] <Among<F>, T, 1> => No,
        impl[T: ?Sized] <Equal<T>, T, 0> => Yes,
        impl[T: ?Sized, U: ?Sized] <Equal<U>, T, 1> => No;
}

pub fn classify<T: ?Sized>(_: PhantomData<T>) -> Probe<Classifying, T, 0> {
    never()
}

pub fn indexed<T: ?Sized>(_: PhantomData<T>) -> Probe<Indexing, T, 0> {
    never()
}

/// Whether its fields are parts of it, and not behind a pointer.
pub fn fields_of<T: ?Sized>(_: PhantomData<T>) -> Probe<Fields, T, 0> {
    never()
}

/// Whether its fields are parts of it, or behind one plain reference.
pub fn path_through<T: ?Sized>(_: PhantomData<T>) -> Probe<Path, T, 0> {
    never()
}

/// Whether it is in a [`family`].
pub fn is<F, T: ?Sized>(_: PhantomData<T>) -> Probe<Among<F>, T, 0> {
    never()
}

pub fn same<T: ?Sized, U: ?Sized>(_: PhantomData<T>, _: PhantomData<U>) -> Probe<Equal<U>, T, 0> {
    never()
}

pub fn either<A, B>(_: PhantomData<A>, _: PhantomData<B>) -> PhantomData<Either<A, B>> {
    PhantomData
}

/// Where two functions have proved to differ, gives the library's the generic arguments of a sample.
pub fn settle<A: Settles<F, G>, F, G>(answer: PhantomData<A>, _: F, _: G) -> PhantomData<A> {
    answer
}

pub trait Settles<F, G> {}

impl<F, G> Settles<F, G> for Yes {}
impl<F> Settles<F, F> for No {}

/// The sets of types whose methods the macro knows. A type parameter is in none but `Memories`,
/// since its methods are those of its bounds.
pub mod family {
    pub struct Integers;
    pub struct Floats;
    pub struct Scalars;
    pub struct Halves;
    pub struct ScalarsAndHalves;
    pub struct Vectors;
    pub struct Containers;
    pub struct Memories;
    pub struct References;
}

pub trait Member<F> {}

macro_rules! members {
    ($($families:tt: $($member:ty),*;)*) => {$($(members!(@one $families $member);)*)*};
    (@one [$($family:ident)*] $member:ty) => {$(impl Member<family::$family> for $member {})*};
}

members! {
    [Integers Scalars ScalarsAndHalves]: i8, i16, i32, i64, isize, u8, u16, u32, u64, usize;
    [Floats Scalars ScalarsAndHalves]: f32, f64;
    [Halves ScalarsAndHalves]: f16;
}

impl<T: Scalar, const N: usize> Member<family::Vectors> for Vector<T, N> where Lanes<N>: Width {}
impl<T: Container> Member<family::Containers> for T {}
impl<T: Memory> Member<family::Memories> for T {}
impl<T: ?Sized> Member<family::References> for &T {}

/// A function of the user's, and `fn(_, ..) -> _` for its number of arguments.
pub struct Callee<F, S>(AnyCallee<F, S>);

pub struct AnyCallee<F, S>(F, PhantomData<S>);

#[inline(always)]
pub fn callee<F, S>(function: F) -> Callee<F, S> {
    Callee(AnyCallee(function, PhantomData))
}

impl<F, S> Deref for Callee<F, S> {
    type Target = AnyCallee<F, S>;

    #[inline(always)]
    fn deref(&self) -> &AnyCallee<F, S> {
        &self.0
    }
}

macro_rules! callees {
    () => { callees!(@one); };
    ($first:ident $($rest:ident)*) => {
        callees!(@one $first $($rest)*);
        callees!($($rest)*);
    };
    (@one $($argument:ident)*) => {
        #[allow(non_snake_case, clippy::too_many_arguments)]
        impl<F: Copy + FnOnce($($argument),*) -> R, $($argument,)* R> Callee<F, fn($($argument),*) -> R> {
            /// The function, with one caller until LLVM has inlined it there. See `inline_late`.
            #[inline(always)]
            pub fn __late(&self) -> impl FnOnce($($argument),*) -> R + use<F, $($argument,)* R> {
                #[inline(always)]
                fn call<F: FnOnce($($argument),*) -> R, $($argument,)* R>(function: F, $($argument: $argument),*) -> R {
                    function($($argument),*)
                }
                let function = self.0.0;
                #[inline(always)]
                move |$($argument),*| inline_late::<fn(F, $($argument),*) -> R>(call)(function, $($argument),*)
            }
        }

        /// A foreign function is no `FnOnce`.
        impl<F: Copy> AnyCallee<F, fn($(callees!(@unit $argument)),*)> {
            #[inline(always)]
            pub fn __late(&self) -> F {
                self.0
            }
        }
    };
    (@unit $argument:ident) => { () };
}

callees!(A B C D E G H I J K L M);
