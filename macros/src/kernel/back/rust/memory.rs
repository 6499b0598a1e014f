//! Prints indexing: as loads and stores for memory, and with an index of any integer type.
//!
//! Memory is known only by its spelling, and may turn out to be a reference or an array. So these
//! calls have method syntax, under names that start with two underscores. They are all safe.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::BinOp;

use super::Printer;
use crate::kernel::builtins::VectorAccess;
use crate::kernel::hidden_name;
use crate::kernel::ir::{Expr, Kind, Op};
use crate::tokens::{generated_at, locate};

/// The element of memory that a place is, or is part of.
fn element_under(place: &Expr) -> Option<&Expr> {
    match place.op {
        Op::Index(Kind::Memory) => Some(place),
        Op::Index(_) | Op::Field(_) | Op::Swizzle(..) | Op::Paren => {
            element_under(&place.operands[0])
        }
        _ => None,
    }
}

/// Whether an index is spelled so that it is no integer, or else a `usize`.
fn needs_no_conversion(index: &Expr) -> bool {
    match &index.bare().op {
        Op::Range(..) | Op::Borrow(..) | Op::Tuple | Op::Array => true,
        Op::Constant(tokens) => {
            syn::parse2::<syn::LitInt>(tokens.clone()).is_ok_and(|it| it.suffix().is_empty())
        }
        Op::Cast(ty) => quote!(#ty).to_string() == "usize",
        _ => false,
    }
}

/// Whether a place can be printed twice, without the code doubling at each level of nesting.
fn is_repeatable(place: &Expr) -> bool {
    let repeats =
        |part: &Expr| matches!(part.op, Op::Index(_)) && part.operands[0].variable().is_none();
    let (mut part, mut depth) = (place, 0);
    while part.is_projection() && !part.operands[1..].iter().any(|index| index.contains(repeats)) {
        depth += part.operands.len() - 1;
        part = &part.operands[0];
    }
    depth <= 3 && matches!(part.op, Op::Variable(..) | Op::Constant(_))
}

/// A part of an element of memory, taken apart.
struct PartOfElement {
    /// The handle, and the element's index.
    element: TokenStream,
    /// The `let`s of the part's own indices.
    indices: TokenStream,
    /// The part, in terms of `*__new`.
    place: TokenStream,
}

impl Printer<'_> {
    /// The index of an `Op::Index` or an `Op::Handle`, as a `usize` if it is an integer and the base a sequence.
    fn position(&self, indexing: &Expr) -> TokenStream {
        let [base, index] = &indexing.operands[..] else {
            unreachable!("indexing has two operands")
        };
        let (at, value) = (index.start(), self.print(index));
        let runtime = locate(self.runtime.clone(), at);
        let is_memory = matches!(indexing.op, Op::Index(Kind::Memory) | Op::Handle);
        let base_type = match &base.bare().op {
            _ if needs_no_conversion(index) => return value,
            _ if is_memory || matches!(indexing.op, Op::Index(Kind::Slice)) => {
                hidden!(@at => #runtime::SEQUENCE)
            }
            // What follows a call that never returns is only type-checked, and so borrows nothing.
            op if is_repeatable(base) => {
                let (place, as_written) =
                    (self.print(base), Printer::new(self.runtime, &|_, _| None).print(base));
                let may_be_packed = matches!(op, Op::Field(_))
                    && base.root().variable().is_some()
                    && element_under(base).is_none()
                    && place.to_string() == as_written.to_string();
                let borrow = if may_be_packed { hidden!(&raw const) } else { hidden!(&) };
                hidden!(@at => if true { ::core::marker::PhantomData } else { #runtime::never(); #runtime::type_of(#borrow #place) })
            }
            _ => return value,
        };
        hidden!(@at => match #value { __index => #runtime::position(#runtime::subscript(#base_type, &__index).__conversion(), __index) })
    }

    /// An expression for the handle and the index of an element of memory.
    fn element(&self, indexing: &Expr) -> TokenStream {
        let (memory, index) = (self.print(&indexing.operands[0]), self.position(indexing));
        // So that an index of another type is reported where it is.
        let at = indexing.operands[1].start();
        let size = locate([self.runtime.clone(), quote!(::size)].into_iter().collect(), at);
        let index = quote_spanned!(generated_at(at)=> #size(#index));
        hidden!((#memory, #index))
    }

    pub(super) fn handle(&self, handle: &Expr) -> TokenStream {
        let (memory, index) = (self.print(&handle.operands[0]), self.position(handle));
        quote_spanned!(handle.span=> #memory.__at(#index))
    }

    /// Indexing that reads. It stays a place, and an immutable one, so that a method which would
    /// change a copy of the element does not compile.
    pub(super) fn indexing(&self, indexing: &Expr) -> TokenStream {
        let at = indexing.span;
        let is_part =
            !matches!(indexing.op, Op::Index(Kind::Memory)) && !indexing.operands[1].is_range();
        match is_part.then(|| self.part_of_element(indexing)).flatten() {
            Some(PartOfElement { element, indices, place }) => hidden! {@at =>
                (*&match #element { (__memory, __index) => { #indices __memory.__load_part(__index, #[inline(always)] move |__new| #place) } })
            },
            None => self.whole_indexing(indexing),
        }
    }

    /// The same, where a part of an element may be taken from a copy of the whole.
    pub fn whole_indexing(&self, indexing: &Expr) -> TokenStream {
        let at = indexing.span;
        let load =
            |memory: TokenStream, index: TokenStream| quote_spanned!(at=> #memory.__load(#index));
        match indexing.op {
            Op::Index(Kind::Memory) => {
                let (element, load) =
                    (self.element(indexing), load(hidden!(__memory), hidden!(__index)));
                hidden!(@at => (*&match #element { (__memory, __index) => #load }))
            }
            Op::Index(Kind::MaybeMemory) if !indexing.operands[1].is_range() => {
                let load = load(self.print(&indexing.operands[0]), self.position(indexing));
                hidden!(@at => (*&#load))
            }
            _ => {
                let (base, mut index) =
                    (self.print(&indexing.operands[0]), self.position(indexing));
                if self.reports_bounds
                    && matches!(indexing.op, Op::Index(Kind::Slice))
                    && indexing.operands[0].variable().is_some()
                {
                    let runtime = locate(self.runtime.clone(), at);
                    index = quote_spanned!(at=> #runtime::checked(#base, #index));
                }
                quote_spanned!(at=> #base[#index])
            }
        }
    }

    /// A place that is written or mutably borrowed, and that is not in memory.
    pub(super) fn written(&self, place: &Expr) -> TokenStream {
        let (at, base) = (place.span, || self.written(&place.operands[0]));
        match &place.op {
            Op::Index(_) => {
                let (base, index) = (base(), self.position(place));
                quote_spanned!(at=> #base[#index])
            }
            Op::Field(member) => [base(), quote_spanned!(at=> .#member)].into_iter().collect(),
            Op::Swizzle(_, lanes) => [base(), quote_spanned!(at=> .#lanes)].into_iter().collect(),
            Op::Paren => {
                let base = base();
                quote_spanned!(at=> (#base))
            }
            _ => self.print(place),
        }
    }

    fn part_of_element(&self, place: &Expr) -> Option<PartOfElement> {
        /// Replaces the element by `*__new`, and each index after it by a variable.
        fn take_apart(printer: &Printer<'_>, place: &mut Expr, lets: &mut Vec<TokenStream>) {
            if let Op::Index(Kind::Memory) = place.op {
                return *place = Expr::constant(place.span, hidden!(@place.span => (*__new)));
            }
            take_apart(printer, &mut place.operands[0], lets);
            if let [_, index] = &mut place.operands[..] {
                let (mut name, value) = (hidden_name("part", lets.len()), printer.print(index));
                name.set_span(name.span().located_at(index.start()));
                lets.push(hidden!(let #name = #value;));
                *index = Expr::constant(name.span(), name.into_token_stream());
                place.op = Op::Index(Kind::Other);
            }
        }
        let (element, mut place, mut lets) =
            (self.element(element_under(place)?), place.clone(), Vec::new());
        take_apart(self, &mut place, &mut lets);
        let place = Printer::new(self.runtime, &|_, _| None).written(&place);
        Some(PartOfElement { element, indices: lets.into_iter().collect(), place })
    }

    pub(super) fn assignment(&self, assignment: &Expr, op: Option<&BinOp>) -> TokenStream {
        let [place, source] = &assignment.operands[..] else {
            unreachable!("an assignment has two operands")
        };
        let (at, value) = (place.start().resolved_at(Span::call_site()), self.print(source));
        let assign = |target: &TokenStream, value: &TokenStream, op: Option<&BinOp>| {
            let op =
                op.map_or_else(|| quote_spanned!(assignment.span=> =), ToTokens::to_token_stream);
            match &place.op {
                Op::Swizzle(path, _) => quote_spanned!(place.span=> #path!(#target #op #value)),
                _ => quote!(#target #op #value),
            }
        };
        let store = |target: TokenStream, memory: TokenStream| {
            let call = |method: &str, arguments: TokenStream| {
                let method = Ident::new(method, source.start());
                quote_spanned!(source.start()=> #memory.#method(#arguments))
            };
            let update = op.map(|op| {
                let load = call("__load", hidden!(__index));
                hidden!(@at => let mut __new = #load; __new #op __value; let __value = __new;)
            });
            let store = call("__store", hidden!(@at => __index, __value));
            hidden!(@at => ({ let __value = #value; #target #update #store; }))
        };
        if let Op::Index(Kind::Memory) = place.op {
            let element = self.element(place);
            return store(hidden!(let (__memory, __index) = #element;), hidden!(__memory));
        }
        if let Some(PartOfElement { element, indices, place }) = self.part_of_element(place) {
            // The operator may be the user's code, and so runs on a copy.
            let update = op.map(|op| hidden! {@at =>
                let mut __part = __memory.__load_part(__index, #[inline(always)] move |__new| #place);
                __part #op __value;
                let __value = __part;
            });
            let change = assign(&place, &hidden!(__value), None);
            return hidden! {@at => ({
                let __value = #value;
                let (__memory, __index) = #element;
                #indices #update
                __memory.__change_part(__index, #[inline(always)] move |__new| #change);
            })};
        }
        if matches!(place.op, Op::Index(Kind::MaybeMemory)) && place.root().variable().is_some() {
            let (base, index) = (self.print(&place.operands[0]), self.position(place));
            // A variable may be an array, and must be changed where it is.
            return match place.operands[0].variable() {
                Some(_) => store(hidden!(let __index = #index;), base),
                None => {
                    store(hidden!(let (__memory, __index) = (#base, #index);), hidden!(__memory))
                }
            };
        }
        assign(&self.written(place), &value, op)
    }

    /// Runs a `vload` or a `vstore` on a copy of the elements of memory that it touches.
    pub(super) fn vector_access(
        &self,
        call: &Expr,
        VectorAccess { stores, step, lanes }: VectorAccess,
    ) -> TokenStream {
        let [function, value @ .., offset, memory] = &self.all(&call.operands)[..] else {
            unreachable!("the table has checked the number of arguments")
        };
        let at = call.start();
        let (method, name) = (
            Ident::new(if stores { "__vstore" } else { "__vload" }, at),
            Vec::from_iter(value.iter().map(|_| hidden!(__value))),
        );
        let inner = hidden!(|__elements| #function(#(#name,)* 0, __elements));
        let access = quote_spanned!(at=> #memory.#method(#offset, #step, #lanes, #inner));
        hidden!((match (#(#value,)*) { (#(#name,)*) => #access }))
    }
}
