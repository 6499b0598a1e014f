//! The variables that `let`, `match`, `for` and closures declare.

use proc_macro2::Span;
use quote::quote;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Local, Macro, Pat, PatIdent, Type};

use super::scope::Name;
use super::{Front, kind_of};
use crate::kernel::ir::{Expr, Kind, Op, Part, Pattern, Variable, generated};
use crate::kernel::params::memory_of;

#[derive(Default)]
struct Names {
    bindings: Vec<PatIdent>,
    macro_call: Option<Span>,
}

impl VisitMut for Names {
    fn visit_pat_ident_mut(&mut self, binding: &mut PatIdent) {
        if self.bindings.iter().all(|seen| Name::of(&seen.ident) != Name::of(&binding.ident)) {
            self.bindings.push(binding.clone());
        }
        visit_mut::visit_pat_ident_mut(self, binding);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.macro_call = Some(call.span());
    }

    fn visit_type_mut(&mut self, _: &mut Type) {}
}

impl Front<'_> {
    /// Declares a pattern's variables, for a value of this kind. Unless the pattern must match, a
    /// name with a capital is taken for a constant.
    pub(super) fn pattern(&mut self, syntax: &Pat, kind: Kind, must_match: bool) -> Pattern {
        let (mut syntax, mut names) = (Box::new(syntax.clone()), Names::default());
        names.visit_pat_mut(&mut syntax);
        if let Some(span) = names.macro_call {
            self.refuse(
                span,
                "`#[kernel]` cannot see which variables this macro binds; write the pattern out",
            );
        }
        let mut pattern = Pattern { syntax, variables: Vec::new() };
        let kind_of_part = if kind.may_be_memory() { Kind::MaybeMemory } else { Kind::Other };
        for PatIdent { ident, mutability, by_ref, subpat, .. } in names.bindings {
            let is_marked = mutability.is_some() || by_ref.is_some() || subpat.is_some();
            let is_capital = ident.to_string().starts_with(char::is_uppercase);
            if must_match || is_marked || !is_capital || self.scope.lookup(&ident).is_some() {
                let is_mutable = mutability.is_some() && by_ref.is_none();
                pattern.variables.push(
                    self.declare(Variable { is_mutable, ..Variable::new(ident, kind_of_part) }),
                );
            }
        }
        if let Some(whole) = pattern.name() {
            let is_memory =
                matches!(&*pattern.syntax, Pat::Type(typed) if memory_of(&typed.ty).is_some());
            self.function.variables[whole].kind = if is_memory { Kind::Memory } else { kind };
        }
        pattern
    }

    pub(super) fn local(&mut self, local: &Local) -> Expr {
        let init = local.init.as_ref();
        let value = init.map(|init| self.expr(&init.expr));
        let otherwise = init
            .and_then(|init| init.diverge.as_ref())
            .map(|(keyword, block)| Expr { span: keyword.span, ..self.expr(block) });
        let kind = value.as_ref().map_or(Kind::Other, |value| self.kind(value));
        let pattern = self.pattern(&local.pat, kind, otherwise.is_none());
        match &value {
            Some(value) => self.refine_kinds(&pattern, value),
            None => pattern
                .variables
                .iter()
                .for_each(|&it| self.function.variables[it].is_deferred = true),
        }
        let operands = value.into_iter().chain(otherwise);
        let statement = Expr::new(local.let_token.span, Op::Let(pattern), operands);
        let statement = Expr { attributes: local.attrs.clone(), ..statement };
        if statement.has_cfg() {
            let message =
                "`#[kernel]` cannot tell whether this variable exists; put the `cfg` on a block";
            self.refuse(statement.span, message);
        }
        statement
    }

    /// In `let (a, b) = (x, y)`, each variable has the evident kind of its own value.
    fn refine_kinds(&mut self, pattern: &Pattern, value: &Expr) {
        for binding in pattern.bindings(value).into_iter().flatten() {
            if let [(variable, Part::Whole)] = binding.takers[..]
                && let kind @ (Kind::Memory | Kind::Slice) = self.kind(binding.value)
            {
                self.function.variables[variable].kind = kind;
            }
        }
    }

    pub(super) fn kind(&self, expr: &Expr) -> Kind {
        kind_of(expr, &self.function.variables)
    }

    /// Turns `(a, b) = value` into `{ let (x, y) = value; a = x; b = y; }`, as rustc does.
    pub(super) fn destructuring(&mut self, places: &syn::Expr, value: Expr) -> Expr {
        let (at, mut assignments, mut variables) =
            (generated(places.span()), Vec::new(), Vec::new());
        let syntax = self.one_by_one(places, &mut assignments, &mut variables);
        let pattern = Pattern { syntax: Box::new(syn::parse_quote!(#syntax)), variables };
        let declaration = Expr::new(at, Op::Let(pattern), [value]);
        Expr::new(at, Op::Paren, [Expr::block(at, [declaration].into_iter().chain(assignments))])
    }

    /// The pattern for the left side of such an assignment. It adds an assignment for each place.
    fn one_by_one(
        &mut self,
        places: &syn::Expr,
        assignments: &mut Vec<Expr>,
        variables: &mut Vec<usize>,
    ) -> proc_macro2::TokenStream {
        let mut members = |places: &syn::punctuated::Punctuated<syn::Expr, _>| {
            Vec::from_iter(
                places.iter().map(|member| self.one_by_one(member, assignments, variables)),
            )
        };
        match places {
            syn::Expr::Tuple(tuple) => {
                let members = members(&tuple.elems);
                quote!((#(#members,)*))
            }
            syn::Expr::Array(array) => {
                let members = members(&array.elems);
                quote!([#(#members,)*])
            }
            syn::Expr::Infer(_)
            | syn::Expr::Range(syn::ExprRange { start: None, end: None, .. }) => quote!(#places),
            _ => {
                let member = self.function.temporary(places.span(), Kind::Other);
                let operands = [self.written(places), self.function.read(member)];
                assignments.push(Expr::new(
                    crate::tokens::generated_at(places.span()),
                    Op::Assign(None),
                    operands,
                ));
                variables.push(member);
                let name = &self.function.variables[member].name;
                quote!(#name)
            }
        }
    }
}
