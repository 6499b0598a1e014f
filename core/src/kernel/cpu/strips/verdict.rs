//! Whether a kernel's types allow its strips to run.

use core::marker::PhantomData;

use super::addresses::{Container, Indexes};
use super::class::{Class, Data, Form, Known};

/// Sixteen of a value are on the stack, and some copies of those.
const LARGEST_LANE: usize = 1024;

pub trait Verdict {
    const HOLDS: bool;
}

pub struct When<const HOLDS: bool>;
pub type Yes = When<true>;
pub type No = When<false>;
pub struct Either<A, B>(A, B);

impl<const HOLDS: bool> Verdict for When<HOLDS> {
    const HOLDS: bool = HOLDS;
}

impl<A: Verdict, B: Verdict> Verdict for Either<A, B> {
    const HOLDS: bool = A::HOLDS || B::HOLDS;
}

impl<A: Verdict, B: Verdict> Verdict for (A, B) {
    const HOLDS: bool = A::HOLDS && B::HOLDS;
}

impl Verdict for () {
    const HOLDS: bool = true;
}

impl<V: Verdict> Verdict for PhantomData<V> {
    const HOLDS: bool = V::HOLDS;
}

#[inline(always)]
pub fn when<const HOLDS: bool>() -> PhantomData<When<HOLDS>> {
    PhantomData
}

/// Runs the strips if the verdict holds, and else the items. Only that one is compiled.
#[inline(always)]
pub unsafe fn choose<V: Verdict, C, R>(
    _: V,
    context: C,
    strips: impl FnOnce(C) -> R,
    items: impl FnOnce(C) -> R,
) -> R {
    if const { V::HOLDS } { strips(context) } else { items(context) }
}

/// What a helper's callers need to know of it, and of the helpers that it calls.
#[derive(Clone, Copy)]
pub enum Property {
    /// It has no sync and no stretch, so each strip can call it.
    Lanewise,
    /// It has no stretch.
    Vectorised,
}

impl Property {
    pub const fn among(self, is_lanewise: bool, is_vectorised: bool) -> bool {
        if matches!(self, Self::Lanewise) { is_lanewise } else { is_vectorised }
    }
}

pub trait Rule {
    type Subject;
}

/// What the strips can need of a class, or of a container.
pub mod rule {
    use super::{Class, Container, Form, LARGEST_LANE, PhantomData, Rule, Verdict};

    macro_rules! rules {
        ($subject:ident: $bound:ident; $($(#[$doc:meta])* $name:ident => $holds:expr;)*) => {$(
            $(#[$doc])*
            pub struct $name<$subject>(pub PhantomData<$subject>);

            impl<$subject> $name<$subject> {
                pub fn of(_: PhantomData<$subject>) -> PhantomData<Self> {
                    PhantomData
                }
            }

            impl<$subject> Rule for $name<$subject> {
                type Subject = $subject;
            }

            impl<$subject: $bound> Verdict for $name<$subject> {
                const HOLDS: bool = $holds;
            }
        )*};
    }

    rules! {
        C: Class;
        Value => !matches!(C::FORM, Form::Unknown);
        Lanes => Value::<C>::HOLDS && C::SIZE <= LARGEST_LANE;
        /// Its operators are the language's or the library's.
        Operand => Numbers::<C>::HOLDS || C::FORM.is_bool();
        Numbers => matches!(C::FORM, Form::Scalar | Form::Vector);
        Floats => Numbers::<C>::HOLDS && C::KIND.is_float();
        Integer => C::FORM.is_scalar() && !C::KIND.is_float();
        /// As an index, it means what it does once cast to `usize`.
        Index => C::FORM.is_bool() || C::FORM.is_scalar() && (C::KIND.is_float() || C::SIZE <= size_of::<usize>());
        Planar => C::FORM.is_planar() || C::FORM.is_bool();
        /// It cannot borrow from the stretch that has made it.
        Plain => C::IS_PLAIN;
        NoDrop => !core::mem::needs_drop::<C::Type>();
    }

    rules! {
        K: Container;
        Any => K::IS_INLINE || K::IS_HANDLE;
        Inline => K::IS_INLINE;
        Handle => K::IS_HANDLE;
    }
}

/// For `vectorised`: each function returns its verdict, and does not compile if that must fail.
pub mod demand {
    use super::{Class, Data, Either, Indexes, Known, No, PhantomData, Rule, Verdict, Yes};

    #[diagnostic::on_unimplemented(
        message = "this runs item by item, because `{T}` is not made of numbers",
        label = "only numbers, vectors and `bool`s are vectorised here",
        note = "write it on the fields, or in a `#[kernel(helper)]` that does"
    )]
    pub trait IsKnown<T> {}

    #[diagnostic::do_not_recommend]
    impl<T> IsKnown<T> for Known<T> {}

    #[diagnostic::on_unimplemented(
        message = "this runs item by item, because `{T}` is not `Copy`",
        label = "a strip holds only `Copy` values",
        note = "derive `Copy` for it, or use its fields"
    )]
    pub trait IsCopy<T> {}

    #[diagnostic::do_not_recommend]
    impl<T> IsCopy<T> for Known<T> {}
    #[diagnostic::do_not_recommend]
    impl<T> IsCopy<T> for Data<T> {}

    #[inline(always)]
    pub fn numbers<R: Rule<Subject = C>, C: Class + IsKnown<C::Type>>(rule: R) -> R {
        rule
    }

    #[inline(always)]
    pub fn copy<R: Rule<Subject = C>, C: Class + IsCopy<C::Type>>(rule: R) -> R {
        rule
    }

    #[inline(always)]
    pub fn nothing<R>(rule: R) -> R {
        rule
    }

    /// An answer that is not `No`.
    pub trait Affirms {}

    impl Affirms for Yes {}
    impl<B> Affirms for Either<Yes, B> {}
    impl Affirms for Either<No, Yes> {}
    impl<R: Rule<Subject: Indexes>> Affirms for R {}

    macro_rules! demands {
        ($($function:ident, $bound:ident: $message:literal, $label:literal;)*) => {$(
            #[diagnostic::on_unimplemented(message = $message, label = $label)]
            pub trait $bound {}

            #[diagnostic::do_not_recommend]
            impl<A: Affirms> $bound for A {}

            #[inline(always)]
            pub fn $function<A: $bound>(answer: PhantomData<A>) -> PhantomData<A> {
                answer
            }
        )*};
    }

    demands! {
        built_in, IsBuiltIn: "this runs item by item, because it is not the built-in of that name",
            "give it another name, and mark it `#[kernel(helper)]`";
        of_library, HasKnownMethod: "this runs item by item, because it is not the method of a number, vector or buffer",
            "write a `#[kernel(helper)]` function";
        no_coercion, HasOneType: "this runs item by item, because the value is coerced to another type", "give both the same type";
        no_pointer, HasOwnFields: "this runs item by item, because the value is behind a reference", "copy the value, or index where it is";
        no_deref, IsPlainReference: "this runs item by item, because it may call a `Deref`", "pass the value, or a plain reference to it";
        container, CanBeIndexed: "this runs item by item, because of what is indexed", "index a slice, an array, a vector or memory";
        shared_buffers, SharesBuffers: "this runs item by item, because the items give the helper different buffers",
            "pass the whole buffer, and an offset beside it";
    }

    #[inline(always)]
    pub fn in_the_end<V: Verdict>(verdict: V) -> V {
        const {
            assert!(
                V::HOLDS,
                "a `vectorised` kernel would run item by item: it has a private value of over 1 KiB, \
                 an operator of a derived type, or a buffer inside another"
            );
        }
        verdict
    }
}
