//! Takes the cuts out of an expression, keeping the order in which its parts are evaluated.

use std::mem::replace;

use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Expr, ExprMacro, Item, Macro, StmtMacro, Token, parse_quote};

use super::builtins::{is_pure, name_of, takes_places};
use super::control::is_construct;
use super::facts::Node;
use super::lowering::{Lowering, hidden_name};
use super::resolve::assigns;
use crate::body::{takes_expressions, unwrapped};

pub fn macro_arguments(call: &Macro) -> Option<Punctuated<Expr, Token![,]>> {
    takes_expressions(call).then(|| call.parse_body_with(Punctuated::parse_terminated).ok())?
}

/// Whether an expression has a part for which `test` holds.
fn contains(expr: &mut Expr, test: &dyn Fn(&Expr) -> bool) -> bool {
    struct Search<'a>(&'a dyn Fn(&Expr) -> bool, bool);
    impl VisitMut for Search<'_> {
        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            self.1 = self.1 || self.0(expr);
            if !self.1 {
                visit_mut::visit_expr_mut(self, expr);
            }
        }
        fn visit_macro_mut(&mut self, call: &mut Macro) {
            macro_arguments(call)
                .iter_mut()
                .flatten()
                .for_each(|argument| self.visit_expr_mut(argument));
        }
        fn visit_stmt_macro_mut(&mut self, call: &mut StmtMacro) {
            let (attrs, mac) = (Vec::new(), call.mac.clone());
            self.visit_expr_mut(&mut Expr::Macro(ExprMacro { attrs, mac }));
        }
        fn visit_item_mut(&mut self, _: &mut Item) {}
    }
    let mut search = Search(test, false);
    search.visit_expr_mut(expr);
    search.1
}

fn may_change_variables(expr: &Expr) -> bool {
    match expr {
        Expr::Binary(binary) => assigns(&binary.op),
        Expr::Reference(reference) => reference.mutability.is_some(),
        Expr::MethodCall(call) => !is_pure(&call.method.to_string()),
        Expr::Assign(_) | Expr::Macro(_) | Expr::Block(_) => true,
        other => is_construct(other),
    }
}

/// The operands that are always evaluated, in order. `None` if the expression is of no such kind.
fn operands(expr: &mut Expr) -> Option<Vec<&mut Expr>> {
    Some(match expr {
        // The place is found after the value is computed.
        Expr::Assign(assignment) => vec![&mut assignment.right, &mut assignment.left],
        Expr::Binary(syn::ExprBinary { left, op, right, .. }) => {
            if assigns(op) {
                vec![right, left]
            } else {
                vec![left, right]
            }
        }
        Expr::Call(call) => [&mut *call.func].into_iter().chain(&mut call.args).collect(),
        Expr::MethodCall(call) => [&mut *call.receiver].into_iter().chain(&mut call.args).collect(),
        Expr::Index(index) => vec![&mut index.expr, &mut index.index],
        Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
            elems.iter_mut().collect()
        }
        Expr::Struct(literal) => literal
            .fields
            .iter_mut()
            .map(|field| &mut field.expr)
            .chain(literal.rest.as_deref_mut())
            .collect(),
        Expr::Range(range) => {
            range.start.iter_mut().chain(&mut range.end).map(|end| &mut **end).collect()
        }
        Expr::Break(syn::ExprBreak { expr, .. }) | Expr::Return(syn::ExprReturn { expr, .. }) => {
            expr.as_deref_mut().into_iter().collect()
        }
        Expr::Cast(syn::ExprCast { expr, .. })
        | Expr::Field(syn::ExprField { base: expr, .. })
        | Expr::Group(syn::ExprGroup { expr, .. })
        | Expr::Let(syn::ExprLet { expr, .. })
        | Expr::Paren(syn::ExprParen { expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::Repeat(syn::ExprRepeat { expr, .. })
        | Expr::Try(syn::ExprTry { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => vec![expr],
        _ => return None,
    })
}

impl Lowering<'_> {
    pub fn has_cut(&self, expr: &mut Expr) -> bool {
        contains(expr, &|part| self.is_cut(part))
    }

    /// The expression that reads a hidden variable.
    pub fn value_of(&self, node: Node, at: proc_macro2::Span) -> Expr {
        let mut name = self.variables[&node].name.clone();
        name.set_span(name.span().located_at(at));
        parse_quote!(#name)
    }

    /// Lowers the expression's cuts, and leaves in it what remains to be done after them.
    pub fn hoist(&mut self, expr: &mut Expr) {
        if !self.has_cut(expr) || self.error.is_some() {
            return;
        }
        if let Expr::Binary(binary) = expr
            && matches!(binary.op, BinOp::And(_) | BinOp::Or(_))
            && self.has_cut(&mut binary.right)
        {
            let (left, right, op) = (&binary.left, &binary.right, binary.op);
            if crate::tokens::mentions(&quote!(#left #right), "let") {
                return self.refuse(
                    op.span(),
                    "a chain of `let`s cannot go on to a barrier or collective; nest the `if`s",
                );
            }
            *expr = match op {
                BinOp::And(_) => parse_quote!(if (#left) { #right } else { false }),
                _ => parse_quote!(if (#left) { true } else { #right }),
            };
        }
        if is_construct(expr) {
            let result = self.slot();
            let construct = replace(expr, self.value_of(result, expr.span()));
            return self.construct(construct, Some(result));
        }
        if let Expr::Macro(call) = expr
            && let Some(mut arguments) = macro_arguments(&call.mac)
        {
            // In a format's `name = value`, only the value is an expression.
            let values = arguments.iter_mut().map(|argument| match argument {
                Expr::Assign(named) => &mut *named.right,
                plain => plain,
            });
            self.hoist_in_order(values.collect());
            return call.mac.tokens = arguments.to_token_stream();
        }
        if let Expr::Call(call) = expr
            && name_of(call).is_some_and(|name| takes_places(&name.to_string()))
        {
            // A handle can be kept across a cut in a later argument, and a reference cannot.
            call.args.iter_mut().for_each(|argument| self.as_handle(argument));
        }
        let is_cut = self.is_cut(expr);
        match operands(expr) {
            Some(operands) => self.hoist_in_order(operands),
            None if is_cut => {}
            None => {
                let message = "a barrier or collective cannot be in a closure, or in an `unsafe`, `async` or \
                               `const` block; move it out, or into a `#[kernel(helper)]` function";
                // A closure's span would start at the `#[inline]` that it has been given.
                let at = if let Expr::Closure(closure) = expr {
                    closure.or1_token.span
                } else {
                    expr.span()
                };
                return self.refuse(at, message);
            }
        }
        if is_cut {
            *expr = self.cut(replace(expr, Expr::PLACEHOLDER));
        }
    }

    fn hoist_in_order(&mut self, mut operands: Vec<&mut Expr>) {
        let Some(last) = operands.iter_mut().rposition(|operand| self.has_cut(operand)) else {
            return;
        };
        let changes = |part: &Expr| may_change_variables(part) || self.lends_own_part(part);
        let changing =
            operands[..=last].iter_mut().rposition(|operand| contains(operand, &changes));
        for (index, operand) in operands.into_iter().enumerate().take(last + 1) {
            self.hoist(operand);
            if index < last
                && !self.can_wait(operand, changing.is_some_and(|changing| changing > index))
            {
                let name = hidden_name("early", self.graph.node());
                let value = replace(operand, parse_quote!(#name));
                // The operand's parentheses would draw a warning here.
                let value = unwrapped(&value);
                self.statements(parse_quote!({ let #name = #value; }), None);
            }
        }
    }

    /// Whether this is a call that is given a `&mut` parameter, and so may write through it.
    fn lends_own_part(&self, expr: &Expr) -> bool {
        let Expr::Call(call) = expr else { return false };
        let mut variables = call.args.iter().filter_map(|argument| self.variable_at(argument));
        variables.any(|node| self.variables[&node].own.is_some())
    }

    /// Whether an operand has the same value, and no other effect, after the later ones have run.
    fn can_wait(&self, operand: &Expr, variables_may_change: bool) -> bool {
        match unwrapped(operand) {
            Expr::Lit(_) | Expr::Closure(_) => true,
            Expr::Field(syn::ExprField { base: inner, .. })
            | Expr::Reference(syn::ExprReference { expr: inner, .. }) => {
                matches!(operand, Expr::Reference(_)) && self.can_wait(inner, false)
                    || self.can_wait(inner, variables_may_change)
            }
            Expr::Path(_) => {
                !variables_may_change
                    || self.variable_at(operand).is_none_or(|node| {
                        let variable = &self.variables[&node];
                        !variable.mutable && variable.own.is_none()
                    })
            }
            _ => false,
        }
    }
}
