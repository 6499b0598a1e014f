//! Prints indexing: as loads and stores for memory, and with an index of any integer type.
//!
//! Memory is known only by its spelling, and may turn out to be a reference or an array. So these
//! calls have method syntax, under names that start with two underscores. They are all safe.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::BinOp;

use super::Printer;
use crate::kernel::builtins::VectorAccess;
use crate::kernel::builtins::pure::{Pure, Wide};
use crate::kernel::hidden_name;
use crate::kernel::ir::{Expr, Kind, Op};
use crate::tokens::{generated_at, locate, mentions};

/// The element of memory that a place is, or is part of.
fn element_under(place: &Expr) -> Option<&Expr> {
    match place.op {
        Op::Index(Kind::Memory) => Some(place),
        Op::Index(_) | Op::Field(_) | Op::Paren => element_under(&place.operands[0]),
        _ => None,
    }
}

/// A call of a method of `__memory`. It has the user's span, so that a panic or a race names that line.
fn on_memory(at: Span, method: &str, arguments: TokenStream) -> TokenStream {
    let (memory, method) = (hidden!(@at => __memory), Ident::new(method, at));
    quote_spanned!(at=> #memory.#method(#arguments))
}

/// Whether this stands for the element in a [`PartOfElement`].
fn is_element(root: &Expr) -> bool {
    matches!(&root.op, Op::Constant(tokens) if mentions(tokens, "__new"))
}

/// If the operation takes lanes of what may be a vector, those as the library's `Named`.
fn named_lanes(selection: &Expr) -> Option<TokenStream> {
    let name = match &selection.op {
        Op::Swizzle(_, name) => name,
        Op::Method(name, _) if matches!(Pure::called_by(selection)?.wide, Wide::Swizzle(_)) => name,
        _ => return None,
    };
    let bits: u16 = match name.to_string().as_str() {
        "lo" => return Some(quote!(LowerHalf)),
        "hi" => return Some(quote!(UpperHalf)),
        "even" => 0x5555,
        "odd" => 0xAAAA,
        _ => crate::swizzle::lanes_of(name, false)
            .unwrap_or_default()
            .iter()
            .fold(0, |bits, lane| bits | 1 << lane),
    };
    Some(quote!(Lanes(#bits)))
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
                    && (base.root().variable().is_some() || is_element(base.root()))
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
        let is_part =
            !matches!(indexing.op, Op::Index(Kind::Memory)) && !indexing.operands[1].is_range();
        let runtime = self.runtime;
        is_part
            .then(|| self.read_part(indexing, &hidden!(#runtime::Part::whole)))
            .flatten()
            .unwrap_or_else(|| self.whole_indexing(indexing))
    }

    /// A copy of an element of memory, or of what an index picks from one. `narrow` says how much of it is used.
    fn read_part(&self, place: &Expr, narrow: &TokenStream) -> Option<TokenStream> {
        let (at, PartOfElement { element, indices, place }) =
            (place.span, self.part_of_element(place)?);
        let load = self.load_part(at, &place, narrow);
        Some(hidden!(@at => (*&match #element { (__memory, __index) => { #indices #load } })))
    }

    /// A raw pointer serves a packed field too, and takes each index only once.
    fn load_part(&self, at: Span, place: &TokenStream, narrow: &TokenStream) -> TokenStream {
        let runtime = self.runtime;
        let take = hidden!(@at => match &raw const #place { __place => unsafe { #runtime::Part::take(__place) } });
        on_memory(
            at,
            "__load_part",
            hidden!(@at => __index, #[inline(always)] move |__new| #take, #narrow),
        )
    }

    /// A read of a field or of lanes of an element, which tells `check` that the rest goes unused.
    pub fn narrowed_read(&self, read: &Expr) -> Option<TokenStream> {
        let (runtime, lanes) = (self.runtime, named_lanes(read));
        let fields = if lanes.is_some() {
            &read.operands[0]
        } else {
            Some(read).filter(|it| matches!(it.op, Op::Field(_)))?
        };
        let (mut copied, mut members) = (fields.bare(), Vec::new());
        while let Op::Field(member) = &copied.op {
            members.insert(0, member);
            copied = copied.operands[0].bare();
        }
        element_under(copied).filter(|_| !copied.operands[1].is_range())?;
        let used = hidden!(&raw const (*__copy) #(.#members)*);
        let narrow = match lanes {
            Some(lanes) => {
                hidden!(|__copy| #runtime::Located(#used).__lanes(#runtime::Named::#lanes))
            }
            None => hidden!(|__copy| #runtime::Part::of(#used)),
        };
        let copy = self.read_part(copied, &narrow)?;
        Some(
            Printer::new(runtime, &|_, part| std::ptr::eq(part, copied).then(|| copy.clone()))
                .plainly(read),
        )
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
        let (runtime, is_swizzle) = (self.runtime, matches!(place.op, Op::Swizzle(..)));
        let (lanes, swizzle) = (named_lanes(place).filter(|_| is_swizzle), &place.op);
        if let Some(PartOfElement { element, indices, place }) =
            self.part_of_element(if is_swizzle { &place.operands[0] } else { place })
        {
            // The operator may be the user's code, and so runs on a copy.
            let update = op.map(|op| {
                let load = self.load_part(assignment.span, &place, &hidden!(#runtime::Part::whole));
                hidden!(@at => let mut __part = #load; __part #op __value; let __value = __part;)
            });
            let change = match swizzle {
                Op::Swizzle(_, letters) => {
                    let write = assign(&hidden!(__vector.#letters), &hidden!(__value), None);
                    hidden!({ let __vector = &mut #place; #write; #runtime::Located(__vector).__lanes(#runtime::Named::#lanes) })
                }
                _ => {
                    let put = hidden!(@source.start() => #runtime::Part::put(__place, __value));
                    hidden!(match &raw mut #place { __place => unsafe { #put } })
                }
            };
            let change = on_memory(
                assignment.span,
                "__change_part",
                hidden!(@at => __index, #[inline(always)] move |__new| #change),
            );
            return hidden! {@at => ({
                let __value = #value;
                let (__memory, __index) = #element;
                #indices #update
                #change;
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
