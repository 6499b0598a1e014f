//! Tells whether a kernel may take a lock, which an item must not hold across a cut that it did not
//! ask for: the next item would wait for it for ever.

use proc_macro2::Ident;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Local, Pat};

use super::builtins::{name_of, takes_places, vector_access};
use super::lowering::Kind;
use super::params::{Param, Passing};
use super::plain::Plain;
use crate::body::unwrapped;

/// It may if it has an atomic exchange, or gives a function of its own what a lock could be in.
pub fn may_lock(params: &[Param], body: &mut Block) -> bool {
    let code = quote!(#body).to_string();
    let is_shared = |param: &&Param| match param.passing {
        Passing::Shared => {
            param.kind == Kind::Memory || param.is_reference() && param.kind != Kind::Slice
        }
        _ => matches!(param.passing, Passing::Global(_)),
    };
    let handles = params.iter().filter(is_shared).map(|param| param.name.clone()).collect();
    let mut search = Search { handles, found: false };
    search.visit_block_mut(body);
    search.found || ["xchg", "exchange", "test_and_set"].iter().any(|part| code.contains(part))
}

struct Search {
    /// The variables through which other groups' state can be reached.
    handles: Vec<Ident>,
    found: bool,
}

impl Search {
    /// `is_borrowed` lets an element, a field or a static count too.
    fn is_handle(&self, expr: &Expr, is_borrowed: bool) -> bool {
        match unwrapped(expr) {
            Expr::Path(path) => path.path.segments.last().is_some_and(|last| {
                self.handles.contains(&last.ident)
                    || is_borrowed && !last.ident.to_string().contains(char::is_lowercase)
            }),
            Expr::MethodCall(call) => call.method == "at" && self.is_handle(&call.receiver, false),
            Expr::Reference(reference) => self.is_handle(&reference.expr, true),
            Expr::Field(syn::ExprField { base, .. })
            | Expr::Index(syn::ExprIndex { expr: base, .. }) => {
                is_borrowed && self.is_handle(base, true)
            }
            _ => false,
        }
    }
}

impl VisitMut for Search {
    fn visit_local_mut(&mut self, local: &mut Local) {
        visit_mut::visit_local_mut(self, local);
        let pattern = if let Pat::Type(typed) = &local.pat { &*typed.pat } else { &local.pat };
        if let (Pat::Ident(binding), Some(init)) = (pattern, &local.init)
            && self.is_handle(&init.expr, false)
        {
            self.handles.push(binding.ident.clone());
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let has_handle = |arguments: &syn::punctuated::Punctuated<Expr, _>| {
            arguments.iter().any(|argument| self.is_handle(argument, false))
        };
        self.found |= match &*expr {
            Expr::Call(call) => {
                let name = name_of(call).map(Ident::to_string).unwrap_or_default();
                !takes_places(&name) && vector_access(&name).is_none() && has_handle(&call.args)
            }
            Expr::MethodCall(call) => {
                let is_known = Plain::is_arithmetic(&call.method)
                    || call.method == "at"
                    || call.method == "store";
                !is_known && (self.is_handle(&call.receiver, true) || has_handle(&call.args))
            }
            _ => false,
        };
        visit_mut::visit_expr_mut(self, expr);
    }
}
