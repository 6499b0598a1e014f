//! Keeps closures on the instruction set of the function around them.

use proc_macro2::{Ident, Span};
use quote::{format_ident, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprClosure, Item, Local, Macro, Pat, parse_quote};

use super::is_numeric_builtin;
use crate::dispatch::dispatcher_signature;
use crate::options::Root;

/// How many built-ins it takes to pay for the call that picks the instruction set again.
const WORTH_A_CALL: usize = 5;

/// Forces the closures in a body inline. One that LLVM left as a function would be compiled for
/// the baseline.
pub fn inline(block: &mut Block, root: &Root) {
    Closures { root, redispatch: false, work: 0 }.visit_block_mut(block);
}

/// As [`inline`], and a closure with enough work picks the instruction set again if it finds itself
/// outside a runner, as it does when a thread pool calls it.
pub fn inline_and_redispatch(block: &mut Block, root: &Root) {
    Closures { root, redispatch: true, work: 0 }.visit_block_mut(block);
}

struct Closures<'a> {
    root: &'a Root,
    redispatch: bool,
    /// The work in the innermost closure so far, in built-ins. It decides only the speed.
    work: usize,
}

/// A constructor such as `Some` is no work, and a function of the user's may be any amount.
fn work_of_call(callee: &Expr) -> usize {
    let Expr::Path(callee) = callee else { return WORTH_A_CALL };
    match callee.path.segments.last().map(|last| last.ident.to_string()) {
        Some(name) if name.starts_with(char::is_uppercase) => 0,
        Some(name) if is_numeric_builtin(&name) => 1,
        _ => WORTH_A_CALL,
    }
}

/// The closure, unless its author has chosen how it inlines.
fn unmarked_closure(expr: &mut Expr) -> Option<&mut ExprClosure> {
    match expr {
        Expr::Closure(closure) if closure.attrs.is_empty() && closure.asyncness.is_none() => {
            Some(closure)
        }
        _ => None,
    }
}

/// Moves the closure's parameters and body into an inner closure, for a dispatcher to run.
fn redispatch(closure: &mut ExprClosure, root: &Root) {
    let (mut names, mut patterns) = (Vec::new(), Vec::new());
    for (index, input) in closure.inputs.iter_mut().enumerate() {
        let name = format_ident!("__input{index}", span = Span::mixed_site());
        let pattern = match input {
            Pat::Type(typed) => &mut *typed.pat,
            untyped => untyped,
        };
        patterns.push(std::mem::replace(pattern, parse_quote!(#name)));
        names.push(name);
    }
    let (signature, output, body) =
        (dispatcher_signature(names.len()), &closure.output, &closure.body);
    let result = Ident::new("__result", Span::mixed_site());
    // The `return` hands on the type that is expected of the body, which may have to coerce to it.
    *closure.body = Expr::Verbatim(quote!({
        #root::__private::dispatcher!(#signature for closure);
        let #result = ::core::marker::PhantomData;
        if false {
            return #root::__private::never(#result);
        }
        __dispatch(#result, #(#names,)* #[inline(always)] |#(#patterns),*| #output #body)
    }));
}

impl VisitMut for Closures<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        // Stable Rust takes an attribute on a closure only where it is an argument.
        let arguments = match expr {
            Expr::Call(call) => {
                self.work += work_of_call(&call.func);
                &mut call.args
            }
            Expr::MethodCall(call) => {
                if call.method == "for_each" || call.method == "fold" {
                    self.work += WORTH_A_CALL;
                }
                &mut call.args
            }
            Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_) => return self.work += WORTH_A_CALL,
            _ => return,
        };
        for closure in arguments.iter_mut().filter_map(unmarked_closure) {
            closure.attrs.push(parse_quote!(#[inline(always)]));
        }
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut ExprClosure) {
        self.work = 0;
        visit_mut::visit_expr_closure_mut(self, closure);
        let has_attributes = |input: &Pat| quote!(#input).to_string().starts_with('#');
        let is_plain = closure.attrs.is_empty()
            && closure.asyncness.is_none()
            && !closure.inputs.iter().any(has_attributes);
        if self.redispatch && self.work >= WORTH_A_CALL && is_plain {
            redispatch(closure, self.root);
        }
        // A closure within another is most often the body of a loop, so that one has enough.
        self.work = WORTH_A_CALL;
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        visit_mut::visit_local_mut(self, local);
        // With a declared type, the closure may need that type to reach it directly.
        if !matches!(local.pat, Pat::Type(_))
            && let Some(init) = &mut local.init
            && let Some(closure) = unmarked_closure(&mut init.expr)
        {
            closure.attrs.push(parse_quote!(#[inline(always)]));
            *init.expr = parse_quote!(::core::convert::identity(#closure));
        }
    }

    fn visit_item_mut(&mut self, _: &mut Item) {}

    fn visit_macro_mut(&mut self, _: &mut Macro) {}
}
