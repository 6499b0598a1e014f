//! Walks a region's code: finds its variables and what they depend on, and rewrites its calls
//! of work-item functions.

use proc_macro2::Ident;
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, ExprCall, Item, Local, Macro, Type};

use super::builtins::{is_pure, name_of, query};
use super::facts::{Node, VARYING};
use super::lowering::{Exit, Kind, Lowering};
use super::patterns::Matched;

pub fn assigns(op: &BinOp) -> bool {
    let text = op.to_token_stream().to_string();
    text.ends_with('=') && !matches!(text.as_str(), "==" | "!=" | "<=" | ">=")
}

impl Lowering<'_> {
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

    pub fn touch_variable(&mut self, node: Node) {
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
        let (name, takes_axis) = (name?, query?.takes_axis);
        // The compiler would count the item among the arguments.
        if call.args.len() != usize::from(takes_axis) {
            let axis = if takes_axis { "axis" } else { "" };
            self.refuse(name.span(), format!("write `{name}({axis})`"));
        }
        Some(Expr::Verbatim(self.context.ask_item(&name, &call.args)))
    }

    fn method_call(&mut self, call: &mut syn::ExprMethodCall) {
        let (method, mentions) = (call.method.to_string(), self.memory_mentions);
        let is_length = matches!(method.as_str(), "len" | "is_empty");
        if !is_pure(&method) {
            self.sources.push(VARYING);
            self.touch(&call.receiver);
        }
        // A user's method with a pure one's name may yet take `&mut self`.
        let changed = self.root_of(&call.receiver).filter(|root| self.variables[root].mutable);
        if let Some(variable) = changed.filter(|_| !is_length) {
            let node = self.tracked(|this| visit_mut::visit_expr_method_call_mut(this, call));
            self.assign(variable, node);
        } else {
            visit_mut::visit_expr_method_call_mut(self, call);
        }
        if is_length || method == "load" {
            self.memory_mentions = mentions;
        }
    }
}

impl VisitMut for Lowering<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_cut = self.context.is_uncut && self.is_cut(expr);
        let replacement = match expr {
            _ if is_cut => self.in_place_of_cut(expr),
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
                self.method_call(call);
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
            Expr::Return(jump) if self.closure_depth == 0 && !self.context.is_uncut => {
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
        let is_finite = super::plain::range_of(looping).is_some_and(|range| range.end.is_some());
        let values = self.matched(&mut looping.expr, &quote!());
        self.finite_loops += usize::from(is_finite);
        self.inner_target(looping.label.as_ref(), true, |this, node| {
            this.graph.depends(node, values.node);
            this.bind(&mut looping.pat, values.element(), true);
            this.visit_block_mut(&mut looping.body);
        });
        self.finite_loops -= usize::from(is_finite);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        self.macro_call(call);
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
