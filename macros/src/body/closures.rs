//! Keeps closures on the instruction set of the function around them.

use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, ExprClosure, Item, Local, Macro, parse_quote};

use crate::options::Root;

/// Forces the closures in a body inline. One that LLVM left as a function would be compiled for
/// the baseline, and would make a call for each built-in.
pub fn inline(block: &mut Block, root: &Root) {
    Closures { root, redispatch: false, saw_work: false }.visit_block_mut(block);
}

/// As [`inline`], and a closure that loops or calls a function picks the instruction set again, if
/// it finds itself outside a runner. A thread pool or `collect` may call it from anywhere. For a
/// closure that does less, the call that this takes would cost more than it gains.
pub fn inline_and_redispatch(block: &mut Block, root: &Root) {
    Closures { root, redispatch: true, saw_work: false }.visit_block_mut(block);
}

struct Closures<'a> {
    root: &'a Root,
    redispatch: bool,
    /// Whether the innermost closure so far has a loop, a call of a function, or another closure.
    saw_work: bool,
}

/// Whether a call is of a function, and not of a tuple struct or a variant such as `Some`.
fn is_function(callee: &Expr) -> bool {
    let Expr::Path(callee) = callee else { return true };
    let last = callee.path.segments.last();
    last.is_some_and(|last| !last.ident.to_string().starts_with(char::is_uppercase))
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

impl VisitMut for Closures<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        // Stable Rust takes an attribute on a closure only where it is an argument.
        let arguments = match expr {
            Expr::Call(call) => {
                self.saw_work |= is_function(&call.func);
                &mut call.args
            }
            Expr::MethodCall(call) => {
                self.saw_work |= call.method == "for_each" || call.method == "fold";
                &mut call.args
            }
            Expr::ForLoop(_) | Expr::While(_) | Expr::Loop(_) => return self.saw_work = true,
            _ => return,
        };
        for closure in arguments.iter_mut().filter_map(unmarked_closure) {
            closure.attrs.push(parse_quote!(#[inline(always)]));
        }
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut ExprClosure) {
        self.saw_work = false;
        visit_mut::visit_expr_closure_mut(self, closure);
        let is_plain = closure.attrs.is_empty() && closure.asyncness.is_none();
        if self.redispatch && self.saw_work && is_plain {
            let (root, output, body) = (self.root, &closure.output, &closure.body);

            *closure.body = Expr::Verbatim(quote!({
                #root::__private::dispatcher!(fn __dispatch() in place);
                __dispatch(#[inline(always)] || #output #body)
            }));
        }
        self.saw_work = true;
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        visit_mut::visit_local_mut(self, local);
        // With a declared type, the closure may need that type to reach it directly.
        if !matches!(local.pat, syn::Pat::Type(_))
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
