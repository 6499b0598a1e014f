//! Rewrites indexing: into loads and stores for memory, and onto a row's windows where it can.
//!
//! An index or a guard that a plan has decided is still evaluated, since it may panic.
//!
//! Memory is known only by its spelling, and may turn out to be a reference or an array. So these
//! calls alone have method syntax, under names that start with two underscores. They are all safe.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::punctuated::{Pair, Punctuated};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{BinOp, Block, Expr, ExprCall, ExprIndex, Stmt};

use super::builtins::{Stride, explicit_atomic_arity, takes_places, vector_access};
use super::cuts::is_local;
use super::facts::VARYING;
use super::lowering::{Kind, Lowering, hidden_name};
use crate::body::unwrapped;
use crate::tokens::{generated_at, locate};

impl Lowering<'_> {
    /// What the syntax alone says of an expression.
    pub fn evident_kind(&self, expr: &Expr) -> Kind {
        let only = |wanted: Kind, inner: &Expr| {
            if self.evident_kind(inner) == wanted { wanted } else { Kind::Plain }
        };
        match unwrapped(expr) {
            Expr::MethodCall(call) if call.method == "at" || call.method == "__at" => {
                only(Kind::Memory, &call.receiver)
            }
            Expr::Macro(call) if is_local(&call.mac) => Kind::Memory,
            Expr::Reference(reference) => match unwrapped(&reference.expr) {
                Expr::Index(index) if is_range(&index.index) => only(Kind::Slice, &index.expr),
                _ => Kind::Plain,
            },
            other => self.variable_at(other).map_or(Kind::Plain, |node| self.variables[&node].kind),
        }
    }

    pub fn visit_for_kind(&mut self, expr: &mut Expr) -> Kind {
        let (kind, mentions) = (self.evident_kind(expr), self.memory_mentions);
        self.visit_expr_mut(expr);
        if kind == Kind::Plain && self.memory_mentions > mentions {
            Kind::MaybeMemory
        } else {
            kind
        }
    }

    /// Plans a window for an index that counts up with the items. Returns the pattern of the paths
    /// that can use it, the window, and the position in it.
    fn window(&mut self, index: &ExprIndex, take: TokenStream) -> Option<[TokenStream; 3]> {
        if self.context.is_uncut {
            return None;
        }
        let first = self.linear(&index.index).filter(|form| form.stride == Stride::One)?;
        let (base, input) = self.invariant(&index.expr)?;
        if !self.read_at_entry(&[&first.inputs[..], &[input?]].concat()) {
            return None;
        }
        let (runtime, first, number) =
            (&self.context.runtime, first.tokens, syn::Index::from(self.region.windows.len()));
        let (items, paths, position) = if self.region.on_main_side {
            (hidden!(__main), hidden!(#runtime::Path::Main(__at, __windows)), hidden!(__at))
        } else {
            let paths =
                hidden!(#runtime::Path::Main(_, __windows) | #runtime::Path::Beside(__windows));
            (hidden!((0..__width)), paths, hidden!(#runtime::Item::get_local_id(__item, 0)))
        };
        self.region.windows.push(hidden!(#runtime::#take(#base, #first, &#items)));
        Some([paths, hidden!(__windows.#number), position])
    }

    /// If the expression is `slice[formula]`, a closure that gives its value for any item. It is for
    /// the group-level code that follows the region.
    pub fn element_of_any_item(&mut self, expr: &Expr) -> Option<TokenStream> {
        let Expr::Index(index) = unwrapped(expr) else { return None };
        let position = self.linear(&index.index).filter(|form| form.has_id)?;
        let (slice, input) = self.invariant(&index.expr)?;
        let inputs = [&position.inputs[..], &[input?]].concat();
        (self.evident_kind(&index.expr) == Kind::Slice && self.read_at_entry(&inputs)).then(|| {
            let (entries, position) =
                (inputs.into_iter().map(|node| self.entry(node)), position.tokens);
            hidden!(|__item| { #(#entries)* #slice[#position] })
        })
    }

    /// An expression for the handle and the index of an element of memory.
    fn element(&mut self, index: &mut ExprIndex) -> TokenStream {
        if is_range(&index.index) {
            self.refuse(index.index.span(), "memory has no slices; write `memory.at(start)`");
        }
        let (window, mentions) = (self.window(index, quote!(memory_window)), self.memory_mentions);
        self.sources.push(VARYING);
        self.visit_expr_mut(&mut index.expr);
        self.visit_expr_mut(&mut index.index);
        self.memory_mentions = mentions;
        let (ExprIndex { expr: base, index, .. }, runtime) = (index, &self.context.runtime);
        // So that an index of another type is reported where it is.
        let size = locate(quote!(#runtime::size), index.span());
        let index = quote::quote_spanned!(generated_at(index.span())=> #size(#index));
        match window {
            Some([paths, window, position]) => {
                hidden!(match __path { #paths => { let _ = #index; (#window, #position) } _ => (#base, #index) })
            }
            None => hidden!((#base, #index)),
        }
    }

    /// The replacement for indexing that reads. It stays a place, and an immutable one, so that a
    /// method which would change a copy of the element does not compile.
    pub fn indexed(&mut self, index: &mut ExprIndex) -> Option<Expr> {
        let at = index.bracket_token.span.join();
        let load = |receiver: &dyn quote::ToTokens, index: &dyn quote::ToTokens| quote::quote_spanned!(at=> #receiver.__load(#index));
        if self.evident_kind(&index.expr) == Kind::Memory {
            let (element, load) =
                (self.element(index), load(&hidden!(__memory), &hidden!(__index)));
            return Some(Expr::Verbatim(
                hidden!(@at => (*&match #element { (__memory, __index) => #load })),
            ));
        }
        if let Some(part) = self.part_of_element(index) {
            return Some(part);
        }
        let fetches = self.context.has_cuts && !self.region.only_checks;
        let take = if fetches { quote!(slice_window) } else { quote!(plain_window) };
        let window =
            (self.evident_kind(&index.expr) == Kind::Slice).then(|| self.window(index, take));
        let kind = self.visit_for_kind(&mut index.expr);
        self.visit_expr_mut(&mut index.index);
        if kind == Kind::MaybeMemory && !is_range(&index.index) {
            self.sources.push(VARYING);
            let load = load(&index.expr, &index.index);
            return Some(Expr::Verbatim(hidden!(@at => (*&#load))));
        }
        if self.context.is_uncut {
            self.report_bounds(index);
        }
        let ([paths, window, position], evaluated) = (window??, &index.index);
        Some(Expr::Verbatim(
            hidden!(@at => (*match __path { #paths => { let _ = #evaluated; &#window[#position] } _ => &#index })),
        ))
    }

    /// The replacement for `memory[i][j]` and its like, which reads no more than that part.
    fn part_of_element(&mut self, index: &mut ExprIndex) -> Option<Expr> {
        if is_range(&index.index) || self.element_under(&mut index.expr).is_none() {
            return None;
        }
        let (at, mut place) = (index.bracket_token.span.join(), Expr::Index(index.clone()));
        let (element, operands) = self.take_element(&mut place)?;
        let load =
            hidden!(@at => __memory.__load_part(__index, #[inline(always)] move |__new| #place));
        Some(Expr::Verbatim(
            hidden!(@at => (*&match #element { (__memory, __index) => { #operands #load } })),
        ))
    }

    /// Resolves a part of an element of memory, and leaves it in terms of `*__new`. Returns the handle
    /// with the element's index, and the `let`s of the part's own indices.
    fn take_element(&mut self, place: &mut Expr) -> Option<(TokenStream, TokenStream)> {
        let rest = Expr::Verbatim(hidden!(@place.span() => (*__new)));
        let Expr::Index(mut index) = std::mem::replace(self.element_under(place)?, rest) else {
            return None;
        };
        let element = self.element(&mut index);
        self.visit_written_place(place);
        let mut operands = Vec::new();
        take_indices(place, &mut operands);
        Some((element, operands.into_iter().collect()))
    }

    /// Resolves a place that is written or mutably borrowed, which memory cannot be part of.
    pub fn visit_written_place(&mut self, place: &mut Expr) {
        match place {
            Expr::Index(index) => {
                if self.evident_kind(&index.expr) == Kind::Memory {
                    let message =
                        "memory gives out no references; load the element, change it and store it";
                    self.refuse(index.span(), message);
                }
                self.visit_written_place(&mut index.expr);
                self.visit_expr_mut(&mut index.index);
            }
            Expr::Field(syn::ExprField { base: inner, .. })
            | Expr::Paren(syn::ExprParen { expr: inner, .. }) => {
                self.visit_written_place(inner);
            }
            _ => self.visit_expr_mut(place),
        }
    }

    /// The element of memory that a place is, or is part of.
    fn element_under<'e>(&self, place: &'e mut Expr) -> Option<&'e mut Expr> {
        if matches!(place, Expr::Index(index) if self.evident_kind(&index.expr) == Kind::Memory) {
            return Some(place);
        }
        match place {
            Expr::Index(ExprIndex { expr: inner, .. })
            | Expr::Field(syn::ExprField { base: inner, .. })
            | Expr::Paren(syn::ExprParen { expr: inner, .. }) => self.element_under(inner),
            _ => None,
        }
    }

    fn reaches_memory(&self, place: &mut Expr) -> bool {
        match place {
            Expr::Tuple(syn::ExprTuple { elems, .. })
            | Expr::Array(syn::ExprArray { elems, .. }) => {
                elems.iter_mut().any(|member| self.reaches_memory(member))
            }
            _ => self.element_under(place).is_some(),
        }
    }

    /// Resolves `place = value` or `place op= value`, and returns its replacement if it needs one.
    pub fn assignment(
        &mut self,
        place: &mut Expr,
        op: Option<BinOp>,
        value: &mut Expr,
    ) -> Option<Expr> {
        if op.is_none() && is_destructuring(place) && self.reaches_memory(place) {
            let mut assignments = Vec::new();
            let pattern = one_by_one(place, &mut assignments);
            let mut block: Block = syn::parse_quote!({ let #pattern = #value; });
            block.stmts.extend(assignments);
            self.visit_block_mut(&mut block);
            return Some(Expr::Verbatim(hidden!((#block))));
        }
        let node = self.tracked(|this| this.visit_expr_mut(value));
        let (at, is_whole) = (
            place.span(),
            matches!(place, Expr::Index(index) if self.evident_kind(&index.expr) == Kind::Memory),
        );
        if is_whole && let Expr::Index(index) = place {
            let element = self.element(index);
            Some(store(
                value,
                &hidden!(let (__memory, __index) = #element;),
                &hidden!(__memory),
                at,
                op,
            ))
        } else if let Some((element, operands)) = self.take_element(place) {
            // The operator may be the user's code, and so runs on a copy.
            let operands = match op {
                None => operands,
                Some(op) => hidden! {@at.resolved_at(Span::call_site()) =>
                    #operands
                    let mut __part = __memory.__load_part(__index, #[inline(always)] move |__new| #place);
                    __part #op __value;
                    let __value = __part;
                },
            };
            Some(change_part(value, &element, &operands, &hidden!(#place = __value), at))
        } else if let Expr::Index(index) = place
            && self
                .root_of(&index.expr)
                .is_some_and(|root| self.variables[&root].kind == Kind::MaybeMemory)
        {
            self.touch(&index.expr);
            self.sources.push(VARYING);
            self.visit_expr_mut(&mut index.expr);
            self.visit_expr_mut(&mut index.index);
            let (base, position) = (index.expr.clone(), index.index.clone());
            // A variable may be an array, and must be changed where it is.
            let update = match self.variable_at(&base) {
                Some(_) => (hidden!(let __index = #position;), quote!(#base)),
                None => (hidden!(let (__memory, __index) = (#base, #position);), hidden!(__memory)),
            };
            Some(store(value, &update.0, &update.1, at, op))
        } else {
            self.assigned_place(place, node);
            None
        }
    }

    /// Rewrites `swizzle!(memory[i].xy = value)`, and says whether the call is one.
    pub fn swizzled_store(&mut self, call: &mut syn::Macro) -> bool {
        let Ok(syn::ExprAssign { mut left, mut right, .. }) = call.parse_body() else {
            return false;
        };
        if self.element_under(&mut left).is_none() {
            return false;
        }
        self.visit_expr_mut(&mut right);
        let (path, at) = (&call.path, left.span());
        let Some((element, operands)) = self.take_element(&mut left) else { return false };
        let store = change_part(&right, &element, &operands, &hidden!(#path!(#left = __value)), at);
        call.tokens = quote!(@rewritten #store);
        true
    }

    /// Turns `&memory[index]` into a handle.
    pub fn as_handle(&self, argument: &mut Expr) {
        if let Expr::Reference(reference) = unwrapped(argument)
            && let Expr::Index(ExprIndex { expr: base, index, .. }) = unwrapped(&reference.expr)
            && !is_range(index)
            && matches!(self.evident_kind(base), Kind::Memory | Kind::MaybeMemory)
        {
            *argument = syn::parse_quote_spanned!(argument.span()=> #base.__at(#index));
        }
    }

    /// Resolves a call of a built-in that takes memory. `None` for any other call.
    pub fn memory_call(&mut self, call: &mut ExprCall, name: &str) -> Option<Expr> {
        let access =
            vector_access(name).filter(|&(stores, ..)| call.args.len() == 2 + usize::from(stores));
        if !takes_places(name) && access.is_none() {
            return None;
        }
        call.args.iter_mut().for_each(|argument| self.as_handle(argument));
        join_order_and_scope(call, name);
        let on_memory =
            call.args.last().is_some_and(|last| self.evident_kind(last) == Kind::Memory);
        let mentions = self.memory_mentions;
        syn::visit_mut::visit_expr_call_mut(self, call);
        self.memory_mentions = mentions;
        let Some((stores, step, lanes)) = access.filter(|_| on_memory) else {
            return Some(Expr::Call(call.clone()));
        };
        let (function, arguments) = (&call.func, call.args.iter().collect::<Vec<_>>());
        let [value @ .., offset, memory] = &arguments[..] else { return None };
        let method = if stores { "__vstore" } else { "__vload" };
        let method = syn::Ident::new(method, function.span());
        let value_name = value.iter().map(|_| hidden!(__value)).collect::<Vec<_>>();
        let inner = hidden!(|__elements| #function(#(#value_name,)* 0, __elements));
        let access = quote::quote_spanned!(function.span()=> #memory.#method(#offset, #step, #lanes, #inner));
        Some(Expr::Verbatim(hidden!(match (#(#value,)*) { (#(#value_name,)*) => #access })))
    }
}

/// Makes OpenCL's optional scope after an atomic's order the tuple that the library takes.
fn join_order_and_scope(call: &mut ExprCall, name: &str) {
    if explicit_atomic_arity(name).is_some_and(|arity| call.args.len() == arity + 1)
        && let Some(scope) = call.args.pop().map(Pair::into_value)
        && let Some(order) = call.args.last_mut()
    {
        *order = syn::parse_quote_spanned!(order.span()=> (#order, #scope));
    }
}

fn is_range(index: &Expr) -> bool {
    matches!(unwrapped(index), Expr::Range(_))
}

fn is_destructuring(place: &Expr) -> bool {
    matches!(place, Expr::Tuple(_) | Expr::Array(_))
}

/// The pattern for the left side of a destructuring assignment. It adds an assignment for each place.
fn one_by_one(place: &Expr, assignments: &mut Vec<Stmt>) -> TokenStream {
    let mut members = |places: &Punctuated<Expr, _>| {
        Vec::from_iter(places.iter().map(|member| one_by_one(member, assignments)))
    };
    match place {
        Expr::Tuple(tuple) => {
            let members = members(&tuple.elems);
            quote!((#(#members,)*))
        }
        Expr::Array(array) => {
            let members = members(&array.elems);
            quote!([#(#members,)*])
        }
        Expr::Range(syn::ExprRange { start: None, end: None, .. }) => quote!(..),
        _ => {
            let name = hidden_name("member", assignments.len());
            let mut assignment: syn::ExprAssign = syn::parse_quote!(_ = #name);
            *assignment.left = place.clone();
            assignments.push(Stmt::Expr(assignment.into(), Some(Default::default())));
            quote!(#name)
        }
    }
}

/// Replaces each index within a place by a variable, whose `let` it adds, in the order of evaluation.
fn take_indices(place: &mut Expr, lets: &mut Vec<TokenStream>) {
    match place {
        Expr::Index(ExprIndex { expr: inner, index, .. }) => {
            take_indices(inner, lets);
            let mut name = hidden_name("part", lets.len());
            name.set_span(name.span().located_at(index.span()));
            lets.push(hidden!(let #name = #index;));
            **index = Expr::Verbatim(quote!(#name));
        }
        Expr::Field(syn::ExprField { base: inner, .. })
        | Expr::Paren(syn::ExprParen { expr: inner, .. }) => {
            take_indices(inner, lets);
        }
        _ => {}
    }
}

/// Runs `change`, which is in terms of `*__new` and `__value`, on what `take_element` has given.
fn change_part(
    value: &Expr,
    element: &TokenStream,
    operands: &TokenStream,
    change: &TokenStream,
    at: Span,
) -> Expr {
    Expr::Verbatim(hidden! {@at.resolved_at(Span::call_site()) => ({
        let __value = #value;
        let (__memory, __index) = #element;
        #operands
        __memory.__change_part(__index, #[inline(always)] move |__new| #change);
    })})
}

/// Stores to a whole element. `target` names `__index`.
fn store(
    value: &Expr,
    target: &TokenStream,
    memory: &TokenStream,
    at: Span,
    op: Option<BinOp>,
) -> Expr {
    let at = at.resolved_at(Span::call_site());
    let call = |method: &str, arguments: TokenStream| {
        let method = syn::Ident::new(method, value.span());
        quote::quote_spanned!(value.span()=> #memory.#method(#arguments))
    };
    let update = match op {
        None => call("__store", hidden!(@at => __index, __value)),
        Some(op) => {
            let (load, store) =
                (call("__load", hidden!(__index)), call("__store", hidden!(__index, __new)));
            hidden!(@at => let mut __new = #load; __new #op __value; #store)
        }
    };
    Expr::Verbatim(hidden!(@at => ({ let __value = #value; #target #update; })))
}
