//! The variables that `let` and `match` declare.

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Local, Macro, Pat, Type};

use super::facts::{Node, VARYING};
use super::lowering::{Kind, Lowering, same_name};
use crate::tokens::mentions;

/// A value that a pattern is matched against.
#[derive(Clone, Copy)]
pub struct Matched {
    pub node: Node,
    pub kind: Kind,
}

impl Matched {
    /// One of the values that iterating over this gives.
    pub fn element(self) -> Self {
        Self { kind: if self.kind == Kind::Slice { Kind::Plain } else { self.kind }, ..self }
    }
}

impl Lowering<'_> {
    /// Resolves an expression that the given patterns will take apart.
    pub fn matched(&mut self, expr: &mut Expr, patterns: &impl ToTokens) -> Matched {
        let mut kind = Kind::Plain;
        let node = self.tracked(|this| {
            if mentions(patterns, "ref") {
                this.touch(expr);
            }
            kind = this.visit_for_kind(expr);
        });
        Matched { node, kind }
    }

    /// Declares a pattern's variables in the region. In a plain `let`, even a capital names one.
    pub fn bind(&mut self, pattern: &mut Pat, value: Matched, is_let: bool) -> Vec<Node> {
        struct Names(Vec<syn::PatIdent>, Option<proc_macro2::Span>);
        impl VisitMut for Names {
            fn visit_pat_ident_mut(&mut self, binding: &mut syn::PatIdent) {
                if self.0.iter().all(|seen| !same_name(&seen.ident, &binding.ident)) {
                    self.0.push(binding.clone());
                }
                visit_mut::visit_pat_ident_mut(self, binding);
            }
            fn visit_macro_mut(&mut self, call: &mut Macro) {
                self.1 = Some(call.span());
            }
            fn visit_type_mut(&mut self, _: &mut Type) {}
        }
        let mut names = Names(Vec::new(), None);
        names.visit_pat_mut(pattern);
        if let Some(span) = names.1 {
            self.refuse(
                span,
                "`#[kernel]` cannot see which variables this macro binds; write the pattern out",
            );
        }
        let whole = match value.kind {
            _ if matches!(pattern, Pat::Type(typed) if super::params::memory_of(&typed.ty).is_some()) => {
                Kind::Memory
            }
            kind if plain_name(pattern).is_some() => kind,
            Kind::Memory | Kind::MaybeMemory => Kind::MaybeMemory,
            _ => Kind::Plain,
        };
        let mut declared = Vec::new();
        for binding in names.0 {
            let is_marked = binding.mutability.is_some()
                || binding.by_ref.is_some()
                || binding.subpat.is_some();
            let is_constant = binding.ident.to_string().starts_with(char::is_uppercase);
            if is_constant && !is_let && !is_marked && self.lookup(&binding.ident).is_none() {
                continue;
            }
            let (node, region) = (self.declare(Some(binding.ident), whole), self.region.node);
            let variable = self.variable_mut(node);
            variable.region = Some(region);
            variable.mutable = binding.mutability.is_some() && binding.by_ref.is_none();
            self.graph.depends(node, value.node);
            self.sources.push(node);
            self.region.declared.push(node);
            declared.push(node);
        }
        declared
    }

    /// Resolves a `let`, and returns its variables.
    pub fn local(&mut self, local: &mut Local) -> Vec<Node> {
        let is_let = local.init.as_ref().is_none_or(|init| init.diverge.is_none());
        let Some(init) = &mut local.init else {
            let declared =
                self.bind(&mut local.pat, Matched { node: VARYING, kind: Kind::Plain }, true);
            for &node in &declared {
                self.variable_mut(node).unkeepable = Some(
                    "this variable is used after a barrier or collective, so give it a value here",
                );
            }
            return declared;
        };
        let form = self.linear(&init.expr).filter(|_| plain_name(&local.pat).is_some());
        let evident = self.evident_parts(&local.pat, &init.expr);
        let value = self.matched(&mut init.expr, &local.pat);
        if let Some((_, otherwise)) = &mut init.diverge {
            self.controlled(value.node, None, |this| this.visit_expr_mut(otherwise));
        }
        let declared = self.bind(&mut local.pat, value, is_let);
        for (name, kind) in evident {
            if let Some(node) = self.lookup(&name).filter(|node| declared.contains(node)) {
                self.variable_mut(node).kind = kind;
            }
        }
        let is_conditional = local.attrs.iter().any(|attribute| attribute.path().is_ident("cfg"));
        if is_conditional {
            let message =
                "`#[kernel]` cannot tell whether this variable exists; put the `cfg` on a block";
            self.refuse(local.let_token.span, message);
        }
        if let [node] = declared[..]
            && !self.variables[&node].mutable
        {
            self.variable_mut(node).form = form;
        }
        declared
    }

    /// The variables of `let (a, b) = (x, y)` that are plainly memory or slices.
    fn evident_parts(&self, pattern: &Pat, value: &Expr) -> Vec<(Ident, Kind)> {
        let (Pat::Tuple(names), Expr::Tuple(values)) = (pattern, value) else { return Vec::new() };
        let names = names.elems.iter().take_while(|part| !matches!(part, Pat::Rest(_)));
        names
            .zip(&values.elems)
            .filter_map(|(name, value)| Some((plain_name(name)?.clone(), self.evident_kind(value))))
            .filter(|(_, kind)| matches!(kind, Kind::Memory | Kind::Slice))
            .collect()
    }

    /// Resolves a `match`, and runs `body` on each arm's expression with its variables in scope.
    /// Returns the node that decides the arm, and each arm's variables.
    pub fn arms(
        &mut self,
        matching: &mut syn::ExprMatch,
        source: Option<Matched>,
        mut body: impl FnMut(&mut Self, &mut Expr),
    ) -> (Node, Vec<Vec<Node>>) {
        let patterns: TokenStream =
            matching.arms.iter().map(|arm| arm.pat.to_token_stream()).collect();
        let value = source.unwrap_or_else(|| self.matched(&mut matching.expr, &patterns));
        let choice = self.tracked(|this| this.sources.push(value.node));
        let resolve_arm = |arm: &mut syn::Arm| {
            self.controlled(choice, None, |this| {
                this.scoped(|this| {
                    let bound = this.bind(&mut arm.pat, value, source.is_some());
                    if let Some((_, guard)) = &mut arm.guard {
                        let guard = this.tracked(|this| this.visit_expr_mut(guard));
                        this.graph.depends(choice, guard);
                        // The guard chooses among the alternatives of `(a, _) | (_, a)`.
                        bound.iter().for_each(|&variable| this.graph.depends(variable, guard));
                    }
                    body(this, &mut arm.body);
                })
            })
        };
        (choice, matching.arms.iter_mut().map(resolve_arm).collect())
    }
}

/// The one variable that a pattern binds the whole value to.
fn plain_name(pattern: &Pat) -> Option<&Ident> {
    match pattern {
        Pat::Ident(binding) if binding.by_ref.is_none() && binding.subpat.is_none() => {
            Some(&binding.ident)
        }
        Pat::Type(typed) => plain_name(&typed.pat),
        _ => None,
    }
}
