//! The body as one thread of a GPU runs it. A cut is then just a call.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, ExprCall, ExprIndex, Macro, Result};

use super::builtins::{PREDICATE, Use, name_of, takes_places};
use super::facts::Facts;
use super::lengths::Earlier;
use super::lowering::{Context, Kind, Lowering, hidden_name};
use super::params::Param;
use crate::tokens::locate;

/// A `local!`, whose parts have been resolved.
pub struct LocalArray {
    name: Ident,
    value: Expr,
    length: Expr,
}

/// The statements of a function that has the kernel's parameters and `__group`.
pub fn lower(context: &Context<'_>, params: &[Param], body: &Block) -> Result<TokenStream> {
    let facts = Facts::default();
    let (mut lowering, runtime) = (Lowering::new(context, &facts), &context.runtime);
    for param in params {
        lowering.declare(Some(param.name.clone()), param.kind);
    }
    let (mut earlier, mut layout, mut code) = (Earlier::new(params), quote!(), quote!());
    for mut statement in body.stmts.iter().cloned() {
        lowering.visit_stmt_mut(&mut statement);
        for LocalArray { name, value, length } in lowering.arrays.drain(..) {
            let (length, is_uniform) = (earlier.hoisted(&length)?, earlier.is_steady(&value));
            layout.extend(
                hidden!(let #name = #runtime::Layout::add(&mut __layout, #length, #is_uniform);),
            );
        }
        earlier.note(&statement);
        statement.to_tokens(&mut code);
    }
    if !layout.is_empty() {
        layout = hidden! {
            let mut __layout = <#runtime::Layout as ::core::default::Default>::default();
            #layout
            #runtime::Layout::claim(__layout, __group);
        };
    }
    let code = hidden!(use #runtime::in_kernels::*; let __item = #runtime::Group::item(__group); #layout #code);
    lowering.error.map_or(Ok(code), Err)
}

impl Lowering<'_> {
    /// The replacement for a cut.
    pub fn in_place_of_cut(&mut self, expr: &mut Expr) -> Option<Expr> {
        let loops = self.controls.iter().filter(|control| control.is_loop()).count();
        let runtime = &self.context.runtime;
        let group = if loops > self.finite_loops {
            hidden!(#runtime::Group::counted(__group))
        } else {
            hidden!(__group)
        };
        let replacement = match expr {
            Expr::Macro(call) => self.shared_array(&call.mac)?,
            Expr::Call(call) => {
                let name = name_of(call)?.clone();
                if takes_places(&name.to_string()) {
                    call.args.iter_mut().for_each(|argument| self.as_handle(argument));
                }
                let mentions = self.memory_mentions;
                call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
                if self.context.uses(&name) {
                    helper_call(call, &group)?
                } else {
                    self.memory_mentions = mentions;
                    self.builtin_call(&name, call, &group)?
                }
            }
            _ => return None,
        };
        Some(Expr::Verbatim(replacement))
    }

    fn builtin_call(
        &mut self,
        name: &Ident,
        call: &ExprCall,
        group: &TokenStream,
    ) -> Option<TokenStream> {
        let (runtime, at) = (&self.context.runtime, name.span());
        let cut = self.checked_cut(name, call)?;
        let (mut patterns, mut values, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
        for (index, (parameter, value)) in cut.parameters.iter().zip(&call.args).enumerate() {
            let through = Ident::new(parameter.through, Span::call_site());
            values.push(match parameter.through {
                PREDICATE => hidden!(#runtime::Truth::bit(&__truth, #value)),
                _ => quote!(#runtime::#through(#value)),
            });
            let pattern = hidden_name("argument", index);
            if !matches!(parameter.usage, Use::Unused | Use::Optional) {
                arguments.push(pattern.to_token_stream());
            }
            patterns.push(pattern);
        }
        arguments.extend((!cut.extra.is_empty()).then_some(cut.extra));
        let mut work = self.context.on_group(at, group, cut.method, &cut.generics, &arguments);
        work = hidden!(match (#(#values,)*) { (#(#patterns,)*) => #work });
        if cut.parameters[0].through == PREDICATE {
            work = hidden!({ let __truth = #runtime::Truth::new(); #runtime::Truth::__answer(&__truth, #work) });
        }
        Some(hidden!((#work)))
    }

    fn shared_array(&mut self, call: &Macro) -> Option<TokenStream> {
        let (mut value, mut length) = self.parts_of_local(call)?;
        self.visit_expr_mut(&mut value);
        self.visit_expr_mut(&mut length);
        let name = hidden_name("array", self.graph.node());
        let runtime = locate(self.context.runtime.clone(), call.path.span());
        let declared = hidden! {@call.path.span() =>
            (match (#value,) { (__value,) => unsafe { #runtime::Array::declare(#name, __group, __value) } })
        };
        self.arrays.push(LocalArray { name, value, length });
        Some(declared)
    }

    /// Has a slice's index checked in a way that can tell the host the numbers.
    pub fn report_bounds(&self, index: &mut ExprIndex) {
        let ExprIndex { expr: slice, index, bracket_token, .. } = index;
        if self.evident_kind(slice) == Kind::Slice && self.variable_at(slice).is_some() {
            let (runtime, at) = (&self.context.runtime, bracket_token.span.join());
            let checked = locate(quote!(#runtime::checked), at);
            **index = Expr::Verbatim(quote::quote_spanned!(at=> #checked(#slice, #index)));
        }
    }
}

fn helper_call(call: &ExprCall, group: &TokenStream) -> Option<TokenStream> {
    let Expr::Path(function) = crate::body::unwrapped(&call.func) else { return None };
    let (mut path, arguments) = (function.path.clone(), &call.args);
    let generics = path.segments.last_mut().map(|last| std::mem::take(&mut last.arguments));
    Some(hidden!(@call.func.span() => #path::__lowered #generics (#group, #arguments)))
}
