//! Calls of macros, and what each may read or change.

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit_mut::VisitMut;
use syn::{Macro, Member};

use super::Front;
use super::expressions::Holes;
use crate::body::{parse_repeat, takes_expressions, visit_macro_arguments};
use crate::kernel::ir::{Expr, Form, Op, Opaque, VariableId};

impl Front<'_> {
    pub(super) fn macro_call(&mut self, call: &Macro) -> Expr {
        let at = call.path.span();
        let name = call.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default();
        let special = match name.as_str() {
            "local" => Some(self.local_array(call)),
            "swizzle" => self.swizzle(call),
            _ => None,
        };
        if let Some(expr) = special {
            return expr;
        }
        let is_known = takes_expressions(call);
        let (mut call, mut mentions) = (call.clone(), Vec::new());
        self.gather_mentions(call.tokens.clone(), is_known, &mut mentions);
        let mut holes = Holes { front: self, operands: Vec::new() };
        visit_macro_arguments(&mut Arguments(&mut holes), &mut call);
        let form = if is_known { Form::Macro(name) } else { Form::UnknownMacro };
        Expr::new(
            at,
            Op::Opaque(Opaque { mentions, ..Opaque::new(form, call.to_token_stream()) }),
            holes.operands,
        )
    }

    fn local_array(&mut self, call: &Macro) -> Expr {
        let at = call.path.span();
        let Ok((value, length)) = call.parse_body_with(parse_repeat) else {
            self.refuse(at, "write `local![value; length]`");
            return Expr::unit(at);
        };
        if self.options.is_helper || self.control_depth > 1 || !self.targets.is_empty() {
            self.refuse(at, "declare local memory in the kernel's outermost block; a helper can take it as `Local<T>`");
        }
        Expr::new(at, Op::Local, [self.expr(&value), self.expr(&length)])
    }

    /// `None` for a mistake, which the macro itself will report.
    fn swizzle(&mut self, call: &Macro) -> Option<Expr> {
        let (selection, value) = match call.parse_body().ok()? {
            syn::Expr::Assign(assignment) => (*assignment.left, Some(assignment.right)),
            read => (read, None),
        };
        let syn::Expr::Field(syn::ExprField { base, member: Member::Named(lanes), .. }) = selection
        else {
            return None;
        };
        let at = call.path.span();
        let place = Expr::new(at, Op::Swizzle(call.path.clone(), lanes), [self.expr(&base)]);
        Some(match value {
            Some(value) => Expr::new(at, Op::Assign(None), [place, self.expr(&value)]),
            None => place,
        })
    }

    /// Finds the variables that tokens may name, as `{x}` in a string does.
    fn gather_mentions(
        &self,
        tokens: TokenStream,
        only_strings: bool,
        mentions: &mut Vec<VariableId>,
    ) {
        for token in tokens {
            let names = match token {
                TokenTree::Group(group)
                    if !only_strings || group.delimiter() == proc_macro2::Delimiter::None =>
                {
                    self.gather_mentions(group.stream(), only_strings, mentions);
                    continue;
                }
                TokenTree::Ident(name) if !only_strings => vec![name],
                TokenTree::Literal(literal) => captured_names(&literal),
                _ => continue,
            };
            mentions.extend(names.iter().filter_map(|name| self.scope.lookup(name)));
        }
    }
}

/// Makes holes of a standard macro's arguments, but for the names in `name = value`.
struct Arguments<'h, 'f, 'a>(&'h mut Holes<'f, 'a>);

impl VisitMut for Arguments<'_, '_, '_> {
    fn visit_expr_mut(&mut self, argument: &mut syn::Expr) {
        match argument {
            syn::Expr::Assign(named) if matches!(*named.left, syn::Expr::Path(_)) => {
                self.0.visit_expr_mut(&mut named.right)
            }
            other => self.0.visit_expr_mut(other),
        }
    }
}

/// The names in a format string: `x` and `width` in `{x:width$}`.
fn captured_names(literal: &Literal) -> Vec<Ident> {
    let text = literal.to_string().replace("{{", "");
    let fields =
        text.split('{').skip(1).filter_map(|rest| rest.split_once('}')).map(|(field, _)| field);
    let mut names = Vec::new();
    for field in fields {
        let (value, format) = field.split_once(':').unwrap_or((field, ""));
        let before_dollars = format.rsplit_once('$').map_or("", |(sizes, _)| sizes).split('$');
        let sizes = before_dollars
            .filter_map(|part| part.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
        for word in sizes.map(|word| word.trim_start_matches('0')).chain([value.trim()]) {
            names.extend(crate::options::identifier(word).map(|mut name| {
                name.set_span(literal.span());
                name
            }));
        }
    }
    names
}
