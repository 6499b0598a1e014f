//! Resolves expressions.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, ExprClosure, Lifetime, UnOp};

use super::Front;
use super::scope::Name;
use crate::body::unwrapped;
use crate::kernel::ir::{Exit, Expr, Form, Kind, Label, Op, Opaque, RETURN, hole};

/// Makes an operand of each expression and block that it visits, and leaves a hole there.
pub(super) struct Holes<'f, 'a> {
    pub front: &'f mut Front<'a>,
    pub operands: Vec<Expr>,
}

impl VisitMut for Holes<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut syn::Expr) {
        let operand = self.front.expr(expr);
        *expr = syn::Expr::Verbatim(hole(self.operands.len()).into_token_stream());
        self.operands.push(operand);
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        field.colon_token.get_or_insert_default();
        self.visit_expr_mut(&mut field.expr);
    }

    fn visit_path_mut(&mut self, _: &mut syn::Path) {}

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}

fn assigns(op: &BinOp) -> bool {
    let text = op.to_token_stream().to_string();
    text.ends_with('=') && !matches!(text.as_str(), "==" | "!=" | "<=" | ">=")
}

/// A literal, with any signs and casts. Its type depends on those, so they stay together.
fn is_literal(expr: &syn::Expr) -> bool {
    match unwrapped(expr) {
        syn::Expr::Lit(_) => true,
        syn::Expr::Unary(unary) => !matches!(unary.op, UnOp::Deref(_)) && is_literal(&unary.expr),
        syn::Expr::Cast(cast) => is_literal(&cast.expr),
        _ => false,
    }
}

fn attributes_of(expr: &syn::Expr) -> &[syn::Attribute] {
    macro_rules! of {
        ($($kind:ident)*) => {
            match expr {
                $(syn::Expr::$kind(expr) => &expr.attrs,)*
                _ => &[],
            }
        };
    }
    of!(Array Assign Binary Block Break Call Cast Continue Field ForLoop If Index Let Lit Loop Macro Match MethodCall Paren Path Range RawAddr Reference Repeat Return Struct Tuple Unary Unsafe While)
}

impl Front<'_> {
    pub(super) fn expr(&mut self, expr: &syn::Expr) -> Expr {
        let mut resolved = self.operation(expr);
        let attributes = attributes_of(expr).iter().cloned();
        // One that is written inside a block means the same before it.
        resolved
            .attributes
            .extend(attributes.map(|it| syn::Attribute { style: syn::AttrStyle::Outer, ..it }));
        resolved
    }

    pub(super) fn all<'e>(&mut self, exprs: impl IntoIterator<Item = &'e syn::Expr>) -> Vec<Expr> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    fn operation(&mut self, expr: &syn::Expr) -> Expr {
        use syn::Expr as Syntax;
        let (span, op, operands) = match expr {
            Syntax::Group(group) => return self.expr(&group.expr),
            Syntax::Macro(call) => return self.macro_call(&call.mac),
            Syntax::Call(call) => return self.call(call),
            Syntax::Lit(literal) => {
                (literal.lit.span(), Op::Constant(literal.lit.to_token_stream()), vec![])
            }
            Syntax::Path(path) => {
                let name = path.path.get_ident().filter(|_| path.qself.is_none());
                let variable = name
                    .and_then(|name| Some(Op::Variable(self.scope.lookup(name)?, name.clone())));
                let path = syn::ExprPath { attrs: Vec::new(), ..path.clone() };
                (
                    path.span(),
                    variable.unwrap_or_else(|| Op::Constant(path.to_token_stream())),
                    vec![],
                )
            }
            Syntax::Const(_) | Syntax::Infer(_) => {
                (expr.span(), Op::Constant(expr.to_token_stream()), vec![])
            }
            _ if is_literal(expr) && attributes_of(expr).is_empty() => {
                (expr.span(), Op::Constant(expr.to_token_stream()), vec![])
            }
            Syntax::Paren(inner) => {
                (inner.paren_token.span.join(), Op::Paren, self.all([&*inner.expr]))
            }
            Syntax::Unary(unary) => {
                (unary.op.span(), Op::Unary(unary.op), self.all([&*unary.expr]))
            }
            Syntax::Binary(binary) if assigns(&binary.op) => (
                binary.op.span(),
                Op::Assign(Some(binary.op)),
                vec![self.written(&binary.left), self.expr(&binary.right)],
            ),
            Syntax::Binary(binary) => {
                (binary.op.span(), Op::Binary(binary.op), self.all([&*binary.left, &binary.right]))
            }
            Syntax::Assign(syn::ExprAssign { left, eq_token, right, .. }) => {
                let value = self.expr(right);
                if matches!(**left, Syntax::Tuple(_) | Syntax::Array(_)) {
                    return self.destructuring(left, value);
                }
                (eq_token.span, Op::Assign(None), vec![self.written(left), value])
            }
            Syntax::Cast(cast) => {
                (cast.as_token.span, Op::Cast(cast.ty.clone()), self.all([&*cast.expr]))
            }
            Syntax::Index(index) => {
                let operands = self.all([&*index.expr, &index.index]);
                let kind = self.kind(&operands[0]);
                if kind == Kind::Memory && operands[1].is_range() {
                    self.refuse(
                        index.index.span(),
                        "memory has no slices; write `memory.at(start)`",
                    );
                }
                (index.bracket_token.span.join(), Op::Index(kind), operands)
            }
            Syntax::Field(field) => {
                (field.member.span(), Op::Field(field.member.clone()), self.all([&*field.base]))
            }
            Syntax::Reference(syn::ExprReference { and_token, mutability, expr, .. }) => (
                and_token.span,
                Op::Borrow(quote!(#and_token #mutability), mutability.is_some()),
                self.all([&**expr]),
            ),
            Syntax::RawAddr(syn::ExprRawAddr { and_token, raw, mutability, expr, .. }) => (
                and_token.span,
                Op::Borrow(quote!(#and_token #raw #mutability), true),
                self.all([&**expr]),
            ),
            Syntax::Tuple(tuple) => {
                (tuple.paren_token.span.join(), Op::Tuple, self.all(&tuple.elems))
            }
            Syntax::Array(array) => {
                (array.bracket_token.span.join(), Op::Array, self.all(&array.elems))
            }
            Syntax::Repeat(repeat) => (
                repeat.bracket_token.span.join(),
                Op::Repeat(repeat.len.to_token_stream()),
                self.all([&*repeat.expr]),
            ),
            Syntax::Range(range) => {
                let ends = self.all(range.start.iter().chain(&range.end).map(|end| &**end));
                (range.limits.span(), Op::Range(range.limits, range.start.is_some()), ends)
            }
            Syntax::MethodCall(call) => {
                let op = Op::Method(call.method.clone(), call.turbofish.to_token_stream());
                (call.method.span(), op, self.all([&*call.receiver].into_iter().chain(&call.args)))
            }
            _ => return self.control_flow(expr),
        };
        let resolved = Expr::new(span, op, operands);
        if let Op::Borrow(_, true) = resolved.op {
            self.check_borrow(&resolved.operands[0]);
        }
        resolved
    }

    fn control_flow(&mut self, expr: &syn::Expr) -> Expr {
        use syn::Expr as Syntax;
        match expr {
            Syntax::Let(test) => {
                let value = self.expr(&test.expr);
                let pattern = self.pattern(&test.pat, self.kind(&value), false);
                Expr::new(test.let_token.span, Op::Test(pattern), [value])
            }
            Syntax::If(branch) => {
                let mut operands = self.scoped(|this| {
                    vec![this.expr(&branch.cond), this.block(&branch.then_branch, None)]
                });
                operands
                    .extend(branch.else_branch.as_ref().map(|(_, otherwise)| self.expr(otherwise)));
                Expr::new(branch.if_token.span, Op::If, operands)
            }
            Syntax::Match(matching) => {
                let mut operands = vec![self.expr(&matching.expr)];
                let kind = self.kind(&operands[0]);
                self.control_depth += 1;
                operands.extend(
                    matching.arms.iter().map(|arm| self.scoped(|this| this.arm(arm, kind))),
                );
                self.control_depth -= 1;
                Expr::new(matching.match_token.span, Op::Match, operands)
            }
            Syntax::Block(syn::ExprBlock { label: None, block, .. }) => self.block(block, None),
            Syntax::Block(syn::ExprBlock { label, block, .. }) => {
                self.target(label.as_ref(), false, |this, target| this.block(block, Some(target)))
            }
            Syntax::Loop(looping) => self.target(looping.label.as_ref(), true, |this, target| {
                Expr::new(
                    looping.loop_token.span,
                    Op::Loop(target),
                    [this.block(&looping.body, None)],
                )
            }),
            Syntax::While(looping) => self.target(looping.label.as_ref(), true, |this, target| {
                let operands = [this.expr(&looping.cond), this.block(&looping.body, None)];
                Expr::new(looping.while_token.span, Op::While(target), operands)
            }),
            Syntax::ForLoop(looping) => {
                let values = self.expr(&looping.expr);
                let kind = Some(self.kind(&values))
                    .filter(|kind| kind.may_be_memory())
                    .unwrap_or(Kind::Other);
                self.target(looping.label.as_ref(), true, |this, target| {
                    let op = Op::For(target, this.pattern(&looping.pat, kind, true));
                    Expr::new(looping.for_token.span, op, [values, this.block(&looping.body, None)])
                })
            }
            Syntax::Break(syn::ExprBreak { break_token, label, expr, .. }) => self.exit(
                quote!(#break_token #label),
                self.label_of(label.as_ref()),
                expr.as_deref(),
            ),
            Syntax::Continue(syn::ExprContinue { continue_token, label, .. }) => self.exit(
                quote!(#continue_token #label),
                self.label_of(label.as_ref()).map(|it| it + 1),
                None,
            ),
            Syntax::Return(syn::ExprReturn { return_token, expr, .. }) => self.exit(
                quote!(#return_token),
                (self.closure_depth == 0).then_some(RETURN),
                expr.as_deref(),
            ),
            _ => self.opaque(expr),
        }
    }

    fn arm(&mut self, arm: &syn::Arm, kind: Kind) -> Expr {
        let pattern = self.pattern(&arm.pat, kind, false);
        let at = arm.guard.as_ref().map_or_else(|| arm.pat.span(), |(keyword, _)| keyword.span);
        let operands = self.all(arm.guard.iter().map(|(_, guard)| &**guard).chain([&*arm.body]));
        Expr { attributes: arm.attrs.clone(), ..Expr::new(at, Op::Arm(pattern), operands) }
    }

    fn label_of(&self, name: Option<&Lifetime>) -> Option<Label> {
        let found = self.targets.iter().rfind(|(target, is_loop)| match (name, &target.name) {
            (None, _) => *is_loop,
            (Some(name), own) => {
                own.as_ref().is_some_and(|own| Name::of(&own.ident) == Name::of(&name.ident))
            }
        });
        found.map(|(target, _)| target.label)
    }

    fn exit(
        &mut self,
        tokens: TokenStream,
        label: Option<Label>,
        value: Option<&syn::Expr>,
    ) -> Expr {
        Expr::new(tokens.span(), Op::Exit(Exit { tokens, label }), self.all(value))
    }

    fn opaque(&mut self, expr: &syn::Expr) -> Expr {
        let (body, mut at, mut form, mut declares) =
            (hole(0), expr.span(), Form::Other, Vec::new());
        let (template, operands) = match expr {
            syn::Expr::Unsafe(syn::ExprUnsafe { unsafe_token, block, .. }) => {
                (quote!(#unsafe_token #body), vec![self.block(block, None)])
            }
            syn::Expr::Async(syn::ExprAsync { attrs, async_token, capture, block }) => (
                quote!(#(#attrs)* #async_token #capture #body),
                vec![self.in_closure(|this| this.block(block, None))],
            ),
            syn::Expr::Closure(closure) => {
                // Its own span would start at the `#[inline]` that it has been given.
                at = closure.or1_token.span;
                let template = ExprClosure { body: syn::parse_quote!(#body), ..closure.clone() };
                let inside = self.in_closure(|this| {
                    declares.extend(
                        closure
                            .inputs
                            .iter()
                            .flat_map(|input| this.pattern(input, Kind::Other, true).variables),
                    );
                    this.expr(&closure.body)
                });
                (template.to_token_stream(), vec![inside])
            }
            _ => {
                let mut template = expr.clone();
                match &mut template {
                    syn::Expr::Struct(literal) => {
                        (form, literal.attrs) = (Form::Struct, Vec::new())
                    }
                    syn::Expr::Try(attempt) if self.closure_depth == 0 => self.refuse(
                        attempt.question_token.span,
                        "`?` cannot leave a kernel or a helper; use `let .. else` and `return`",
                    ),
                    _ => {}
                }
                let mut holes = Holes { front: self, operands: Vec::new() };
                visit_mut::visit_expr_mut(&mut holes, &mut template);
                (template.to_token_stream(), holes.operands)
            }
        };
        Expr::new(at, Op::Opaque(Opaque { declares, ..Opaque::new(form, template) }), operands)
    }

    fn in_closure(&mut self, inside: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let targets = std::mem::take(&mut self.targets);
        self.closure_depth += 1;
        let body = self.scoped(inside);
        self.closure_depth -= 1;
        self.targets = targets;
        body
    }

    /// Resolves the left side of an assignment.
    pub(super) fn written(&mut self, place: &syn::Expr) -> Expr {
        let resolved = self.expr(place);
        if matches!(resolved.op, Op::Call(_) | Op::Opaque(Opaque { form: Form::Struct, .. })) {
            resolved.operands.iter().for_each(|member| self.check_borrow(member));
        }
        resolved
    }

    fn check_borrow(&mut self, place: &Expr) {
        match place.op {
            Op::Index(Kind::Memory) => {
                self.refuse(
                    place.start(),
                    "memory gives out no references; load the element, change it and store it",
                );
            }
            Op::Index(_) | Op::Field(_) | Op::Paren => self.check_borrow(&place.operands[0]),
            _ => {}
        }
    }
}
