//! Walks a region's code: finds its variables and what they depend on, and rewrites its exits and
//! its calls of work-item functions.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, ExprCall, Item, Lifetime, Local, Macro, Pat, Type};

use super::builtins::{is_pure, name_of, query};
use super::facts::{Node, VARYING};
use super::lowering::{Exit, Kind, Lowering, Target};
use crate::body::{takes_expressions, visit_macro_arguments};
use crate::related::mentions;

pub fn assigns(op: &BinOp) -> bool {
    let text = op.to_token_stream().to_string();
    text.ends_with('=') && !matches!(text.as_str(), "==" | "!=" | "<=" | ">=")
}

/// A value that a pattern is matched against.
#[derive(Clone, Copy)]
pub struct Matched {
    pub node: Node,
    pub kind: Kind,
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
                if self.0.iter().all(|seen| seen.ident != binding.ident) {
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
        let value = self.matched(&mut init.expr, &local.pat);
        if let Some((_, otherwise)) = &mut init.diverge {
            self.controlled(value.node, None, |this| this.visit_expr_mut(otherwise));
        }
        let declared = self.bind(&mut local.pat, value, is_let);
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

    /// The variable that a place is part of.
    pub fn root_of(&self, place: &Expr) -> Option<Node> {
        match place {
            Expr::Field(syn::ExprField { base: inner, .. })
            | Expr::Index(syn::ExprIndex { expr: inner, .. })
            | Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr: inner, .. })
            | Expr::Paren(syn::ExprParen { expr: inner, .. })
            | Expr::Group(syn::ExprGroup { expr: inner, .. }) => self.root_of(inner),
            _ => self.variable_at(place),
        }
    }

    /// Notes that a place may be changed in some way that cannot be followed.
    pub fn touch(&mut self, place: &Expr) {
        if let Some(node) = self.root_of(place) {
            self.touch_variable(node);
        }
    }

    fn touch_variable(&mut self, node: Node) {
        if self.variables[&node].mutable {
            self.assign(node, VARYING);
        }
    }

    /// Resolves the left side of an assignment that is not to memory.
    pub fn assigned_place(&mut self, place: &mut Expr, value: Node) {
        let parts: Vec<&mut Expr> = match place {
            Expr::Tuple(tuple) => tuple.elems.iter_mut().collect(),
            Expr::Array(array) => array.elems.iter_mut().collect(),
            Expr::Call(call) => call.args.iter_mut().collect(),
            Expr::Struct(literal) => {
                literal.fields.iter_mut().map(|field| &mut field.expr).collect()
            }
            _ => {
                let root = self.root_of(place).filter(|node| self.variables[node].mutable);
                let whole = self.tracked(|this| {
                    this.sources.push(if root.is_some() { value } else { VARYING });
                    this.visit_written_place(place);
                });
                return root.into_iter().for_each(|node| self.assign(node, whole));
            }
        };
        parts.into_iter().for_each(|part| self.assigned_place(part, value));
    }

    /// Resolves a loop or labelled block with no cut in it. `inside` gets its node.
    fn inner_target(
        &mut self,
        label: Option<&syn::Label>,
        is_loop: bool,
        inside: impl FnOnce(&mut Self, Node),
    ) {
        let (node, name) = (self.graph.node(), label.map(|label| label.name.clone()));
        self.controlled(node, Some(Target { name, is_loop, exit: None }), |this| {
            this.scoped(|this| inside(this, node))
        });
    }

    /// Finds where a `break` or `continue` goes. If only some items take it, its target varies.
    fn jump(&mut self, name: Option<&Lifetime>) -> Option<Exit> {
        let is_it = |target: &Target| {
            name.map_or(target.is_loop, |name| target.name.as_ref() == Some(name))
        };
        let index =
            self.controls.iter().rposition(|control| control.target.as_ref().is_some_and(is_it))?;
        for control in &self.controls[index + 1..] {
            self.graph.depends(self.controls[index].node, control.node);
        }
        self.controls[index].target.as_ref()?.exit.filter(|_| self.closure_depth == 0)
    }

    /// An expression that leaves the region for a label, with a value for the construct there.
    fn leave(&mut self, exit: Exit, value: Option<Box<Expr>>) -> Expr {
        let first = match (exit.result, value) {
            (Some(result), value) => self.store(
                result,
                &quote!(),
                value.map_or_else(|| syn::parse_quote!(()), |value| *value),
            ),
            (None, Some(mut value)) => {
                self.visit_expr_mut(&mut value);
                quote!(#value;)
            }
            (None, None) => quote!(),
        };
        self.region.parks = true;
        let (way_out, label) = (self.region.way_out(), self.label(exit.label));
        Expr::Verbatim(hidden!({ #first break #way_out #label }))
    }

    /// The replacement for a call, if it needs one.
    fn call(&mut self, call: &mut ExprCall) -> Option<Expr> {
        let name = name_of(call).cloned().filter(|_| self.variable_at(&call.func).is_none());
        let text = name.as_ref().map(Ident::to_string).unwrap_or_default();
        let query = query(&text);
        if !query.as_ref().map_or(is_pure(&text), |query| query.is_uniform) {
            self.sources.push(VARYING);
        }
        if let Some(replacement) = self.memory_call(call, &text) {
            return Some(replacement);
        }
        self.touch(&call.func);
        visit_mut::visit_expr_call_mut(self, call);
        let (name, arguments) = (name?, &call.args);
        query.map(|_| Expr::Verbatim(hidden!(@name.span() => __item.#name(#arguments))))
    }

    /// Reads whatever the tokens may name, as `{x}` in a string does.
    fn read_tokens(&mut self, tokens: TokenStream, only_strings: bool) {
        for token in tokens {
            let names = match token {
                TokenTree::Group(group) if !only_strings => {
                    self.read_tokens(group.stream(), false);
                    continue;
                }
                TokenTree::Ident(name) if !only_strings => vec![name],
                TokenTree::Literal(literal) => captured_names(&literal),
                _ => continue,
            };
            for node in names.iter().filter_map(|name| self.lookup(name)).collect::<Vec<_>>() {
                self.read(node);
                if !only_strings {
                    self.touch_variable(node);
                }
            }
        }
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

/// The names in a format string: `x` and `width` in `{x:width$}`.
fn captured_names(literal: &proc_macro2::Literal) -> Vec<Ident> {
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

impl VisitMut for Lowering<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let replacement = match expr {
            Expr::Path(_) => {
                if let Some(node) = self.variable_at(expr) {
                    self.read(node);
                    self.memory_mentions += usize::from(matches!(
                        self.variables[&node].kind,
                        Kind::Memory | Kind::MaybeMemory
                    ));
                }
                None
            }
            Expr::Index(index) => self.indexed(index),
            Expr::Assign(assignment) => {
                self.assignment(&mut assignment.left, None, &mut assignment.right)
            }
            Expr::Binary(binary) if assigns(&binary.op) => {
                self.assignment(&mut binary.left, Some(binary.op), &mut binary.right)
            }
            Expr::Binary(binary) if matches!(binary.op, BinOp::And(_) | BinOp::Or(_)) => {
                let left = self.tracked(|this| this.visit_expr_mut(&mut binary.left));
                self.controlled(left, None, |this| this.visit_expr_mut(&mut binary.right));
                None
            }
            Expr::Call(call) => self.call(call),
            Expr::MethodCall(call) => {
                let (method, mentions) = (call.method.to_string(), self.memory_mentions);
                if !is_pure(&method) {
                    self.sources.push(VARYING);
                    self.touch(&call.receiver);
                }
                visit_mut::visit_expr_method_call_mut(self, call);
                if matches!(method.as_str(), "len" | "is_empty" | "load") {
                    self.memory_mentions = mentions;
                }
                None
            }
            Expr::Reference(syn::ExprReference { mutability: Some(_), expr: place, .. })
            | Expr::RawAddr(syn::ExprRawAddr { expr: place, .. }) => {
                self.touch(place);
                self.visit_written_place(place);
                None
            }
            Expr::Break(jump) => match self.jump(jump.label.as_ref()) {
                Some(exit) => Some(self.leave(exit, jump.expr.take())),
                None => return visit_mut::visit_expr_break_mut(self, jump),
            },
            Expr::Continue(jump) => self
                .jump(jump.label.as_ref())
                .map(|exit| self.leave(Exit { label: exit.label + 1, result: None }, None)),
            Expr::Return(jump) if self.closure_depth == 0 => {
                Some(self.leave(self.exit, jump.expr.take()))
            }
            Expr::Try(attempt) if self.closure_depth == 0 => {
                return self.refuse(
                    attempt.question_token.span,
                    "`?` cannot leave a kernel or a helper; use `let .. else` and `return`",
                );
            }
            Expr::Unsafe(_) | Expr::Async(_) | Expr::Closure(_) => {
                self.sources.push(VARYING);
                let is_function = usize::from(!matches!(expr, Expr::Unsafe(_)));
                self.closure_depth += is_function;
                self.controlled(VARYING, None, |this| visit_mut::visit_expr_mut(this, expr));
                self.closure_depth -= is_function;
                None
            }
            Expr::Const(_) => None,
            _ => return visit_mut::visit_expr_mut(self, expr),
        };
        if let Some(replacement) = replacement {
            *expr = replacement;
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        let on_main_side = self.region.on_main_side;
        self.scoped(|this| visit_mut::visit_block_mut(this, block));
        self.region.on_main_side = on_main_side;
    }

    fn visit_local_mut(&mut self, local: &mut Local) {
        self.local(local);
    }

    fn visit_expr_let_mut(&mut self, test: &mut syn::ExprLet) {
        let value = self.matched(&mut test.expr, &test.pat);
        self.bind(&mut test.pat, value, false);
    }

    fn visit_expr_if_mut(&mut self, branch: &mut syn::ExprIf) {
        let (before, mut node) = (self.region.on_main_side, VARYING);
        let side = self.guard(branch);
        self.scoped(|this| {
            this.region.on_main_side |= side == Some(true);
            node = this.tracked(|this| {
                this.sources.extend(side.map(|_| VARYING));
                this.visit_expr_mut(&mut branch.cond);
            });
            this.controlled(node, None, |this| this.visit_block_mut(&mut branch.then_branch));
        });
        self.region.on_main_side = before || side == Some(false);
        if let Some((_, otherwise)) = &mut branch.else_branch {
            self.controlled(node, None, |this| this.visit_expr_mut(otherwise));
        }
    }

    fn visit_expr_match_mut(&mut self, matching: &mut syn::ExprMatch) {
        self.arms(matching, None, |this, body| this.visit_expr_mut(body));
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut syn::ExprClosure) {
        self.scoped(|this| {
            for input in &mut closure.inputs {
                this.bind(input, Matched { node: VARYING, kind: Kind::Plain }, true);
            }
            this.visit_expr_mut(&mut closure.body);
        });
    }

    fn visit_expr_block_mut(&mut self, block: &mut syn::ExprBlock) {
        self.inner_target(block.label.as_ref(), false, |this, _| {
            this.visit_block_mut(&mut block.block)
        });
    }

    fn visit_expr_loop_mut(&mut self, looping: &mut syn::ExprLoop) {
        self.inner_target(looping.label.as_ref(), true, |this, _| {
            this.visit_block_mut(&mut looping.body)
        });
    }

    fn visit_expr_while_mut(&mut self, looping: &mut syn::ExprWhile) {
        self.inner_target(looping.label.as_ref(), true, |this, node| {
            let condition = this.tracked(|this| this.visit_expr_mut(&mut looping.cond));
            this.graph.depends(node, condition);
            this.visit_block_mut(&mut looping.body);
        });
    }

    fn visit_expr_for_loop_mut(&mut self, looping: &mut syn::ExprForLoop) {
        let values = self.matched(&mut looping.expr, &quote!());
        self.inner_target(looping.label.as_ref(), true, |this, node| {
            this.graph.depends(node, values.node);
            this.bind(&mut looping.pat, values.element(), true);
            this.visit_block_mut(&mut looping.body);
        });
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.sources.push(VARYING);
        let writes = call.path.segments.last().is_some_and(|last| {
            ["write", "writeln", "swizzle"].iter().any(|name| last.ident == name)
        });
        if takes_expressions(call) {
            self.read_tokens(call.tokens.clone(), true);
            if writes
                && let Some(target) = super::hoist::macro_arguments(call)
                    .and_then(|arguments| arguments.into_iter().next())
            {
                self.touch(if let Expr::Assign(assignment) = &target {
                    &assignment.left
                } else {
                    &target
                });
            }
            return visit_macro_arguments(self, call);
        }
        self.read_tokens(call.tokens.clone(), false);
        // It may hide a `break` or `continue` of any loop in the region.
        for control in &self.controls {
            if control.target.as_ref().is_some_and(|target| target.exit.is_none()) {
                self.graph.depends(control.node, VARYING);
            }
        }
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        if let Item::Macro(definition) = item {
            let message =
                "`#[kernel]` cannot see which variables a macro uses; define it outside the kernel";
            self.refuse(definition.mac.path.span(), message);
        }
    }

    fn visit_type_mut(&mut self, _: &mut Type) {}
}

impl Matched {
    /// One of the values that iterating over this gives.
    pub fn element(self) -> Self {
        Self { kind: if self.kind == Kind::Slice { Kind::Plain } else { self.kind }, ..self }
    }
}

impl Lowering<'_> {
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
                    this.bind(&mut arm.pat, value, source.is_some());
                    if let Some((_, guard)) = &mut arm.guard {
                        let guard = this.tracked(|this| this.visit_expr_mut(guard));
                        this.graph.depends(choice, guard);
                    }
                    body(this, &mut arm.body);
                })
            })
        };
        (choice, matching.arms.iter_mut().map(resolve_arm).collect())
    }
}
